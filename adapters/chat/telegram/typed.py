"""Finding the command in a message that someone typed."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from adapters.chat.telegram.settings import NAME, USERNAME, Settings
from adapters.chat.telegram.updates import ChatMessage, Entity
from adapters.chat.text import utf16_length
from engine.text.people import Person

Part = str | Person

_SLASH = re.compile(rf"\s*/(?P<word>\w+)(?:@(?P<bot>{USERNAME}))?")
_CALL = re.compile(rf"\s*@(?P<bot>{USERNAME})\b[:,]?")
_HANDLE = re.compile(rf"(?<![\w@/])@({USERNAME})\b")
_QUOTING = ("blockquote", "expandable_blockquote", "code", "pre")


class TypedCommand(Struct, frozen=True):
    parts: tuple[Part, ...]
    is_addressed: bool
    """Whether it has `/duel` or our name, and so is surely meant for us."""


def find_command(message: ChatMessage, settings: Settings) -> TypedCommand | None:
    text, entities = message.text or message.caption, message.entities or message.caption_entities
    offset = 0
    for row in text.split("\n"):
        is_command = _opens_command(row, offset, entities, settings) if message.chat.is_group else row.strip()
        if is_command:
            return _without_triggers(list(_with_picked_people(row, offset, entities)), settings)
        offset += utf16_length(row) + 1
    return None


def _opens_command(row: str, offset: int, entities: Sequence[Entity], settings: Settings) -> bool:
    """A slash command must open the message. Our name can open any line. Neither counts in a quotation."""
    call = _CALL.match(row)
    if call and settings.is_us(call["bot"]):
        return not _is_marked(offset + call.start("bot"), _QUOTING, entities)
    return offset == 0 and _is_marked(0, ["bot_command"], entities) and not _is_marked(0, _QUOTING, entities)


def _is_marked(offset: int, kinds: Sequence[str], entities: Sequence[Entity]) -> bool:
    return any(entity.type in kinds and 0 <= offset - entity.offset < entity.length for entity in entities)


def _with_picked_people(row: str, offset: int, entities: Sequence[Entity]) -> Iterator[Part]:
    """The row, with a person for each name that was picked from the list of members. It starts and ends with text."""
    units = row.encode("utf-16-le")
    position = 0
    for entity in sorted(entities, key=lambda entity: entity.offset):
        start = 2 * (entity.offset - offset)
        if entity.user and entity.length > 0 and position <= start < len(units):
            yield units[position:start].decode("utf-16-le", "ignore")
            yield entity.user.person
            position = start + 2 * entity.length
    yield units[position:].decode("utf-16-le", "ignore")


def _without_triggers(parts: Sequence[Part], settings: Settings) -> TypedCommand | None:
    text, is_addressed = str(parts[0]), False
    position = 0
    while True:
        if slash := _SLASH.match(text, position):
            if slash["bot"] and not settings.is_us(slash["bot"]):
                return None
            word = slash["word"].lower()
            is_addressed = is_addressed or word == "duel" or bool(slash["bot"])
            if word == "start":  # what follows it comes from a link, which anyone can have made
                return TypedCommand(("help",), is_addressed)
            if word != "duel":
                return TypedCommand(_finished([slash["word"] + text[slash.end() :], *parts[1:]]), is_addressed)
            position = slash.end()
        elif (call := _CALL.match(text, position)) and settings.is_us(call["bot"]) and not is_addressed:
            position, is_addressed = call.end(), True
        else:
            return TypedCommand(_finished([text[position:], *parts[1:]]), is_addressed)


def _finished(parts: list[Part]) -> tuple[Part, ...]:
    """Trimmed, with a person for each `@username`. Telegram marks only the longer ones, so the text is searched."""
    parts[0] = str(parts[0]).lstrip()
    parts[-1] = str(parts[-1]).rstrip()
    return tuple(piece for part in parts for piece in _with_handles(part) if piece != "")


def _with_handles(part: Part) -> list[Part]:
    if isinstance(part, Person):
        return [part]
    pieces = _HANDLE.split(part)
    return [Person(NAME, handle=piece.lower()) if index % 2 else piece for index, piece in enumerate(pieces)]
