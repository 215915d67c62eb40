"""The layout of an export file: JSON Lines, with a header, one line an item, and a closing count and digest.

The digest runs over the header and the items in order. Each line ends with its first digits so far, which is how
a damaged file is refused at the very line.
"""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from engine.ports.store import Item, Key, Listing
from engine.storage.records import NewerFormat, Record, check_format
from engine.text.messages import Value, line
from engine.text.nesting import is_too_deep
from engine.text.refusals import Unreadable
from engine.text.words import echo

T = TypeVar("T")

Kinds = Mapping[str, type[Record]]

FORMAT = 1
LONGEST_LINE = 2**20
"""In characters. It is well above the largest item."""
_CHECK_DIGITS = 8


class _Mark(Struct):
    """What the header of every format has."""

    duelbot_export: int


class _Header(_Mark):
    at: int


class _Entry(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: str
    key: Key
    format: int
    version: str
    due: int | None = None
    listing: Listing | None = None
    expires: int | None = None
    body: Raw


class _Line(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An item and its check, or else the closing count and digest."""

    item: Raw = Raw()
    check: str = ""
    count: int | None = None
    sha256: str = ""


def written(items: Iterable[Item], at: int) -> Iterator[bytes]:
    """The file's lines."""
    header = msgspec.json.encode(_Header(FORMAT, at))
    digest, count = hashlib.sha256(header), 0
    yield header + b"\n"
    for item in items:
        entry = msgspec.json.encode(_Entry(**_with_body(item, Raw(item.body))))
        digest.update(entry)
        count += 1
        yield msgspec.json.encode(_Line(Raw(entry), digest.hexdigest()[:_CHECK_DIGITS])) + b"\n"
    yield msgspec.json.encode(_Line(count=count, sha256=digest.hexdigest())) + b"\n"


def _with_body(item: Item | _Entry, body: Raw | str) -> dict[str, Any]:
    return msgspec.structs.asdict(item) | {"body": body}


def record_in(item: Item, kinds: Kinds) -> Record:
    """Refuses an item that this release could not work with."""
    name = echo(item.kind)
    try:
        check_format(item)
        if item.kind not in kinds:
            template = "This release knows no record of the kind “{kind}”. It is damaged, or needs a newer duelbot."
            raise Unreadable(template, kind=name)
        record = kinds[item.kind].from_item(item)
    except NewerFormat as fault:
        raise Unreadable("{fault} Upgrade duelbot.", fault=str(fault)) from None
    except (msgspec.DecodeError, RecursionError) as fault:
        raise Unreadable("This is no readable {kind} record: {fault}.", kind=name, fault=str(fault)) from None
    if record.key != item.key:
        raise Unreadable("This {kind} record is not under its own key.", kind=name)
    return record


class Reader:
    """Reads a file once. Nothing that it yields can be trusted until it has come to the end."""

    def __init__(self, lines: Iterable[str], kinds: Kinds) -> None:
        self._lines = (text.strip().encode() for text in self._numbered(lines) if text.strip())
        self._kinds = kinds
        self._digest = hashlib.sha256()
        self.line_number = 0
        self.exported_at = 0

    @property
    def digest(self) -> str:
        return self._digest.hexdigest()

    def __iter__(self) -> Iterator[tuple[Item, Record]]:
        self._read_header()
        for count, text in enumerate(self._lines):
            read = self._decoded(text, _Line)
            if not read.item:
                self._check_end(read, count)
                return
            self._digest.update(read.item)
            if read.check != self.digest[:_CHECK_DIGITS]:
                raise self.refusal("It fails its check: it has been changed, or something just before it has.")
            entry = self._decoded(bytes(read.item), _Entry)
            item = Item(**_with_body(entry, bytes(entry.body).decode()))
            try:
                record = record_in(item, self._kinds)
            except Unreadable as refusal:
                raise self.refusal("{why}", why=refusal.line) from None
            yield item, record
        raise self.refusal("The file ends here without its closing line, so it has been cut off.")

    def refusal(self, template: str, /, **values: Value) -> Unreadable:
        return Unreadable("Line {number}: {cause}", number=self.line_number, cause=line(template, **values))

    def _numbered(self, lines: Iterable[str]) -> Iterator[str]:
        for text in lines:
            self.line_number += 1
            if len(text) > LONGEST_LINE:
                raise self.refusal("It is over 1 MB long, which no line of an export is.")
            yield text

    def _read_header(self) -> None:
        text = next(self._lines, None)
        if text is None:
            raise Unreadable("The file is empty.")
        if b'"duelbot_export"' not in text:
            raise self.refusal("This is not the header of a duelbot export. A spreadsheet needs --csv.")
        layout = self._decoded(text, _Mark).duelbot_export
        if layout > FORMAT:
            template = "The file has export format {its}, and this release reads up to {ours}. Upgrade duelbot."
            raise self.refusal(template, its=layout, ours=FORMAT)
        self.exported_at = self._decoded(text, _Header).at
        self._digest.update(text)

    def _check_end(self, end: _Line, count: int) -> None:
        if end.count != count:
            template = "The closing line counts {its} items, and the file has {count}."
            raise self.refusal(template, its=end.count or 0, count=count)
        if end.sha256 != self.digest:
            raise self.refusal("The closing digest does not match, so the file has been changed.")
        if next(self._lines, None):
            raise self.refusal("It follows the closing line. Import one export at a time.")

    def _decoded(self, text: bytes, kind: type[T]) -> T:
        if is_too_deep(text):
            raise self.refusal("It is nested too deeply to be a line of an export.")
        try:
            return msgspec.json.decode(text, type=kind)
        except msgspec.DecodeError as fault:
            raise self.refusal("It has been cut off or changed: {fault}.", fault=str(fault)) from None
