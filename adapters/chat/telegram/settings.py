"""What connects duelbot to one Telegram bot."""

from adapters.settings import PlatformSettings

NAME = "telegram"
USERNAME = "[A-Za-z0-9_]{1,32}"


class Settings(PlatformSettings, frozen=True):
    bot_token: str
    bot_username: str
    webhook_secret: str = ""
    """Polling needs none. Without one, every webhook is refused."""
    api_url: str = "https://api.telegram.org"

    def __post_init__(self) -> None:
        self.require(NAME, "bot_token", "[0-9]+:[A-Za-z0-9_-]+", "the token from BotFather, like 123456:ABC-def")
        self.require(NAME, "bot_username", f"@?{USERNAME}", "the bot's username, like my_duel_bot")
        self.require(NAME, "webhook_secret", "[A-Za-z0-9_-]{0,256}", "at most 256 letters, digits, _ or -")
        self.require(NAME, "api_url", r"https?://[^\s/]\S*", "an http:// or https:// address")

    @property
    def bot_id(self) -> str:
        return self.bot_token.partition(":")[0]

    @property
    def handle(self) -> str:
        return self.bot_username.removeprefix("@")

    def is_us(self, handle: str) -> bool:
        return handle.lower() == self.handle.lower()
