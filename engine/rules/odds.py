"""What a move is likely to do, in exact fractions."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from msgspec import Struct

from engine.rules.parts import Move
from engine.text.messages import Block, line, table
from engine.text.refusals import Illegal


class Odds(Struct, frozen=True):
    move: Move
    hit: Fraction | None = None
    """None for a move that is aimed at nobody."""
    losses: dict[str, Fraction] = {}
    """What the target loses from each gauge on average, counting misses, and never more than it has left."""
    finish: Fraction = Fraction(0)
    """The chance that the attacker has won once the dice are down."""
    case: str = ""
    """What these odds assume, where a move has several."""


def odds_table(rows: Sequence[tuple[str, Odds]], *, is_incoming: bool = False) -> list[Block]:
    """Each row is a label and its odds. They are `incoming` if the reader is the target."""
    gauges = list(dict.fromkeys(gauge for _, odds in rows for gauge in odds.losses))
    cells = (
        (
            f"{label}, {odds.case}" if odds.case else label,
            "–" if odds.hit is None else percent(odds.hit),
            *(f"{float(odds.losses[gauge]):.1f}" if gauge in odds.losses else "–" for gauge in gauges),
            percent(odds.finish),
        )
        for label, odds in rows
    )
    ending, target = ("Lose", "you lose") if is_incoming else ("Win", "your opponent loses")
    legend = line(
        "{gauges}: what {target} on average, counting misses. {ending}: the chance that it ends this very move.",
        gauges=", ".join(gauges),
        target=target,
        ending=ending,
    )
    return [table(("Move", "Get hit" if is_incoming else "Hit", *gauges, ending), cells), *([legend] if gauges else [])]


def percent(chance: Fraction) -> str:
    """Only what is certain shows as 0% or 100%."""
    if 0 < chance < Fraction(1, 1000):
        return "<0.1%"
    if Fraction(999, 1000) < chance < 1:
        return ">99.9%"
    return f"{float(chance):.1%}".replace(".0%", "%")


def ways_to_total(dice: int, sides: int) -> list[int]:
    """In how many ways the dice can add up to each total, from 0."""
    ways = [1]
    for _ in range(dice):
        below = [0] * sides + list(accumulate([*ways, *[0] * sides], initial=0))
        ways = [below[total + sides] - below[total] for total in range(len(ways) + sides)]
    return ways


def too_many_outcomes() -> Illegal:
    return Illegal("This league's dice have too many outcomes here for me to work out exact odds in time.")
