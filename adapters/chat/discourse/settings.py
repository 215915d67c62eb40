"""The forum that we serve, and the referee's account on it."""

import re
from urllib.parse import urlsplit

from msgspec import Struct

NAME = "discourse"

USERNAME = r"\w(?:[\w.-]{0,58}[^\W_])?"
"""The pattern of a name after `@`. It never ends in punctuation, so a full stop can follow a mention."""

SHORTEST_SECRET = 12


class Settings(Struct, frozen=True):
    url: str
    webhook_secret: str
    api_key: str
    username: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"https?://[\w.-]+(:[0-9]{1,5})?(/[\w./-]*)?", self.url, re.ASCII):
            raise ValueError("DUELBOT_DISCOURSE_URL must be the forum's address, such as https://forum.example.com")
        if len(self.webhook_secret) < SHORTEST_SECRET:
            raise ValueError(f"DUELBOT_DISCOURSE_WEBHOOK_SECRET must have at least {SHORTEST_SECRET} characters")
        if not re.fullmatch(r"[!-~]+", self.api_key):
            raise ValueError("DUELBOT_DISCOURSE_API_KEY must be the key alone, with no spaces or line breaks")
        if not re.fullmatch(USERNAME, self.username, re.ASCII):
            raise ValueError("DUELBOT_DISCOURSE_USERNAME must be the referee's username, in ASCII and without the @")

    @property
    def community(self) -> str:
        return urlsplit(self.url).hostname or ""

    def is_referee(self, username: str) -> bool:
        return username.lower() == self.username.lower()
