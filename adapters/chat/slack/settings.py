"""What the operator copies from the Slack app's pages."""

from adapters.settings import PlatformSettings

NAME = "slack"
BOT_NAME = "duelbot"


class Settings(PlatformSettings, frozen=True):
    signing_secret: str
    bot_token: str
    api_url: str = "https://slack.com/api"

    def __post_init__(self) -> None:
        for secret in ("signing_secret", "bot_token"):
            self.require(NAME, secret, r"[!-~]+", "the value that Slack shows, with no spaces")
        self.require(NAME, "api_url", r"https?://[^\s/?#]+(/[^\s?#]*)?", "an http or https address, with no query")
