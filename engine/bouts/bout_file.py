"""The bout file: its fields, and how they become a bout that can be played."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.bouts.adjustments import Adjustment
from engine.bouts.bout import MOST_STEPS, Bout, BoutStep, Remark, Values, placed, step_name
from engine.bouts.strict_json import parse
from engine.rules.dice import Rolls, SeededDice
from engine.rules.game import COMMON_VERBS, AnyGame, Start
from engine.rules.house_rules import HouseRules, with_house_rules
from engine.rules.parts import Move, Sheet
from engine.rules.registry import GAMES, game_named
from engine.text.convert import convert, known_keys, refusal_at
from engine.text.words import choose, find

FORMAT = 1
LARGEST_FILE = 5 * 1024 * 1024

Format = Annotated[int, Meta(ge=1)]
Seat = Annotated[int, Meta(ge=0)]


class FiledResult(Struct, frozen=True, omit_defaults=True):
    winner: Seat | None
    reason: str
    places: tuple[int, ...] = ()


class Ruling(Struct, frozen=True):
    """How a duel was ended, voided or reversed other than by play."""

    winner: Seat | None
    reason: str
    why: str = ""


class FiledRemark(Struct, frozen=True):
    after: Annotated[int, Meta(ge=0)]
    by: Seat
    say: str


class FiledAdjustment(Struct, frozen=True):
    after: Annotated[int, Meta(ge=0)]
    seat: Seat
    bar: str
    to: int


class BoutFile(Struct, frozen=True, kw_only=True):
    """A game master needs only `game`, `options`, `fighters`, `rolls` and `steps`. The rest makes it a record."""

    format: int = FORMAT
    duel: str = ""
    game: str
    game_file: Any = None
    """The text of a league's own game. As a `str` it would be tidied onto one line."""
    options: Any = {}
    house_rules: HouseRules = {}
    seed: str = ""
    seed_hash: str = ""
    fighters: list[Any]
    sides: Any = None
    rolls: Any = {}
    first_mark: str = ""
    steps: Annotated[list[Any], Meta(max_length=MOST_STEPS)]
    adjustments: Annotated[list[FiledAdjustment], Meta(max_length=MOST_STEPS)] = []
    remarks: list[FiledRemark] = []
    last_mark: str = ""
    result: FiledResult | None = None
    ruling: Ruling | None = None


class FiledStep(BoutStep, frozen=True):
    """A step, with what a record says came of it."""

    values: Values | None = None
    mark: str = ""


class _Beside(Struct, frozen=True):
    """The keys of a step that are not its move."""

    by: Seat | None = None
    say: str = ""
    rolls: Any = {}
    values: Values | None = None
    mark: str = ""


def read_file(text: str) -> BoutFile:
    tree = parse(text)
    its = convert(tree[key], Format, "format") if isinstance(tree, dict) and (key := find("format", tree)) else FORMAT
    if its > FORMAT:  # before anything else, since a newer file may have keys that this release would call unknown
        template = "the file has format {its}, and this release reads up to {ours}. Upgrade duelbot."
        raise refusal_at("format", template, its=its, ours=FORMAT)
    return convert(tree, BoutFile)


def bout_in(file: BoutFile, game_type: type[AnyGame] | None = None) -> Bout:
    """Each step is read only as it is reached, so that the first fault in a duel is the one that is named."""
    game_type = game_type or _game(file)
    seats: Any = Annotated[list[Any], Meta(min_length=2, max_length=game_type.max_fighters)]
    convert(file.fighters, seats, "fighters")
    with placed("house_rules"):
        rules = with_house_rules(game_type.rules_type, file.house_rules)
    fighters = [_fighter(game_type, raw, f"fighters[{seat}]") for seat, raw in enumerate(file.fighters)]
    sheets, start = zip(*fighters, strict=True)
    game = game_type(sheets, convert(file.options, game_type.options_type, "options"), rules)
    _check_opening(game, start)
    _check_seat(game, file.ruling.winner if file.ruling else None, "ruling.winner")
    remarks: dict[int, list[Remark]] = {}
    for remark in file.remarks:
        _check_seat(game, remark.by, "remarks")
        remarks.setdefault(remark.after, []).append(Remark(remark.by, remark.say))
    return Bout(
        game, start, _rolls(game, file.rolls, "rolls"), _steps(game, file.steps), remarks, _adjustments(game, file)
    )


def _adjustments(game: AnyGame, file: BoutFile) -> dict[int, list[Adjustment]]:
    adjustments: dict[int, list[Adjustment]] = {}
    for one in file.adjustments:
        _check_seat(game, one.seat, "adjustments")
        if one.after > len(file.steps):
            raise refusal_at("adjustments", "there is no step {number} for one to come after.", number=one.after)
        adjustments.setdefault(one.after, []).append(Adjustment(one.seat, one.bar, one.to))
    return adjustments


def _game(file: BoutFile) -> type[AnyGame]:
    if file.game_file is None:
        with placed("game"):
            return game_named(choose(file.game, GAMES, "game"))
    from engine.game_files import game_from  # no built-in game needs it

    with placed("game_file"):
        return game_from(file.game, str(file.game_file))


def _fighter(game_type: type[AnyGame], raw: object, path: str) -> tuple[Sheet, Start]:
    given = known_keys(raw, [*game_type.sheet_type.__struct_encode_fields__, "start"], path)
    start = convert(given.pop("start", {}), dict[str, int], f"{path}.start")
    return convert(given, game_type.sheet_type, path), start


def _check_seat(game: AnyGame, seat: int | None, path: str) -> None:
    if seat is not None and seat not in game.seats:
        raise refusal_at(path, "{seat} is out of range: it must be from 0 to {last}.", seat=seat, last=game.seats[-1])


def _check_opening(game: AnyGame, start: tuple[Start, ...]) -> None:
    """Open the duel on trial with one seat's `start` at a time, so that a refusal can name its field."""
    with placed("fighters"):
        game.check_pairing()
        game.open(SeededDice("", 0), [{} for _ in game.seats])
    for seat in (seat for seat in game.seats if start[seat]):
        with placed(f"fighters[{seat}].start"):
            game.open(SeededDice("", 0), [start[each] if each == seat else {} for each in game.seats])


def _steps(game: AnyGame, steps: list[object]) -> Iterator[FiledStep]:
    move_keys = game.move_type.__struct_encode_fields__
    for number, raw in enumerate(steps, 1):
        path = step_name(number)
        given = known_keys(raw, [*move_keys, *_Beside.__struct_fields__], path)
        move = _move(game, {key: given.pop(key) for key in move_keys if key in given}, path)
        beside = convert(given, _Beside, path)
        _check_seat(game, beside.by, f"{path}.by")
        rolls = _rolls(game, beside.rolls, f"{path}.rolls")
        yield FiledStep(beside.by, move, rolls, beside.say, beside.values, beside.mark)


def _move(game: AnyGame, given: dict[str, object], path: str) -> Move:
    move: Move = convert(given, game.move_type, path)
    with placed(path):
        return replace(move, move=choose(move.move, [*game.verbs, *COMMON_VERBS], "move"))


def _rolls(game: AnyGame, raw: object, path: str) -> Rolls:
    """In a game file any name may be a die's, since spare rolls are ignored."""
    spare = [str(name).lower() for name in raw] if game.source and isinstance(raw, dict) else []
    return convert(known_keys(raw, list(dict.fromkeys([*game.die_names, *spare])), path), Rolls, path)
