"""What the narration of any game can use."""

from collections.abc import Sequence

from engine.rules.parts import Rules
from engine.text.messages import Gauge, Line, UserText, joined, line
from engine.text.plain import plain_text


def deed(rules: Rules, move: str, usual: str) -> Line:
    """What a fighter does, in the game's usual words unless the league has its own name for the move."""
    return line("uses {name}", name=UserText(rules.called(move))) if move in rules.names else Line((usual,))


def changes(before: Sequence[Gauge], after: Sequence[Gauge]) -> Line:
    """Each gauge that has changed. The first, which decides a knockout, and any new one are given in full."""
    earlier = {gauge.name: gauge.value for gauge in before}
    told = []
    for place, gauge in enumerate(after):
        was = earlier.get(gauge.name)
        change = "" if was in (None, gauge.value) else f"{gauge.shown(was or 0)} → "
        if place == 0 or was is None:
            told.append(f"{gauge.name} {change}{gauge.text}")
        elif change:
            told.append(f"{gauge.name} {change}{gauge.shown(gauge.value)}")
    return joined(told)


def condensed(lines: Sequence[Line], most: int) -> list[Line]:
    """The same words in at most that many lines. The shortest neighbours are joined first."""
    kept = list(lines)
    while len(kept) > max(most, 1):
        at = min(range(len(kept) - 1), key=lambda index: len(plain_text(kept[index : index + 2])))
        kept[at : at + 2] = [joined(kept[at : at + 2], " ")]
    return kept
