"""Reading a text file as a person's editor or spreadsheet saved it."""

import codecs
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from engine.messages import UserText
from engine.refusals import NotFound, Unreadable
from engine.words import tidy

MEGABYTE = 2**20

_MARKED = (  # UTF-32 comes first, since its little-endian mark begins with that of UTF-16
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
    (codecs.BOM_UTF8, "UTF-8"),
)
_DOS_END_OF_FILE = "\x1a"


def read_text(path: str, largest: int, warn: Callable[[str], object]) -> str:
    """A file's text, or standard input's for `-`. `largest` is in bytes, and `warn` hears of a guessed encoding."""
    name = UserText("Standard input" if path == "-" else tidy(path))
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            data = file.read(largest + 1)
    except OSError as fault:
        raise NotFound("Cannot read {name}: {why}.", name=name, why=str(fault.strerror)) from None
    if len(data) > largest:
        raise Unreadable("{name} is larger than the limit of {most} MB.", name=name, most=largest // MEGABYTE)
    return decode_text(data, warn)


def decode_text(data: bytes, warn: Callable[[str], object]) -> str:
    """The text without its byte-order mark, and with every line ending as `\\n`."""
    encoding = next((name for mark, name in _MARKED if data.startswith(mark)), None) or _unmarked_utf16(data)
    try:
        text = data.decode(encoding or "UTF-8")
    except UnicodeDecodeError as fault:
        if encoding:
            raise Unreadable(
                "The file begins as {encoding} text, and stops being that at byte {byte}. Save it again as UTF-8.",
                encoding=encoding,
                byte=fault.start + 1,
            ) from None
        text = data.decode("cp1252", errors="replace")
        if "\0" not in text:
            warn("The file is not UTF-8, so it was read as Windows-1252. If a name looks wrong, save it as UTF-8.")
    if "\0" in text:
        raise Unreadable("The file is not plain text. Save it as UTF-8 text.")
    return text.lstrip("\ufeff").removesuffix(_DOS_END_OF_FILE).replace("\r\n", "\n").replace("\r", "\n")


def _unmarked_utf16(data: bytes) -> str | None:
    """In UTF-16 each ASCII character has a zero byte, always on the same side. No other text has any."""
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if len(data) % 2 or max(even, odd) <= 4 * min(even, odd):
        return None
    return "UTF-16-BE" if even > odd else "UTF-16-LE"
