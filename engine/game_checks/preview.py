"""What a mod is told of a game file that has no fault."""

from collections.abc import Collection

from engine.game_checks.trials import Trials
from engine.game_files import FileGame
from engine.game_files.reading.formulas import Number
from engine.text.messages import Line, UserText, joined, line
from engine.text.words import counted, duration_text, shortened


def preview(game: type[FileGame], trials: Trials) -> list[Line]:
    return [*_contents(game), _outcomes(game, trials), *_warnings(game, trials)]


def _contents(game: type[FileGame]) -> list[Line]:
    book = game.book
    fighters = "2 fighters" if book.max_fighters == 2 else f"2 to {book.max_fighters} fighters"
    turns = "in turns" if not book.is_together else "with secret picks" if game.secret_verb else "in rounds"
    lists: dict[str, Collection[str]] = {
        "Moves": book.moves,
        "Bars": book.bars,
        "Sheet": [*book.choices, *book.stats],
        "Kept": book.kept,
        "Options": book.options,
        "Kinds": book.kinds if len(book.kinds) > 1 else [],
    }
    return [
        line(
            "{title}: {fighters}, {turns}, {clock} a move.",
            title=UserText(book.title),
            fighters=fighters,
            turns=turns,
            clock=duration_text(game.rules_type().clock),
        ),
        joined(
            (line("{what}: {all}.", what=what, all=_listed(list(names))) for what, names in lists.items() if names), " "
        ),
    ]


def _outcomes(game: type[FileGame], trials: Trials) -> Line:
    told = [line("I played {moves} at random, with no fault.", moves=counted(trials.moves, "move"))]
    if trials.lengths:
        template = "{duels} ended, most after about {length}: the challenger won {wins}, and drew {draws}."
        duels, length = counted(len(trials.lengths), "duel"), counted(trials.median_length, "move")
        told.append(line(template, duels=duels, length=length, wins=trials.challenger_wins, draws=trials.draws))
    if game.book.samples:
        told.append(line("Sample bouts: {count} came out as expected.", count=len(game.book.samples)))
    return joined(told, " ")


def _warnings(game: type[FileGame], trials: Trials) -> list[Line]:
    book = game.book
    limited = {name.key for need in book.sheet_needs for name in need.names}
    limited |= {stat for options in book.choices.values() for option in options.values() for stat in option.sets}
    free = [stat for stat, default in book.stats.items() if isinstance(default.tree, Number) and stat not in limited]
    warnings = {
        "Note: a player can give any number for {names}. To limit that, add sheet_needs.": free,
        "Note: {names} never came up as a legal move in those duels.": [
            move for move in book.moves if move not in trials.moves_met
        ],
    }
    no_end = "Note: no duel came to an end in that many moves. Check the endings: a bar stops at 0 unless it has a min."
    endless = [] if trials.lengths else [line(no_end)]
    return [*endless, *(line(template, names=_listed(names)) for template, names in warnings.items() if names)]


def _listed(names: list[str]) -> UserText:
    return UserText(shortened(", ".join(names), 200))
