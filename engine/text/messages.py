"""Messages that name no platform. Each adapter renders and escapes them in its own way."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from engine.text.people import Person


class _Part(Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="is"):
    pass


class UserText(_Part, frozen=True):
    """Anything that a user typed. It must never ping, format, link or script. It can hold line breaks."""

    text: str


class Strong(_Part, frozen=True):
    """It can hold user text."""

    text: str


class Code(_Part, frozen=True):
    """Text to be copied exactly, such as a seed."""

    text: str


class CommandText(_Part, frozen=True, tag="command"):
    """A command without its trigger. Each platform adds its own. It can hold user text."""

    text: str


class Link(_Part, frozen=True):
    """A link of our own making."""

    text: str
    url: str


class Mention(_Part, frozen=True):
    """A notification to a player. Where they have no account, it shows `name` as user text."""

    name: str
    people: tuple[Person, ...] = ()


class Time(_Part, frozen=True):
    """A moment in Unix seconds, shown in the reader's time zone where the platform can."""

    at: int


Span = str | UserText | Strong | Code | CommandText | Link | Mention | Time
"""A `str` is our own wording. It holds no markup, so adapters escape it too."""


class Line(_Part, frozen=True):
    spans: tuple[Span, ...] = ()
    repeats_buttons: bool = False
    """Whether it only lists the commands behind its message's buttons."""


class Gauge(Struct, frozen=True, array_like=True, omit_defaults=True):
    name: str
    value: int
    maximum: int
    per: int = 1
    """What its numbers are divided by when they are shown."""
    has_maximum: bool = True
    """If not, as with a score, `maximum` only repeats the value."""

    def shown(self, amount: int) -> str:
        return per_text(amount, self.per)

    @property
    def text(self) -> str:
        return self.shown(self.value) + (f"/{self.shown(self.maximum)}" if self.has_maximum else "")


class Bars(_Part, frozen=True):
    """One fighter's stat bars. `title` is user text."""

    title: str
    gauges: tuple[Gauge, ...]


class Table(_Part, frozen=True):
    """Every cell is treated as user text."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


Block = Line | Bars | Table


class Button(Struct, frozen=True, array_like=True):
    """A press sends `command` as if it had been typed. `label` can hold user text; `command` fits 64 bytes."""

    label: str
    command: str


class File(Struct, frozen=True):
    """A text file, sent as UTF-8."""

    name: str
    media_type: str
    text: str


class Message(Struct, frozen=True, omit_defaults=True):
    """At most 25 buttons. Platforms that have none leave them out, so the text must be enough by itself."""

    blocks: tuple[Block, ...]
    buttons: tuple[Button, ...] = ()
    file: File | None = None

    @property
    def beside_buttons(self) -> tuple[Block, ...]:
        """The blocks for a platform that shows the buttons."""
        if not self.buttons:
            return self.blocks
        return tuple(block for block in self.blocks if not (isinstance(block, Line) and block.repeats_buttons))


Value = Span | Line | int

_TEMPLATE = re.compile(r"`(?P<command>[^`]+)`|\*(?P<strong>[^*]+)\*|\{(?P<value>\w+)\}")


def line(template: str, /, **values: Value) -> Line:
    """Build a line from our own wording: `{name}` takes a value, backticks mark a command, stars emphasis.

    Values are never read as templates, so user text belongs in a value and never in an f-string.
    """
    spans: list[Span] = []
    position = 0
    for mark in _TEMPLATE.finditer(template):
        spans.append(template[position : mark.start()])
        position = mark.end()
        if mark["command"]:
            spans.append(CommandText(mark["command"].format_map(values)))
        elif mark["strong"]:
            spans.append(Strong(mark["strong"].format_map(_as_text(values))))
        else:
            spans.extend(_spans(values[mark["value"]]))
    spans.append(template[position:])
    return _merged(spans)


def joined(values: Iterable[Value], separator: str = ", ", last: str | None = None) -> Line:
    """`a, b, c`, or with `last=" or "`, `a, b or c`."""
    items = list(values)
    spans: list[Span] = []
    for index, value in enumerate(items):
        if index:
            spans.append(last if last and index == len(items) - 1 else separator)
        spans.extend(_spans(value))
    return _merged(spans)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    return Table(tuple(header), tuple(tuple(_cell(cell) for cell in row) for row in rows))


def message(*blocks: Block, buttons: Iterable[Button] = (), file: File | None = None) -> Message:
    return Message(blocks, tuple(buttons), file)


def _cell(value: object) -> str:
    return value.text if isinstance(value, UserText) else str(value)


def _as_text(values: dict[str, Value]) -> dict[str, Value]:
    """Emphasis is escaped as user text is, so it can take that in."""
    return {name: value.text if isinstance(value, UserText) else value for name, value in values.items()}


def per_text(amount: int, per: int) -> str:
    return str(amount) if per == 1 else f"{amount / per:.2f}".rstrip("0").rstrip(".")


def _spans(value: Value) -> tuple[Span, ...]:
    if isinstance(value, Line):
        return value.spans
    return (str(value),) if isinstance(value, int) else (value,)


def _merged(spans: Iterable[Span]) -> Line:
    merged: list[Span] = []
    for span in spans:
        if isinstance(span, str) and merged and isinstance(merged[-1], str):
            merged[-1] += span
        elif span != "":
            merged.append(span)
    return Line(tuple(merged))
