"""Making a `Game` of a file."""

import hashlib
from functools import lru_cache
from typing import Annotated, Any, Literal

from msgspec import Meta, defstruct, to_builtins

from engine.game_files.evaluating.sheets import Sheets
from engine.game_files.game import FileGame
from engine.game_files.reading.rulebook import FRIENDLY, Rulebook
from engine.game_files.reading.sections import read_rulebook
from engine.game_files.reading.steps import Assign
from engine.game_files.reading.toml_text import FileFaults, TomlText
from engine.rules.game import GameFault
from engine.rules.parts import MOST_FIGHTERS, Clock, Move, Options, Rules, Sheet
from engine.text.refusals import Refusal
from engine.text.words import squash

_SEAT = Annotated[int, Meta(ge=0, le=MOST_FIGHTERS - 1)]
_STAND_INS = ("Rowan", "Sage", "Flint", "Wren", "Bramble", "Ash", "Juniper", "Lark")
"""The names of ready-made fighters that a file does not supply."""


@lru_cache(maxsize=64)
def game_from(name: str, source: str) -> type[FileGame]:
    text, faults = TomlText(source), list[GameFault]()
    book = read_rulebook(text, faults)
    if faults:
        raise FileFaults(faults)
    sheets, answers, turn_picks = Sheets(book), book.answers, book.turn_picks
    ready_made = _ready_made(book, sheets, text)
    is_plain = len(turn_picks) == 1 and book.moves[turn_picks[0].move].target != "any"
    is_secret = book.is_together and not (is_plain and book.max_fighters == 2)
    assigned = [step.to.key for step in book.steps if isinstance(step, Assign) and step.formula.has_dice]
    attributes = {
        "name": name,
        "title": book.title,
        "pitch": book.about or "A game of this league's own.",
        "source": source,
        "digest": hashlib.sha256(source.encode(errors="replace")).hexdigest(),
        "book": book,
        "sheets": sheets,
        "sheet_type": sheets.type,
        "options_type": _options_type(book),
        "rules_type": _rules_type(book),
        "move_type": _move_type(book),
        "max_fighters": book.max_fighters,
        "ready_made": ready_made,
        "example": _example(sheets, ready_made[0]),
        "challenge_options": tuple(book.options),
        "die_names": tuple(dict.fromkeys(("first", "roll", *book.bars, *assigned))),
        "verbs": tuple(dict.fromkeys((*book.moves, *answers, *(["pick"] if is_secret else [])))),
        "free_verbs": tuple(verb for verb, rule in book.moves.items() if rule.free and verb not in answers),
        "secret_verb": "pick" if is_secret else None,
        "secret_parts": tuple(
            dict.fromkeys(word for pick in turn_picks if is_secret for word in (pick.move, *pick.parts.values()))
        ),
        "rolls_itself_out": is_plain and not answers and not is_secret,
    }
    return type("FileGame", (FileGame,), attributes)


def _options_type(book: Rulebook) -> type:
    fields: list[Any] = [("kind", Literal[tuple(book.kinds)], FRIENDLY), ("teams", tuple[_SEAT, ...], ())]
    for name, option in book.options.items():
        if isinstance(option, tuple):
            fields.append((name, Literal[option], option[0]))
        else:
            fields.append((name, bool if isinstance(option, bool) else Annotated[int, Meta(ge=0, le=10**6)], option))
    return defstruct("FileOptions", fields, bases=(Options,), kw_only=True)


def _rules_type(book: Rulebook) -> type:
    if book.clock is None:
        return Rules
    fields: list[Any] = [("clock", Clock, book.clock), ("reminder", Clock, max(book.clock * 3 // 4, 10))]
    return defstruct("FileRules", fields, bases=(Rules,), kw_only=True)


def _move_type(book: Rulebook) -> type:
    fields: list[Any] = [(part, Literal[tuple(words)] | None, None) for part, words in book.parts.items()]
    return defstruct("FileMove", [*fields, ("at", _SEAT | None, None)], bases=(Move,))


def _ready_made(book: Rulebook, sheets: Sheets, text: TomlText) -> tuple[Sheet, ...]:
    """The file's own, and enough others to fill every seat. Those copy the file's, or else have every default."""
    fighters, faults = [], []
    for place, given in enumerate(book.fighters):
        try:
            fighters.append(sheets.plain(given.get("name", _STAND_INS[place % len(_STAND_INS)]), given))
        except Refusal as refusal:
            faults.append(GameFault(text.line_of(("fighters", place)), "fighters: {cause}", cause=refusal.line))
    if faults:
        raise FileFaults(faults)
    own = list({squash(fighter.name): fighter for fighter in fighters}.values())
    names = [name for name in _STAND_INS if all(squash(name) != squash(fighter.name) for fighter in own)]
    models = [to_builtins(fighter) for fighter in own] or [{}]
    missing = names[: max(book.max_fighters - len(own), 0)]
    return (*own, *(sheets.plain(name, models[place % len(models)]) for place, name in enumerate(missing)))


def _example(sheets: Sheets, fighter: Sheet) -> str:
    return " ".join(["Robin", *(f"{key}={getattr(fighter, key)}" for key in sheets.chooseable(fighter))])
