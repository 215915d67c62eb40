"""A file's sample bouts: scripted dice, and the result that their author expects."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec import Struct, to_builtins

from engine.bouts.bout import placed, replay
from engine.bouts.bout_file import BoutFile, bout_in
from engine.game_files import FileGame
from engine.game_files.evaluating.scope import Scope
from engine.game_files.evaluating.state import FileState
from engine.game_files.reading.toml_text import TomlText
from engine.rules.game import GameFault
from engine.text.convert import convert
from engine.text.messages import UserText
from engine.text.refusals import Illegal, Refusal
from engine.text.words import choose, echo, squash

MOST_STEPS = 300
"""In all of a file's samples together."""


class Expected(Struct, frozen=True):
    winner: Any = None
    """A seat, a fighter's name, `draw`, or `nobody` for a duel that goes on."""
    reason: str = ""
    values: list[dict[str, Any]] = []
    """By seat: any of a fighter's values."""


class Sample(Struct, frozen=True, kw_only=True):
    about: str = ""
    fighters: list[dict[str, Any]] = []
    options: dict[str, Any] = {}
    rolls: Any = {}
    steps: list[Any] = []
    expect: Expected


def sample_faults(game: type[FileGame], text: TomlText) -> Iterator[GameFault]:
    steps = 0
    for place, raw in enumerate(game.book.samples):
        try:
            sample = convert(raw, Sample)
            steps += len(sample.steps)
            if steps > MOST_STEPS:
                raise Illegal("a file's samples can have at most {most} steps in all.", most=MOST_STEPS)
            _play(game, sample)
        except Refusal as refusal:
            template = "Sample {number}: {cause}"
            yield GameFault(text.line_of(("samples", place)), template, number=place + 1, cause=refusal.line)


def _play(game_type: type[FileGame], sample: Sample) -> None:
    """Fighters that it leaves out, or leaves unnamed, are the ready-made ones or take their names."""
    usual = [to_builtins(fighter) for fighter in game_type.ready_made]
    given = [{"name": spare["name"]} | own for own, spare in zip(sample.fighters, usual * 4, strict=False)]
    options = {"kind": next(iter(game_type.book.kinds))} | sample.options
    file = BoutFile(
        game=game_type.name,
        options=options,
        fighters=[*given, *usual[len(given) : 2]],
        rolls=_as_lists(sample.rolls),
        steps=[_with_lists(step) for step in sample.steps],
    )
    bout = bout_in(file, game_type)
    *_, last = replay(bout)
    with placed("expect"):
        _compare(cast("FileGame", bout.game), cast("FileState", last.state), sample.expect)


def _with_lists(step: object) -> object:
    return step | {"rolls": _as_lists(step["rolls"])} if isinstance(step, dict) and "rolls" in step else step


def _as_lists(rolls: object) -> object:
    """A single die needs no brackets."""
    if not isinstance(rolls, dict):
        return rolls
    return {name: [faces] if isinstance(faces, int) else faces for name, faces in rolls.items()}


def _compare(game: FileGame, state: FileState, expected: Expected) -> None:
    result, names = state.result, [fighter.name for fighter in game.fighters]
    if expected.winner is not None:
        actual = "nobody" if result is None else "draw" if result.winner is None else names[result.winner]
        wanted = names[expected.winner] if expected.winner in game.seats else expected.winner
        is_ally = (
            result and result.winner is not None and wanted in (names[seat] for seat in game.allies(result.winner))
        )
        _check("winner", wanted if is_ally else actual, wanted)
    if expected.reason:
        _check("reason", result.reason if result else "none yet", expected.reason)
    scope = Scope(game.lineup, state)
    for seat, values in zip(game.seats, expected.values, strict=False):
        known = dict.fromkeys((*game.book.bars, *game.book.effects, *game.lineup.sheets[seat]))
        for key, wanted in values.items():
            name = choose(key, known, "value")
            kept = state.kept[seat] if state.kept else {}
            _check(f"{name} of {names[seat]}", kept.get(name, scope.of_fighter(seat, name)), wanted)


def _check(what: str, actual: object, wanted: object) -> None:
    same = actual == wanted if isinstance(actual, int) else squash(str(actual)) == squash(str(wanted))
    if not same:
        template = "the {what} is {actual}, and the sample expects {wanted}."
        raise Illegal(template, what=UserText(what), actual=echo(str(actual)), wanted=echo(str(wanted)))
