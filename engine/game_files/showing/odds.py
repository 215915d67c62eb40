"""What each move is likely to do. It is exact where every fall of the dice can be tried, and otherwise an estimate."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import prod

from engine.game_files.evaluating.scope import Lineup
from engine.game_files.evaluating.state import FileState
from engine.game_files.evaluating.wording import (
    spaced,
)
from engine.game_files.playing.play import Play
from engine.game_files.reading.rulebook import Pick
from engine.rules.dice import Dice, SeededDice
from engine.rules.game import GameFault
from engine.rules.odds import percent
from engine.text.messages import Block, line, table

EFFORT = 120_000
"""The terms that all the moves together can work through, counting `TRIAL_EFFORT` for each trial."""
TRIAL_EFFORT = 50
MOST_ROWS = 20
MOST_COLUMNS = 3

Outcome = Counter[str]
"""What a trial changed, by column. It is 1 under `_WIN`, and under `_GUESS` if someone else had to choose."""
Trial = Callable[[Dice], tuple[Outcome, int]]
_WIN, _GUESS = " win", " guess"


class _EveryFall(Dice):
    """Dice that go through every way of falling, as the wheels of a counter do."""

    def __init__(self) -> None:
        super().__init__()
        self.faces: list[int] = []
        self.sizes: list[int] = []

    def roll(self, name: str, sides: int) -> int:
        self.sizes.append(sides)
        self.faces += [1] * (len(self.sizes) - len(self.faces))
        return self.faces[len(self.sizes) - 1]

    def advance(self) -> bool:
        while self.faces and self.faces[-1] == self.sizes[len(self.faces) - 1]:
            self.faces.pop()
        self.faces[-1:], self.sizes = [face + 1 for face in self.faces[-1:]], []
        return bool(self.faces)


def outlook(lineup: Lineup, seen: FileState, seat: int, picks: Mapping[str, Pick]) -> list[Block]:
    """`picks` is by what each is called."""
    shown = list(picks.items())[:MOST_ROWS]
    open_to = cache(lambda mover: list(Play(lineup, seen).legal(mover, lineup.book.turn_picks)))
    rows = {}
    for name, pick in shown:
        trial, effort = _trial(lineup, open_to, seen, seat, pick), EFFORT // len(shown)
        means = _exactly(trial, effort // 2)
        rows[name] = (means, True) if means is not None else (_sampled(trial, effort // 2), False)
    moved = dict.fromkeys(column for means, _ in rows.values() for column in means if means[column])
    columns = dict([column for column in _columns(lineup).items() if column[0] in moved][:MOST_COLUMNS])
    cells = []
    for name, (means, is_exact) in rows.items():
        about = "" if is_exact else "~"
        changes = (f"{about}{float(means[key] / per):+.1f}" if means.get(key) else "–" for key, per in columns.items())
        cells.append((name, *changes, about + percent(means.get(_WIN, Fraction(0)))))
    notes = {
        "Each bar shows its average change, counting misses. Win: the chance that this very move wins.": True,
        "~ marks an estimate, from trial rolls.": not all(is_exact for _, is_exact in rows.values()),
        "They are estimates, since I take all that others can choose as equally likely.": any(
            means.get(_GUESS) for means, _ in rows.values()
        ),
        f"Only the first {MOST_ROWS} moves are shown.": len(picks) > MOST_ROWS,
    }
    return [table(("Move", *columns, "Win"), cells), line(" ".join(note for note in notes if notes[note]))]


def _columns(lineup: Lineup) -> dict[str, int]:
    """Each with what its bar is divided by."""
    return {f"{whose} {spaced(key)}": bar.per for key, bar in lineup.book.bars.items() for whose in ("Their", "Your")}


def _trial(lineup: Lineup, open_to: Callable[[int], list[Pick]], seen: FileState, seat: int, pick: Pick) -> Trial:
    """The move, and whatever must be chosen before it has been played out.

    `open_to` lists a fighter's picks in `seen`. They are the same in every trial until a step has run.
    """

    def trial(dice: Dice) -> tuple[Outcome, int]:
        play, outcome, effort = Play(lineup, seen, dice), Outcome(), TRIAL_EFFORT
        play.last_move = seen.moves + 1
        try:
            play.take(seat, Pick(pick.move) if seen.pending else pick)
            while not play.result and play.scope.moves == seen.moves and effort < EFFORT // MOST_ROWS:
                mover, effort = play.awaited()[0], effort + play.scope.terms + TRIAL_EFFORT
                is_as_seen = not seen.pending and play.sides[mover].is_awaited
                legal = open_to(mover) if is_as_seen else list(play.legal(mover, lineup.book.turn_picks))
                if not legal:
                    break
                outcome[_GUESS] |= len(legal) > 1
                play.take(mover, legal[dice.roll(" choice", len(legal)) - 1])
        except GameFault:
            return outcome, effort + play.scope.terms
        for other, (before, after) in enumerate(zip(seen.sides, play.sides, strict=True)):
            whose = "Your" if lineup.teams[other] == lineup.teams[seat] else "Their"
            for bar in lineup.book.bars:
                outcome[f"{whose} {spaced(bar)}"] += int(after.values[bar]) - int(before.values[bar])
        winner = play.result.winner if play.result else None
        outcome[_WIN] = winner is not None and lineup.teams[winner] == lineup.teams[seat]
        return outcome, effort + play.scope.terms

    return trial


def _exactly(trial: Trial, effort: int) -> dict[str, Fraction] | None:
    """None, as soon as one fall shows that there are too many to try."""
    dice, by_ways, left = _EveryFall(), dict[int, Outcome](), effort
    while True:
        outcome, spent = trial(dice)
        ways, left = prod(dice.sizes), left - spent
        if dice.faces and (left < 0 or ways * spent > 4 * effort):
            return None
        by_ways.setdefault(ways, Outcome()).update(outcome)
        if not dice.advance():
            keys = {key for sums in by_ways.values() for key in sums}
            return {
                key: sum((Fraction(sums[key], ways) for ways, sums in by_ways.items()), Fraction(0)) for key in keys
            }


def _sampled(trial: Trial, effort: int) -> dict[str, Fraction]:
    sums, count = Outcome(), 0
    while effort > 0:
        outcome, spent = trial(SeededDice("", count))
        sums.update(outcome)
        effort, count = effort - spent - TRIAL_EFFORT // 2, count + 1
    return {key: Fraction(total, count) for key, total in sums.items()}
