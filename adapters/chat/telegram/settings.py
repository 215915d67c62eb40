"""What connects duelbot to one Telegram bot."""

import re

from msgspec import Struct

NAME = "telegram"
USERNAME = "[A-Za-z0-9_]{1,32}"


class Settings(Struct, frozen=True):
    bot_token: str
    bot_username: str
    webhook_secret: str = ""
    """Polling needs none. Without one, every webhook is refused."""
    api_url: str = "https://api.telegram.org"

    def __post_init__(self) -> None:
        for setting, value, pattern, wanted in (
            ("BOT_TOKEN", self.bot_token, "[0-9]+:[A-Za-z0-9_-]+", "the token from BotFather, like 123456:ABC-def"),
            ("BOT_USERNAME", self.bot_username, f"@?{USERNAME}", "the bot's username, like my_duel_bot"),
            ("WEBHOOK_SECRET", self.webhook_secret, "[A-Za-z0-9_-]{0,256}", "at most 256 letters, digits, _ or -"),
            ("API_URL", self.api_url, r"https?://[^\s/]\S*", "an http:// or https:// address"),
        ):
            if not re.fullmatch(pattern, value):
                raise ValueError(f"DUELBOT_TELEGRAM_{setting} must be {wanted}")

    @property
    def bot_id(self) -> str:
        return self.bot_token.partition(":")[0]

    @property
    def handle(self) -> str:
        return self.bot_username.removeprefix("@")

    def is_us(self, handle: str) -> bool:
        return handle.lower() == self.handle.lower()
