"""Loosely written data into typed records: forgiving about spelling, strict about meaning.

Keys and choices match in any case and spacing, and numbers and booleans can come as text. Anything
else is refused with its place and cause. Ranges come from the type's `msgspec.Meta` annotations.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, cast

from msgspec import inspect

from engine.text.messages import Value, line
from engine.text.refusals import Refusal, Unreadable
from engine.text.words import choose, echo, find, hint, shortened, squash, tidy

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"\s*([+-]?(?:[0-9]{1,18}|[1-9][0-9]{0,2}(?:,[0-9]{3}){1,5}))(\.0)?\s*")
_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def convert(raw: object, kind: type[T], path: str = "") -> T:
    """Read `raw` as a `kind`. A struct's `__post_init__` can raise a refusal, which is given its place."""
    return cast("T", _convert(raw, _describe(cast("Any", kind)), path))


def refusal_at(path: str, template: str, /, **values: Value) -> Unreadable:
    cause = line(template, **values)
    return Unreadable("{path}: {cause}", path=echo(path), cause=cause) if path else Unreadable("{cause}", cause=cause)


def known_keys(raw: object, names: list[str], path: str) -> dict[str, object]:
    """An object's values under the proper spelling of each key. Unknown and repeated keys are refused."""
    if not isinstance(raw, Mapping):
        raise refusal_at(path, "expected an object with keys, not {got}.", got=_shown(raw))
    values: dict[str, object] = {}
    for key, value in raw.items():
        name = find(str(key), names)
        if name is None:
            raise refusal_at(path, "“{key}” is not a known key. {hint}", key=echo(key), hint=hint(key, names))
        if name in values:
            raise refusal_at(path, "“{key}” is given twice.", key=name)
        values[name] = value
    return values


@cache
def _describe(kind: Any) -> inspect.Type:
    return inspect.type_info(kind)


def _convert(raw: object, kind: inspect.Type, path: str) -> object:
    match kind:
        case inspect.Metadata():
            return _convert(raw, kind.type, path)
        case inspect.UnionType():
            (only,) = (option for option in kind.types if not isinstance(option, inspect.NoneType))
            return None if raw is None else _convert(raw, only, path)
        case inspect.StructType():
            return _struct(raw, kind, path)
        case inspect.VarTupleType() | inspect.ListType():
            return _sequence(raw, kind, path)
        case inspect.DictType():
            return _mapping(raw, kind, path)
        case inspect.AnyType():
            return raw
        case _:
            try:
                return _scalar(raw, kind)
            except Refusal as refusal:
                raise refusal_at(path, "{cause}", cause=refusal.line) from None


def _struct(raw: object, kind: inspect.StructType, path: str) -> object:
    fields = {field.encode_name: field for field in kind.fields}
    given = known_keys(raw, list(fields), path)
    values = {
        fields[name].name: _convert(value, fields[name].type, _inside(path, name)) for name, value in given.items()
    }
    if missing := [name for name, field in fields.items() if field.required and name not in given]:
        raise refusal_at(path, "“{key}” is missing.", key=missing[0])
    try:
        return kind.cls(**values)
    except Refusal as refusal:
        raise refusal_at(path, "{cause}", cause=refusal.line) from None


def _sequence(raw: object, kind: inspect.VarTupleType | inspect.ListType, path: str) -> object:
    if not isinstance(raw, list | tuple):
        raise refusal_at(path, "expected a list, not {got}.", got=_shown(raw))
    if not _within(len(raw), kind.min_length, kind.max_length):
        allowed = _range(kind.min_length, kind.max_length)
        raise refusal_at(path, "the list has {count} entries, and needs {allowed}.", count=len(raw), allowed=allowed)
    items = [_convert(item, kind.item_type, f"{path}[{index}]") for index, item in enumerate(raw)]
    return items if isinstance(kind, inspect.ListType) else tuple(items)


def _mapping(raw: object, kind: inspect.DictType, path: str) -> object:
    if not isinstance(raw, Mapping):
        raise refusal_at(path, "expected an object with keys, not {got}.", got=_shown(raw))
    return {
        _convert(key, kind.key_type, path): _convert(value, kind.value_type, _inside(path, key))
        for key, value in raw.items()
    }


def _scalar(raw: object, kind: inspect.Type) -> object:
    match kind:
        case inspect.IntType():
            return _integer(raw, kind)
        case inspect.BoolType() if isinstance(raw, str | int) and squash(str(raw)) in _BOOLEANS:
            return _BOOLEANS[squash(str(raw))]
        case inspect.BoolType():
            raise Unreadable("expected yes or no (true or false), not {got}.", got=_shown(raw))
        case inspect.LiteralType() if type(raw) in (str, int):
            return choose(str(raw), map(str, kind.values), "choice")
        case inspect.StrType() if isinstance(raw, str):
            return _text(raw, kind)
        case inspect.LiteralType() | inspect.StrType():
            raise Unreadable("expected text, not {got}.", got=_shown(raw))
    raise TypeError(f"no reader for {kind}")


def _integer(raw: object, kind: inspect.IntType) -> int:
    digits = _WHOLE_NUMBER.fullmatch(str(raw)) if type(raw) in (int, float, str) else None
    if not digits:
        raise Unreadable("expected a whole number, not {got}.", got=_shown(raw))
    number = int(digits[1].replace(",", ""))
    if not _within(number, kind.ge, kind.le):
        raise Unreadable("{got} is out of range: it must be {allowed}.", got=number, allowed=_range(kind.ge, kind.le))
    return number


def _text(raw: str, kind: inspect.StrType) -> str:
    text = tidy(raw)
    if not _within(len(text), kind.min_length, kind.max_length):
        allowed = _range(kind.min_length, kind.max_length)
        raise Unreadable("it has {count} characters, and can have {allowed}.", count=len(text), allowed=allowed)
    return text


def _within(number: int, least: int | None, most: int | None) -> bool:
    return (least is None or number >= least) and (most is None or number <= most)


def _range(least: int | None, most: int | None) -> str:
    if least is None or most is None:
        return f"at most {most:,}" if least is None else f"at least {least:,}"
    return f"exactly {least:,}" if least == most else f"from {least:,} to {most:,}"


def _inside(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _shown(raw: object) -> Value:
    if isinstance(raw, Mapping | list | tuple):
        return "an object" if isinstance(raw, Mapping) else "a list"
    if raw is None or isinstance(raw, bool):
        return {None: "null", True: "true", False: "false"}[raw]
    return line("“{text}”", text=echo(shortened(str(raw))))
