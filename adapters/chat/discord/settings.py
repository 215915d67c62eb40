"""The `DUELBOT_DISCORD_*` settings."""

import re

from msgspec import Struct

NAME = "discord"


class Settings(Struct, frozen=True):
    public_key: str
    bot_token: str
    application_id: str
    mod_roles: str = ""
    """Role ids, with commas between. Whoever has one is a mod."""
    api_url: str = "https://discord.com/api/v10"

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9a-fA-F]{64}", self.public_key):
            raise ValueError("DUELBOT_DISCORD_PUBLIC_KEY must be the 64 hex digits on the General Information page")
        if not re.fullmatch(r"[!-~]+", self.bot_token):
            raise ValueError("DUELBOT_DISCORD_BOT_TOKEN must be the token alone, with no spaces and no word before it")
        if not re.fullmatch(r"[0-9]+", self.application_id):
            raise ValueError("DUELBOT_DISCORD_APPLICATION_ID must be the number on the General Information page")
        if not all(re.fullmatch(r"[0-9]{1,20}", role) for role in self.mod_role_ids):
            raise ValueError("DUELBOT_DISCORD_MOD_ROLES must be role ids with commas between, and not the roles' names")
        if not re.fullmatch(r"https?://\S+", self.api_url):
            raise ValueError("DUELBOT_DISCORD_API_URL must be an http or https URL")

    @property
    def mod_role_ids(self) -> frozenset[str]:
        return frozenset(self.mod_roles.replace(",", " ").split())
