"""The shape of all that is stored. `python -m tests.engine.storage.shapes` pins what is new."""

import json
import re

import msgspec
from msgspec import inspect

from engine.games.angels.league.certificates import Persona
from engine.games.warlords.league.careers import Career
from engine.games.wolves.league.lives import Life
from engine.rules.registry import GAMES, game_named
from engine.storage.record_types import record_types
from engine.storage.records import FORMAT
from tests.support.paths import ROOT

PINNED = ROOT / "tests" / "fixtures" / "stored-shape.json"
REQUIRED = "required"


def current():
    """A flat map from each field's place to its type and default."""
    roots = {"angels life": Persona, "warlords life": Career, "wolves life": Life}
    for game in GAMES:
        parts = ("sheet", "options", "rules", "state", "move")
        roots |= {f"{game} {part}": getattr(game_named(game), f"{part}_type") for part in parts}
    keys = {f"{name} key": " ".join(kind.address) for name, kind in record_types().items()}
    return keys | shape_of(record_types() | roots)


def shape_of(roots):
    return dict(fact for name, kind in sorted(roots.items()) for fact in _facts(name, inspect.type_info(kind)))


def breaches(pinned, shape):
    """How a store that was written in the pinned shape would be misread."""
    for place, fact in pinned.items():
        if place not in shape:
            yield f"{place} has been removed or renamed"
        elif shape[place] != fact:
            yield f"{place} was {fact}, and is {shape[place]}"
    structs = {place.rpartition(" .")[0] for place in pinned}
    for place in sorted(shape.keys() - pinned.keys()):
        if shape[place].endswith(REQUIRED) and place.rpartition(" .")[0] in structs:
            yield f"{place} is new, and has no default"


def pinned():
    kept = json.loads(PINNED.read_text())
    return kept["format"], kept["shape"]


def _facts(place, kind):
    match kind:
        case inspect.StructType():
            for index, field in enumerate(kind.fields):
                inner = f"{place} .{index if kind.array_like else ''}{field.encode_name}"
                yield inner, f"{_type_name(field.type)}, {_default(field)}"
                yield from _facts(inner, field.type)
        case inspect.UnionType():
            for option in kind.types:
                tag = getattr(option, "tag", None)
                yield from _facts(f"{place} <{tag}>" if tag else place, option)
        case inspect.LiteralType():
            yield from ((f"{place} ={value}", "a choice") for value in kind.values)
        case _:
            for inner in filter(None, (getattr(kind, name, None) for name in ("type", "item_type", "value_type"))):
                yield from _facts(place, inner)


def _type_name(kind):
    if isinstance(kind, inspect.Metadata):
        return _type_name(kind.type)
    return re.sub("VarTuple", "List", type(kind).__name__.removesuffix("Type")).lower()


def _default(field):
    if field.required:
        return REQUIRED
    default = field.default_factory() if callable(field.default_factory) else field.default
    return f"default {msgspec.json.encode(default).decode()}"


if __name__ == "__main__":
    layout, old = pinned() if PINNED.exists() else (FORMAT, {})
    shape = current()
    if layout == FORMAT and (found := list(breaches(old, shape))):
        raise SystemExit("\n".join(found))
    PINNED.write_text(json.dumps({"format": FORMAT, "shape": shape}, indent=0, sort_keys=True) + "\n")
