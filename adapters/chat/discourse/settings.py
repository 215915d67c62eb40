"""The forum that we serve, and the referee's account on it."""

import re
from urllib.parse import urlsplit

from adapters.chat.mentions import marks_as_letters
from adapters.settings import PlatformSettings

NAME = "discourse"

USERNAME = r"\w(?:[\w.-]{0,58}[^\W_])?"
"""The pattern of a name after `@`. It never ends in punctuation, so a full stop can follow a mention."""

SHORTEST_SECRET = 12
_ADDRESS = r"(?a)https?://[\w.-]+(:[0-9]{1,5})?(/[\w./-]*)?"


def is_username(handle: str) -> bool:
    return bool(re.fullmatch(USERNAME, marks_as_letters(handle)))


class Settings(PlatformSettings, frozen=True):
    url: str
    webhook_secret: str
    api_key: str
    username: str
    uploads_url: str = ""
    """Where the forum keeps its uploads, if that is S3 or a CDN."""

    def __post_init__(self) -> None:
        self.require(NAME, "url", _ADDRESS, "the forum's address, such as https://forum.example.com")
        self.require(NAME, "uploads_url", f"{_ADDRESS}|", "an address, such as https://cdn.example.com")
        if len(self.webhook_secret) < SHORTEST_SECRET:
            raise ValueError(f"DUELBOT_DISCOURSE_WEBHOOK_SECRET must have at least {SHORTEST_SECRET} characters")
        self.require(NAME, "api_key", r"[!-~]+", "the key alone, with no spaces or line breaks")
        self.require(NAME, "username", f"(?a){USERNAME}", "the referee's username, in ASCII and without the @")

    @property
    def community(self) -> str:
        return urlsplit(self.url).hostname or ""

    def is_referee(self, username: str) -> bool:
        return username.lower() == self.username.lower()
