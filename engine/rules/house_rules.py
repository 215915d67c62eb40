"""House rules: the few numbers in which a league differs from a game, each under a dotted path."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from engine.rules.parts import SECONDS, Rules
from engine.text.convert import convert
from engine.text.refusals import Ambiguous, Unreadable
from engine.text.words import choose, did_you_mean, duration_text, echo, nearest, read_duration, squash

R = TypeVar("R", bound=Rules)

HouseRules = dict[str, Any]
"""Such as `{"moves.punch.damage": 25, "names.punch": "jab"}`."""

NAMES = "names."


def with_house_rules(rules_type: type[R], house_rules: Mapping[str, object]) -> R:
    """The game's defaults with the house rules laid over them. A bad path or value is refused."""
    if not house_rules:
        return rules_type()
    tree = msgspec.to_builtins(rules_type())
    for path, value in house_rules.items():
        *branches, leaf = path.split(".")
        node = tree
        for branch in branches:
            node = node[choose(branch, [key for key in node if isinstance(node[key], dict)], "group of rules")]
        if node is not tree["names"]:
            leaf = choose(leaf, [key for key in node if not isinstance(node[key], dict)], "rule")
        node[leaf] = value
    return convert(tree, rules_type)


def rules_under(rules_type: type[Rules], house_rules: HouseRules) -> Rules:
    """As `with_house_rules`, worked out once for each league's set."""
    return _cached_rules(rules_type, msgspec.json.encode(house_rules))


@lru_cache(maxsize=256)
def _cached_rules(rules_type: type[Rules], house_rules: bytes) -> Rules:
    return with_house_rules(rules_type, msgspec.json.decode(house_rules))


def rule_values(rules: Rules) -> dict[str, object]:
    """Every rule by its path."""
    return dict(_leaves(msgspec.json.decode(msgspec.json.encode(rules)), ""))


def differences(rules: Rules) -> HouseRules:
    """The house rules that give these rules, and no more."""
    defaults = rule_values(type(rules)())
    return {path: value for path, value in rule_values(rules).items() if defaults.get(path) != value}


def paths_under(text: str, paths: Sequence[str]) -> list[str]:
    """The paths that `text` spells in full, or else those that it spells a run of: `punch` or `punch.damage`."""
    wanted = squash(text)
    return [path for path in paths if squash(path) == wanted] or [path for path in paths if wanted in _runs(path)]


def rule_path(text: str, rules_type: type[Rules]) -> str:
    """The one rule that `text` names."""
    paths = list(rule_values(rules_type()))
    found = paths_under(text, paths)
    if len(found) > 1:
        listed = ", ".join(found[:8]) + (", …" if len(found) > 8 else "")
        raise Ambiguous("“{text}” could be several rules: {listed}. Name one.", text=echo(text), listed=listed)
    if not found:
        raise Unreadable(
            "There is no rule “{text}”.{guess} `mod rules <game>` lists them.",
            text=echo(text),
            guess=did_you_mean(nearest(text, paths)),
        )
    return found[0]


def read_value(rules_type: type[Rules], path: str, text: str) -> object:
    """What a mod typed, ready for `with_house_rules`: a list has commas, and a time can have units."""
    kind = _type_at(rules_type, path)
    if isinstance(kind, inspect.VarTupleType | inspect.ListType):
        return [part for part in text.split(",") if part.strip()]
    if _is_time(kind) and any(letter.isalpha() for letter in text):
        return read_duration(text)
    return text


def value_text(rules_type: type[Rules], path: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "none"
    return duration_text(value) if isinstance(value, int) and _is_time(_type_at(rules_type, path)) else str(value)


def _is_time(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.Metadata) and kind.extra == SECONDS.extra


def _type_at(rules_type: type[Rules], path: str) -> inspect.Type:
    kind = inspect.type_info(rules_type)
    for name in path.split("."):
        if isinstance(kind, inspect.StructType):
            kind = next(field.type for field in kind.fields if field.encode_name == name)
        elif isinstance(kind, inspect.DictType):
            kind = kind.value_type
    return kind


def _runs(path: str) -> set[str]:
    parts = path.split(".")
    return {squash("".join(parts[start:end])) for end in range(len(parts) + 1) for start in range(end)}


def _leaves(node: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in node.items():
        if isinstance(value, dict):
            yield from _leaves(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
