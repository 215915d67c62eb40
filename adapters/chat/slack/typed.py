"""Finding the command in what someone wrote, and undoing Slack's markup."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from adapters.chat.attachments import Typed, code_block, with_block
from adapters.chat.emphasis import command_in, opens_with
from adapters.chat.mentions import Parts, with_people
from adapters.chat.slack.settings import BOT_NAME, NAME
from engine.text.people import Person

TRIGGER = "/duel"
SYSTEM_USERS = ("USLACKBOT", "USLACK")
"""Slack does not flag its own accounts as bots."""

_USER = re.compile(r"<@([UW][A-Z0-9]+)(?:\|([^<>]*))?>")
_TOKEN = re.compile(r"<(?P<sign>[#!]?)(?P<target>[^<>|\s]+)(?:\|(?P<label>[^<>]*))?>")
_QUOTED = r"(?ms:```.*?```|^&gt;&gt;&gt;.*|^&gt;[^\n]*)"
_OWN_LINE = re.compile(rf"{_QUOTED}|(?P<own>\S(?:(?!```).)*)(?:{_QUOTED}|.)*")
_FENCE_AFTER_COMMAND = re.compile(r'\A([^\n"“*`]+) (?=```)')
_SLASH = rf"(?i:{TRIGGER})(?![\w-])"
_CODE_STYLE = re.compile(rf"\A((?:(?:{_SLASH}|<@[^<>]*>[:,]?)\s*+)*+)`([^`\n]+)`")


def slash_command(text: str) -> Typed:
    trigger = re.compile(rf"(?:{_SLASH}\s*)+")
    return _typed(text, 0, "", lambda kept: command_in(_out_of_code_style(kept.strip()), trigger))


def mentioned_command(text: str, bot: str) -> Typed | None:
    """From the first line that starts with a mention of the bot, unless it is quoted."""
    trigger = re.compile(_mention_of(bot))
    start = next((line.start() for line in _own_lines(text) if opens_with(trigger, line["own"])), None)
    return None if start is None else _typed(text, start, bot, lambda kept: command_in(kept, _triggers(bot), start))


def direct_command(text: str, bot: str) -> Typed | None:
    """From the first line with a trigger, or else the first line."""
    triggers, lines = _triggers(bot), _own_lines(text)
    if not lines:
        return None
    start = next((line for line in lines if opens_with(triggers, _out_of_code_style(line["own"]))), lines[0]).start()
    return _typed(
        text, start, bot, lambda kept: command_in(kept[:start] + _out_of_code_style(kept[start:]), triggers, start)
    )


def first_mentioned(text: str) -> str:
    mention = _USER.search(text)
    return mention[1] if mention else ""


def _own_lines(text: str) -> list[re.Match[str]]:
    return [line for line in _OWN_LINE.finditer(text) if line["own"]]


def _out_of_code_style(text: str) -> str:
    """A command copied from us is still in code style."""
    return _CODE_STYLE.sub(r"\1\2", text)


def _mention_of(bot: str) -> str:
    return rf"<@{re.escape(bot)}(?:\|[^<>]*)?>[:,]?"


def _triggers(bot: str) -> re.Pattern[str]:
    """A trigger that is alone on its line takes the author's next line as its command."""
    return re.compile(rf"(?:(?:{_SLASH}|{_mention_of(bot)})(?:{_QUOTED}|\s)*+)+")


def _typed(text: str, start: int, bot: str, command_of: Callable[[str], str]) -> Typed:
    """Slack makes links, mentions and entities even inside a code block."""
    if block := code_block(text, start):
        block = replace(block, text=_as_typed(_USER.sub(lambda user: f"@{user[2] or user[1]}", block.text)))
    return with_block(text, block, lambda kept: _parts(command_of(kept), bot))


def _parts(command: str, bot: str) -> Parts:
    text = _FENCE_AFTER_COMMAND.sub("\\1\n", command)  # Slack shows a fence on a line of its own
    parts = with_people(text, ((*mention.span(), _person(mention, bot)) for mention in _USER.finditer(text)))
    return tuple(_as_typed(part) if isinstance(part, str) else part for part in parts)


def _person(mention: re.Match[str], bot: str) -> Person:
    """A slash command does not say which id is the bot's, but it does give each mention's username."""
    handle = _as_typed(mention[2] or "")
    is_us = mention[1] == bot if bot else handle == BOT_NAME
    return Person(NAME, mention[1], handle=handle, is_bot=is_us or mention[1] in SYSTEM_USERS)


def _as_typed(text: str) -> str:
    """Tokens go first and `&amp;` last, so that nothing is decoded twice."""
    return _TOKEN.sub(_shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _shown(token: re.Match[str]) -> str:
    name = token["label"] or token["target"]
    if token["sign"]:
        return ("#" if token["sign"] == "#" else "@") + name.removeprefix("@")
    return name if ":" in token["target"] else token[0]
