"""A bout file's text as JSON, without the liberties that a JSON parser takes."""

import json
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from engine.bouts.bout import step_name
from engine.text.convert import refusal_at
from engine.text.nesting import DEEPEST_JSON, is_too_deep
from engine.text.refusals import Unreadable
from engine.text.words import echo, squash

_SLIPS = {
    "“”‘’'": 'JSON needs straight double quotes (").',
    "`": "Remove the ``` lines around it.",
    "/#": "JSON has no comments.",
    "]}": "Look for a comma with nothing after it, or a bracket that does not match.",
}


class _Repeated(Struct):
    """Stands for an object that gives a key twice, until its place is known."""

    key: str


def parse(text: str) -> object:
    if not text.strip():
        raise Unreadable("The file is empty. A bout file is a JSON object with a game, fighters and steps.")
    if is_too_deep(text.encode(errors="replace")):
        raise Unreadable("The file is nested more than {most} deep, which is the limit.", most=DEEPEST_JSON)
    repeated: list[_Repeated] = []
    try:
        tree: object = json.loads(text, object_pairs_hook=partial(_object, repeated), parse_int=_integer)
    except json.JSONDecodeError as fault:
        raise _not_json(fault) from None
    if repeated:
        path, key = next(_repeats(tree, ""))
        raise refusal_at(path, "“{key}” is given twice.", key=echo(key))
    return tree


def _object(repeated: list[_Repeated], pairs: list[tuple[str, object]]) -> object:
    seen = set()
    for key, _ in pairs:
        if (spelling := squash(key)) in seen:
            repeated.append(_Repeated(key))
            return repeated[-1]
        seen.add(spelling)
    return dict(pairs)


def _integer(digits: str) -> int | str:
    """Python will not read thousands of digits. As text, they are refused with their place like any bad number."""
    return int(digits) if len(digits) < 100 else digits


def _repeats(node: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, _Repeated):
        yield path, node.key
    elif isinstance(node, dict):
        for key, value in node.items():
            yield from _repeats(value, f"{path}.{key[:40]}" if path else key[:40])
    elif isinstance(node, list):
        holds_steps = squash(path) == "steps"
        for index, item in enumerate(node):
            if isinstance(item, dict | list | _Repeated):
                yield from _repeats(item, step_name(index + 1) if holds_steps else f"{path}[{index}]")


def _not_json(fault: json.JSONDecodeError) -> Unreadable:
    found = fault.doc[fault.pos : fault.pos + 1]
    advice = next((advice for marks, advice in _SLIPS.items() if found in marks), "") if found else "It ends too soon."
    return Unreadable(
        "line {row}, column {column}: this is not JSON ({why}).{advice}",
        row=fault.lineno,
        column=fault.colno,
        why=fault.msg[0].lower() + fault.msg[1:].removesuffix(" at").removesuffix(" starting"),
        advice=advice and f" {advice}",
    )
