"""Finding the command in a message. It is read from `body`, which is as it was typed, and only pills from the HTML."""

import html
import re
from itertools import islice
from urllib.parse import unquote

from adapters.chat.attachments import Typed, code_block, with_block
from adapters.chat.emphasis import command_in, opens_with
from adapters.chat.matrix.events import Content
from adapters.chat.matrix.rooms import person_of
from adapters.chat.matrix.settings import USER_ID, Settings
from adapters.chat.mentions import NAME_ENDS, Parts, marks_as_letters, with_people

MOST_PILLS = 20

_USER = re.compile(rf"(?<![\w@/]){USER_ID}{NAME_ENDS}")
_PROFILE = r"https://matrix\.to/#/(?P<user>(?:@|%40)[^\s\"'()<>?]{1,300}+)(?:\?[^\s\"'()<>]{0,300}+)?"
_PILL = re.compile(rf"<a\s[^<>]{{0,100}}?href=[\"']{_PROFILE}[\"'][^<>]{{0,100}}>(?P<label>[^<]{{1,300}}+)</a>")
_MARKDOWN_PILL = re.compile(rf"\[[^\[\]\n]{{1,300}}+\]\({_PROFILE}\)")
_TAG = re.compile("<[^<>]*+>")
_QUOTED_ORIGINAL = re.compile(r"\A> (?:\* )?<@.*(?:\n>.*)*+\n*")


def find_command(content: Content, settings: Settings, *, private: bool) -> Typed | None:
    """In a private room, any text is one."""
    trigger = re.compile(rf"(?:(?:[!/]duel\b|{re.escape(settings.user)}{NAME_ENDS})[\s:,]*)+", re.IGNORECASE)
    text = _with_user_ids(content).lstrip()
    if not (text if private else opens_with(trigger, text)):
        return None
    return with_block(text, code_block(text), lambda typed: _parts(command_in(typed, trigger), settings))


def _parts(command: str, settings: Settings) -> Parts:
    found = _USER.finditer(marks_as_letters(command))
    return with_people(command, [(*each.span(), person_of(settings.user, each[0])) for each in found])


def _with_user_ids(content: Content) -> str:
    """What the sender wrote, with a user id in place of each pill."""
    if content.msgtype == "m.file" and content.filename in (None, content.body):  # it has no caption
        return ""
    is_reply = content.relation is not None and content.relation.in_reply_to is not None
    text = _QUOTED_ORIGINAL.sub("", content.body) if is_reply else content.body
    text = _MARKDOWN_PILL.sub(lambda pill: unquote(pill["user"]), text)
    formatted = (content.formatted_body or "").rpartition("</mx-reply>")[2]
    places = {place: pill for pill in islice(_PILL.finditer(formatted), MOST_PILLS) if (place := _place_of(pill, text))}
    end_of_text = len(text)
    for start, end in sorted(places, reverse=True):
        if end <= end_of_text:
            text, end_of_text = text[:start] + unquote(places[start, end]["user"]) + text[end:], start
    return text


def _place_of(pill: re.Match[str], text: str) -> tuple[int, int] | None:
    """Most clients leave only a display name in `body`. It can be any word, so its earlier uses are counted off."""
    label = html.unescape(pill["label"]).strip().removeprefix("@")
    if not label or unquote(pill["user"]) in text:
        return None
    name = re.compile(rf"(?<![^\W_])@?{re.escape(label)}(?![^\W_])")
    earlier = len(name.findall(html.unescape(_TAG.sub(" ", pill.string[: pill.start()]))))
    found = next(islice(name.finditer(text), earlier, None), None)
    return found.span() if found else None
