"""Attachments that come inside the message: a pasted code block, or a file's own bytes."""

import base64
import re
from collections.abc import Callable

from msgspec import Struct

from adapters.chat.mentions import Parts
from engine.ports.chat import Attachment, takes_a_file

_IN_BASE64 = "base64:"
_OPENING = re.compile(r"(?P<fence>`{3,}+|^~{3,}+(?=\w*+\r?$))|\[code(?:[= ][^\]\n]{0,40})?\]", re.I | re.M)
_LANGUAGE_LINE = re.compile(r"[\w+-]*+[^\S\n]*+\n")
_BLANK_LINE = re.compile(r"[^\S\n]*+\n")
_LAST_BREAK = re.compile(r"\r?\n[^\S\n]*+\Z")


class CodeBlock(Struct, frozen=True):
    """Where it is in a message, with its fences, and what is inside them."""

    start: int
    end: int
    text: str

    def cut_from(self, message: str) -> str:
        return f"{message[: self.start].rstrip()}\n{message[self.end :].lstrip()}".rstrip()


class Typed(Struct, frozen=True):
    parts: Parts
    attachments: tuple[Attachment, ...] = ()


def code_block(message: str, start: int = 0) -> CodeBlock | None:
    """The first from `start` on. It can open and close in mid-line, and if it is left open it runs to the end."""
    opening = _OPENING.search(message, start)
    if opening is None:
        return None
    rest, fence = message[opening.end() :], opening["fence"]
    mark = rf"(?<!{fence[0]}){fence}{fence[0]}*+" if fence else r"(?i:\[/code\])"
    closing = re.match(rf".*?({mark})", rest) or re.search(rf"({mark})[^\S\n]*+$", rest, re.M)
    closing = closing or re.search(f"({mark})", rest)
    inside, length = (rest[: closing.start(1)], closing.end(1)) if closing else (rest, len(rest))
    if first_line := (_LANGUAGE_LINE if fence else _BLANK_LINE).match(inside):
        inside = _LAST_BREAK.sub("", inside[first_line.end() :])
    return CodeBlock(opening.start(), opening.end() + length, inside)


def with_block(message: str, block: CodeBlock | None, read: Callable[[str], Parts]) -> Typed:
    if block and takes_a_file(parts := read(block.cut_from(message))):
        return Typed(parts, (inline("", block.text),))
    return Typed(read(message))


def inline(name: str, content: str | bytes) -> Attachment:
    if isinstance(content, str):
        return Attachment(name, len(content.encode(errors="replace")), text=content)
    return Attachment(name, len(content), ref=_IN_BASE64 + base64.b64encode(content).decode())


def inline_content(attachment: Attachment) -> bytes | None:
    """None if it has to be downloaded."""
    if attachment.ref.startswith(_IN_BASE64):
        return base64.b64decode(attachment.ref.removeprefix(_IN_BASE64))
    return None if attachment.ref else attachment.text.encode(errors="replace")
