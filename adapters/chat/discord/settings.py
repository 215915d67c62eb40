"""The `DUELBOT_DISCORD_*` settings."""

import re

from adapters.settings import PlatformSettings

NAME = "discord"


class Settings(PlatformSettings, frozen=True):
    bot_token: str
    application_id: str
    public_key: str = ""
    """The gateway needs none. Without one, every webhook is refused."""
    mod_roles: str = ""
    """Role ids, with commas between. Whoever has one is a mod."""
    api_url: str = "https://discord.com/api/v10"

    def __post_init__(self) -> None:
        self.require(NAME, "public_key", r"([0-9a-fA-F]{64})?", "the 64 hex digits on the General Information page")
        self.require(NAME, "bot_token", r"[!-~]+", "the token alone, with no spaces and no word before it")
        self.require(NAME, "application_id", r"[0-9]+", "the number on the General Information page")
        if not all(re.fullmatch(r"[0-9]{1,20}", role) for role in self.mod_role_ids):
            raise ValueError("DUELBOT_DISCORD_MOD_ROLES must be role ids with commas between, and not the roles' names")
        self.require(NAME, "api_url", r"https?://\S+", "an http or https URL")

    @property
    def mod_role_ids(self) -> frozenset[str]:
        return frozenset(self.mod_roles.replace(",", " ").split())
