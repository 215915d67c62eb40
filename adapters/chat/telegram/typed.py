"""Finding the command in a message that someone typed."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from adapters.chat.attachments import CodeBlock, code_block, inline
from adapters.chat.emphasis import plain_command, unwrapped
from adapters.chat.mentions import NAME_ENDS, Parts, handles_in, marks_as_letters, with_people
from adapters.chat.telegram.settings import NAME, USERNAME, Settings
from adapters.chat.telegram.updates import ChatMessage, Entity
from adapters.chat.text import utf16_length
from engine.ports.chat import Attachment, takes_a_file
from engine.text.people import Person

_SLASH = re.compile(r"[^\S\n]*/(?P<word>\w+)(?:@(?P<bot>\w+))?")
_CALL = re.compile(rf"[^\S\n]*@(?P<bot>{USERNAME}){NAME_ENDS}[:,]?")
_QUOTING = ("blockquote", "expandable_blockquote", "code", "pre")
_SYSTEM_HANDLES = ("botfather", "channel_bot", "groupanonymousbot", "replies", "telegram", "verificationcodes")
_PICKED = "\0"
"""Holds the place of a name that was picked from the list of members."""


class TypedCommand(Struct, frozen=True):
    parts: Parts
    is_addressed: bool
    """Whether it has `/duel` or our name, and so is surely meant for us."""
    attachments: tuple[Attachment, ...] = ()


def find_command(message: ChatMessage, settings: Settings) -> TypedCommand | None:
    text = (message.text or message.caption).replace(_PICKED, " ")
    entities = message.entities or message.caption_entities
    offset = 0
    for row in text.split("\n"):
        is_command = _opens_command(row, offset, entities, settings) if message.chat.is_group else row.strip()
        if is_command:
            return _command_at(offset, text, entities, settings)
        offset += utf16_length(row) + 1
    return None


def _command_at(offset: int, text: str, entities: Sequence[Entity], settings: Settings) -> TypedCommand | None:
    command = _read(*_without_picked_names(text, offset, entities), settings)
    block = _block_after(offset, text, entities)
    if command is None or block is None:
        return command
    earlier = [entity for entity in entities if _index(text, entity.offset) < block.start]
    without = _read(*_without_picked_names(block.cut_from(text), offset, earlier), settings)
    if without and takes_a_file(without.parts):
        return replace(without, attachments=(inline("", block.text),))
    return command


def _block_after(offset: int, text: str, entities: Sequence[Entity]) -> CodeBlock | None:
    """Most apps turn fences into a `pre` entity, and others leave them. The Monospace style makes a `code` entity."""
    for entity in entities:
        if entity.type in ("pre", "code") and entity.offset > offset:
            start, end = _index(text, entity.offset), _index(text, entity.offset + entity.length)
            if entity.type == "pre" or "\n" in text[start:end]:
                return CodeBlock(start, end, text[start:end])
    return code_block(text, _index(text, offset))


def _index(text: str, offset: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le", "ignore"))


def _opens_command(row: str, offset: int, entities: Sequence[Entity], settings: Settings) -> bool:
    """A slash command must open the message. Our name can open any line. Neither counts in a quotation."""
    plain = marks_as_letters(unwrapped(row))
    call = _CALL.match(plain)
    if call and settings.is_us(call["bot"]):
        return not _is_marked(offset + row.find("@") + 1, _QUOTING, entities)
    if offset or not _SLASH.match(plain) or _is_marked(row.find("/"), _QUOTING, entities):
        return False
    return _is_marked(0, ["bot_command"], entities) or not _SLASH.match(row)  # Telegram misses `_/duel_`


def _is_marked(offset: int, kinds: Sequence[str], entities: Sequence[Entity]) -> bool:
    return any(entity.type in kinds and 0 <= offset - entity.offset < entity.length for entity in entities)


def _without_picked_names(text: str, offset: int, entities: Sequence[Entity]) -> tuple[str, list[Person]]:
    """The text from an offset on, and the people whose names were taken out of it."""
    units = text.encode("utf-16-le")
    pieces, people = [], []
    position = 2 * offset
    for entity in sorted(entities, key=lambda entity: entity.offset):
        start = 2 * entity.offset
        if entity.user and entity.length > 0 and position <= start < len(units):
            pieces.append(units[position:start])
            people.append(entity.user.person)
            position = start + 2 * entity.length
    return _PICKED.join(piece.decode("utf-16-le", "ignore") for piece in [*pieces, units[position:]]), people


def _read(text: str, picked: Sequence[Person], settings: Settings) -> TypedCommand | None:
    is_addressed = False
    while True:
        plain = unwrapped(text)
        if slash := _SLASH.match(plain):
            if slash["bot"] and not settings.is_us(slash["bot"]):
                return None
            word = slash["word"].lower()
            is_addressed = is_addressed or word == "duel" or bool(slash["bot"])
            if word == "start":  # what follows it comes from a link, which anyone can have made
                return TypedCommand(("help",), is_addressed)
            if word != "duel":
                return TypedCommand(_parts(slash["word"] + plain[slash.end() :], picked, settings), is_addressed)
            text = plain[slash.end() :]
        elif not is_addressed and (call := _CALL.match(marks_as_letters(plain))) and settings.is_us(call["bot"]):
            text, is_addressed = plain[call.end() :], True
        else:
            return TypedCommand(_parts(text, picked, settings), is_addressed)


def _parts(command: str, picked: Sequence[Person], settings: Settings) -> Parts:
    """Telegram marks only the longer usernames, so the text is searched."""
    text = plain_command(command)
    places = [(*place.span(), person) for place, person in zip(re.finditer(_PICKED, text), picked, strict=True)]
    return with_people(text, [*places, *handles_in(text, lambda handle: _person(handle, settings))])


def _person(handle: str, settings: Settings) -> Person | None:
    if not re.fullmatch(USERNAME, handle):
        return None
    is_us = settings.is_us(handle)
    return Person(
        NAME, settings.bot_id if is_us else "", handle=handle.lower(), is_bot=is_us or handle.lower() in _SYSTEM_HANDLES
    )
