"""What games share in making fighters and opening a duel."""

from collections.abc import Collection, Mapping

from engine.rules.game import Start, TypedOptions
from engine.text.messages import UserText
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import choose


def chosen(typed: TypedOptions, keys: Collection[str], lists: Collection[str] = ()) -> dict[str, object]:
    """Typed options under their proper keys, ready for `convert`. Only a key in `lists` may repeat."""
    values: dict[str, list[str]] = {}
    for key, given in typed.items():
        values.setdefault(choose(key, [*keys, *lists], "option"), []).extend(given)
    for key, given in values.items():
        if len(given) > 1 and key not in lists:
            raise Unreadable("“{key}” is given more than once. Give it once.", key=key)
    return {key: given if key in lists else given[0] for key, given in values.items()}


def opening_values(
    name: str, start: Start, maximums: Mapping[str, int], least: Mapping[str, int], usual: Start | None = None
) -> dict[str, int]:
    """The `usual` values, or else the maximums, with `start` laid over them. `least` is the lowest allowed, or 0."""
    values = dict(usual or maximums)
    for key, value in start.items():
        gauge = choose(key, maximums, "starting value")
        if not least.get(gauge, 0) <= value <= maximums[gauge]:
            raise Illegal(
                "{name} cannot start with {gauge} {value}: it must be from {least} to {most}.",
                name=UserText(name),
                gauge=gauge,
                value=value,
                least=least.get(gauge, 0),
                most=maximums[gauge],
            )
        values[gauge] = value
    return values
