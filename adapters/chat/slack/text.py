"""Finding the command in what someone wrote, and undoing Slack's markup."""

import re

from adapters.chat.slack.settings import NAME
from engine.text.people import Person

TRIGGER = "/duel"

Parts = tuple[str | Person, ...]

_USER = re.compile(r"<@([UW][A-Z0-9]+)(?:\|([^<>]*))?>")
_TOKEN = re.compile(r"<(?P<sign>[#!]?)(?P<target>[^<>|\s]+)(?:\|(?P<label>[^<>]*))?>")
_QUOTED = re.compile(r"```.*?```|^&gt;&gt;&gt;.*|^&gt;[^\n]*", re.DOTALL | re.MULTILINE)
_CODE_STYLE = re.compile(r"^`([^`\n]+)`", re.MULTILINE)
_SLASH = rf"(?i:{TRIGGER})(?![\w-])"
_ONE_LINE = re.compile(r'(?:["“][^"“”]*["”]|[^\n])*')
"""Role-play in quotes can run over a line break."""


def slash_command(text: str) -> Parts:
    return command_parts(_without_triggers(_CODE_STYLE.sub(r"\1", text.strip()), _SLASH))


def mentioned_command(text: str, bot: str) -> Parts | None:
    """The first line that starts with a mention of the bot, unless it is quoted."""
    return _triggered(_QUOTED.sub("", text), _mention_of(bot), bot)


def direct_command(text: str, bot: str) -> Parts | None:
    """The first line with a trigger, or else the first line. A command copied from us is still in code style."""
    own = _CODE_STYLE.sub(r"\1", _QUOTED.sub("", text)).strip()
    if not own:
        return None
    triggered = _triggered(own, f"{_SLASH}|{_mention_of(bot)}", bot)
    return command_parts(_first_line(own), bot) if triggered is None else triggered


def first_mentioned(text: str) -> str:
    mention = _USER.search(text)
    return mention[1] if mention else ""


def command_parts(text: str, bot: str = "") -> Parts:
    parts: list[str | Person] = []
    position = 0
    for mention in _USER.finditer(text):
        parts.append(_as_typed(text[position : mention.start()]))
        parts.append(Person(NAME, mention[1], handle=_as_typed(mention[2] or ""), is_bot=mention[1] == bot))
        position = mention.end()
    parts.append(_as_typed(text[position:]))
    return tuple(part for part in parts if part != "")


def _mention_of(bot: str) -> str:
    return rf"<@{re.escape(bot)}(?:\|[^<>]*)?>[:,]?"


def _triggered(text: str, trigger: str, bot: str) -> Parts | None:
    found = re.search(rf"^[^\S\n]*(?:{trigger})", text, re.MULTILINE)
    if not found:
        return None
    return command_parts(_first_line(_without_triggers(text[found.end() :], f"{trigger}|{_SLASH}")), bot)


def _without_triggers(text: str, trigger: str) -> str:
    return re.sub(rf"\A(?:\s*(?:{trigger}))*", "", text).strip()


def _first_line(text: str) -> str:
    return next(_ONE_LINE.finditer(text))[0].rstrip()


def _as_typed(text: str) -> str:
    """Tokens go first and `&amp;` last, so that nothing is decoded twice."""
    return _TOKEN.sub(_shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _shown(token: re.Match[str]) -> str:
    name = token["label"] or token["target"]
    if token["sign"]:
        return ("#" if token["sign"] == "#" else "@") + name.removeprefix("@")
    return name if ":" in token["target"] else token[0]
