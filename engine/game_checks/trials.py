"""Playing a file's game at random for a while, to meet the faults that only play can show."""

from collections.abc import Iterator
from itertools import count, cycle
from statistics import median_low

from msgspec import Struct

from engine.game_files import FileGame
from engine.game_files.playing.endings import LIMIT
from engine.game_files.playing.kept_values import conclude
from engine.game_files.playing.play import Play
from engine.game_files.reading.toml_text import TomlText
from engine.rules.dice import SeededDice
from engine.rules.game import GameFault
from engine.rules.parts import Sheet
from engine.text.convert import convert

EFFORT = 200_000
"""The terms that all the duels can work through, counting `MOVE_EFFORT` for each move."""
MOVE_EFFORT = 60
MOST_DUELS = 100


class Trials(Struct, frozen=True):
    moves: int = 0
    lengths: tuple[int, ...] = ()
    """Of the duels for two that met one of the file's endings."""
    challenger_wins: int = 0
    draws: int = 0
    moves_met: frozenset[str] = frozenset()
    """Those that were legal at some point."""

    @property
    def median_length(self) -> int:
        return median_low(self.lengths)


def try_out(game_type: type[FileGame], text: TomlText, faults: list[GameFault]) -> Trials:
    """A fault in play is raised. Those of the ready-made fighters join `faults`."""
    for place, fighter in enumerate(game_type.ready_made[: max(len(game_type.book.fighters), 1)]):
        if unmet := game_type.unmet_sheet_need(fighter) or game_type.unmet_duel_need(fighter):
            line_number = text.line_of(("fighters", place)) or text.line_of(("sheet_needs",))
            template = "{unmet} I lend that fighter to newcomers, so change the defaults or give [[fighters]]."
            faults.append(GameFault(line_number, template, unmet=unmet))
    lengths, winners, met, effort, moves = [], [], set[str](), 0, 0
    for number, game in zip(range(MOST_DUELS), _pairings(game_type), strict=False):
        dice = SeededDice(f"{number:04x}", 0)
        state, length = game.open(dice, [{} for _ in game.seats])[0], 0
        play = Play(game.lineup, state, dice)
        while not play.result and effort < EFFORT:
            seat = play.awaited()[0]
            legal = list(play.legal(seat, game.book.picks))
            play.check_can_move(seat)
            effort, length = effort + play.scope.terms + MOVE_EFFORT + 4 * len(legal), length + 1
            play.take(seat, legal[dice.roll(" move", len(legal)) - 1])
            met.update(pick.move for pick in legal)
        effort, moves = effort + MOVE_EFFORT * len(game.fighters) + play.scope.terms, moves + length
        if play.result:
            conclude(game.lineup, play.state(), play.result, dice, game.rules)
        if play.result and play.result.reason != LIMIT and len(game.fighters) == 2:
            lengths.append(length)
            winners.append(play.result.winner)
        if effort >= EFFORT:
            break
    return Trials(moves, tuple(lengths), winners.count(0), winners.count(None), frozenset(met))


def _pairings(game_type: type[FileGame]) -> Iterator[FileGame]:
    """Every option of every choice and of the duel takes its turn, and every fourth duel has all the seats filled.

    Those are fought in two teams and as a free-for-all by turns.
    """
    book, fighters = game_type.book, cycle(list(_fighters(game_type)))
    listed = {name: words for name, words in book.options.items() if isinstance(words, tuple)}
    for number in count():
        options = {name: words[number % len(words)] for name, words in (listed | {"kind": tuple(book.kinds)}).items()}
        sheets = [next(fighters) for _ in range(book.max_fighters if number % 4 == 3 else 2)]
        teams = {"teams": [seat % 2 for seat in range(len(sheets))]} if number % 8 == 3 else {}
        yield game_type(
            sheets[:: 1 if number % 2 else -1], convert(options | teams, game_type.options_type), game_type.rules_type()
        )


def _fighters(game_type: type[FileGame]) -> Iterator[Sheet]:
    yield from game_type.ready_made[: max(len(game_type.book.fighters), 2)]
    choices = {name: list(options) for name, options in game_type.book.choices.items()}
    for number in range(max(map(len, choices.values()), default=0)):
        chosen = {name: options[number % len(options)] for name, options in choices.items()}
        yield game_type.sheets.plain(game_type.ready_made[number % 2].name, chosen)
