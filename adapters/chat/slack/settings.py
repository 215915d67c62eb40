"""What the operator copies from the Slack app's pages."""

from adapters.settings import PlatformSettings

NAME = "slack"
BOT_NAME = "duelbot"


class Settings(PlatformSettings, frozen=True, kw_only=True):
    bot_token: str
    signing_secret: str = ""
    """Without one, every webhook is refused."""
    app_token: str = ""
    """For Socket Mode."""
    api_url: str = "https://slack.com/api"

    def __post_init__(self) -> None:
        if not (self.signing_secret or self.app_token):
            raise ValueError("DUELBOT_SLACK_SIGNING_SECRET is not set. For Socket Mode, set DUELBOT_SLACK_APP_TOKEN.")
        self.require(NAME, "bot_token", r"[!-~]+", "the value that Slack shows, with no spaces")
        self.require(NAME, "signing_secret", r"[!-~]*", "the value that Slack shows, with no spaces")
        self.require(NAME, "app_token", r"(xapp-[!-~]+)?", "the app-level token, which starts with xapp-")
        self.require(NAME, "api_url", r"https?://[^\s/?#]+(/[^\s?#]*)?", "an http or https address, with no query")
