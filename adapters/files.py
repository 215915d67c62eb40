"""Reading a text file as a person's editor or spreadsheet saved it, and writing one that holds secrets."""

import codecs
import io
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO

import chardet

from engine.text.messages import UserText
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import tidy

MEGABYTE = 2**20
STANDARD_STREAM = "-"

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LEGACY = "cp1252"
_DOS_END_OF_FILE = "\x1a"
_GZIP = b"\x1f\x8b"


def read_text(path: str, largest: int, warn: Callable[[str], object]) -> str:
    """A file's text, or standard input's for `-`. `largest` is in bytes, and `warn` hears of a guessed encoding."""
    return decode_text(read_bytes(path, largest), warn)


def read_bytes(path: str, largest: int) -> bytes:
    with _input(path) as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        name = file_name(path)
        raise Unreadable("{name} is larger than the limit of {most} MB.", name=name, most=largest // MEGABYTE)
    return data


def read_lines(path: str, longest: int) -> Iterator[str]:
    """A file of any size, a line at a time. A longer line comes in pieces, and what is not text as U+FFFD."""
    with _input(path) as file:
        buffered = io.BufferedReader(file)  # type: ignore[type-var]
        head = buffered.peek(4)[:4]
        if head.startswith(_GZIP):
            raise Unreadable("It is compressed. Unpack it first, or pipe it through gunzip.")
        text = io.TextIOWrapper(buffered, _encoding(head, otherwise="utf-8"), errors="replace")
        while piece := text.readline(longest):
            yield piece.removesuffix(_DOS_END_OF_FILE)


def file_name(path: str) -> UserText:
    return UserText("Standard input" if path == STANDARD_STREAM else tidy(path))


@contextmanager
def private_output(path: str) -> Iterator[IO[bytes]]:
    """Standard output for `-`. A file is for its owner alone, and gets its name only if the block ends well."""
    try:
        if path == STANDARD_STREAM:
            yield sys.stdout.buffer
            sys.stdout.buffer.flush()
        elif Path(path).exists() and not Path(path).is_file():  # a pipe or a device must not be renamed over
            with Path(path).open("wb") as stream:
                yield stream
        else:
            with _drafted(Path(path).resolve()) as draft:
                yield draft
    except OSError as fault:
        name = UserText("standard output" if path == STANDARD_STREAM else tidy(path))
        raise Illegal("Cannot write {name}: {why}.", name=name, why=str(fault.strerror)) from None


@contextmanager
def _drafted(target: Path) -> Iterator[IO[bytes]]:
    descriptor, draft = tempfile.mkstemp(".partial", f".{target.name}.", target.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(target)
    finally:
        Path(draft).unlink(missing_ok=True)


@contextmanager
def _input(path: str) -> Iterator[IO[bytes]]:
    try:
        with nullcontext(sys.stdin.buffer) if path == STANDARD_STREAM else Path(path).open("rb") as file:
            yield file
    except OSError as fault:
        raise NotFound("Cannot read {name}: {why}.", name=file_name(path), why=str(fault.strerror)) from None


def decode_text(data: bytes, warn: Callable[[str], object]) -> str:
    """The text without its byte-order mark, and with every line ending as `\\n`."""
    encoding = _encoding(data, otherwise="utf-8" if data.startswith(codecs.BOM_UTF8) else _LEGACY)
    text = data.decode(encoding, errors="replace")
    if "\0" in text:
        number = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable("The file is not plain text: line {number} has a zero byte. Save it as UTF-8.", number=number)
    try:
        data.decode(encoding, errors="replace" if encoding == _LEGACY else "strict")
    except UnicodeDecodeError as fault:
        raise Unreadable(
            "The file begins as {encoding} text, and stops being that at byte {byte}. Save it again as UTF-8.",
            encoding=fault.encoding.upper(),
            byte=len(data) - len(fault.object) + fault.start + 1,
        ) from None
    if encoding == _LEGACY and not text.isascii():
        warn("The file is not UTF-8, so it was read as Windows-1252. If a name looks wrong, save it as UTF-8.")
    return text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes, otherwise: str) -> str:
    """chardet names none for what looks binary, and so for a roster that begins with BM, as a bitmap does."""
    found = chardet.detect(
        data,
        max_bytes=sys.maxsize,
        include_encodings=(*_UNICODE, otherwise),
        no_match_encoding=otherwise,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"
