"""What the operator copies from the Slack app's pages."""

import re

from msgspec import Struct

NAME = "slack"


class Settings(Struct, frozen=True):
    signing_secret: str
    bot_token: str
    api_url: str = "https://slack.com/api"

    def __post_init__(self) -> None:
        for name, secret in (("SIGNING_SECRET", self.signing_secret), ("BOT_TOKEN", self.bot_token)):
            if not re.fullmatch(r"[!-~]+", secret):
                raise ValueError(f"DUELBOT_SLACK_{name} must be the value that Slack shows, with no spaces")
        if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", self.api_url):
            raise ValueError("DUELBOT_SLACK_API_URL must be an http or https address, with no query")
