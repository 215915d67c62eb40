"""The keys of a game file, as typed records. Formulas and steps stay text until they are needed."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from engine.game_files.text import read_tree
from engine.rules.game import GameFault
from engine.text.messages import UserText
from engine.text.words import echo

Written = int | str
"""A number or a formula."""


class _Keys(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Bar(_Keys, frozen=True):
    start: Written = 0
    min: Written = 0
    max: Written | None = None
    per: Annotated[int, Meta(ge=1)] = 1


class Effect(_Keys, frozen=True):
    about: str = ""
    turns: int | None = None
    adds: dict[str, int] = {}
    each_turn: str = ""


class MoveRule(_Keys, frozen=True):
    about: str = ""
    do: str = ""
    then: str = ""
    cost: dict[str, Written] = {}
    uses: int | None = None
    cooldown: int = 0
    only_for: list[str] = field(default=[], name="for")
    needs: Written = 1
    free: bool = False
    parts: dict[str, list[str]] = field(default={}, name="with")
    numbers: dict[str, int] = {}


class Rulebook(_Keys, frozen=True, kw_only=True):
    format: Literal[1]
    title: str
    about: str = ""
    stats: dict[str, Written] = {}
    choices: dict[str, Annotated[dict[str, dict[str, int]], Meta(min_length=1)]] = {}
    sheet_needs: list[str] = []
    bars: Annotated[dict[str, Bar], Meta(min_length=1)]
    counters: list[str] = []
    turns: Literal["alternate", "together"] = "alternate"
    first: str = "challenger"
    moves: Annotated[dict[str, MoveRule], Meta(min_length=1)]
    tables: dict[str, dict[str, Written]] = {}
    effects: dict[str, Effect] = {}
    on: dict[Literal["turn_start"], str] = {}
    end: dict[str, dict[Literal["win", "lose", "draw"], Written]]


def read_rulebook(text: str) -> Rulebook:
    tree = read_tree(text)
    try:
        moves = msgspec.convert(tree.get("moves", {}), dict[str, dict[str, Any]])
        models = moves | msgspec.convert(tree.pop("templates", {}), dict[str, dict[str, Any]])
        tree["moves"] = {name: _move(keys, models) for name, keys in moves.items()}
        bars = msgspec.convert(tree.get("bars", {}), dict[str, Any])
        tree["bars"] = {
            name: bar if isinstance(bar, dict) else {"start": bar, "max": bar} for name, bar in bars.items()
        }
        tree |= {key: str(tree[key]).lower() for key in ("turns", "first") if key in tree}
        return msgspec.convert(tree, Rulebook)
    except msgspec.ValidationError as slip:
        raise GameFault(0, "{cause}.", cause=UserText(str(slip))) from None


def _move(keys: dict[str, Any], models: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """A move with the keys that it inherits, and its own numbers set apart."""
    keys, unused = dict(keys), dict(models)
    while like := str(keys.pop("like", "")).lower():
        if like not in unused:
            raise GameFault(0, "“{like}” is no other move or template to be like.", like=echo(like))
        keys = unused.pop(like) | keys
    known = set(MoveRule.__struct_encode_fields__) - {"numbers"}
    numbers = {key: value for key, value in keys.items() if key not in known}
    return {key: keys[key] for key in known & keys.keys()} | {"numbers": numbers}
