"""The `DUELBOT_DISCORD_*` settings."""

import re

from msgspec import Struct

NAME = "discord"


class Settings(Struct, frozen=True):
    public_key: str
    bot_token: str
    application_id: str
    api_url: str = "https://discord.com/api/v10"

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9a-fA-F]{64}", self.public_key):
            raise ValueError("DUELBOT_DISCORD_PUBLIC_KEY must be the 64 hex digits on the General Information page")
        if not re.fullmatch(r"[!-~]+", self.bot_token):
            raise ValueError("DUELBOT_DISCORD_BOT_TOKEN must be the token alone, with no spaces and no word before it")
        if not re.fullmatch(r"[0-9]+", self.application_id):
            raise ValueError("DUELBOT_DISCORD_APPLICATION_ID must be the number on the General Information page")
        if not re.fullmatch(r"https?://\S+", self.api_url):
            raise ValueError("DUELBOT_DISCORD_API_URL must be an http or https URL")
