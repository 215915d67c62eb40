"""What the adapters and the handlers share about settings."""

import re

from msgspec import Struct

PREFIX = "DUELBOT_"
STORE, PUBLIC_URL, SECRETS_PATH = (PREFIX + name for name in ("STORE", "PUBLIC_URL", "SECRETS_PATH"))


class BadSetting(Exception):
    """Names the setting and what is wrong with it, and never shows its value."""


class PlatformSettings(Struct, frozen=True):
    def require(self, platform: str, field: str, pattern: str, wanted: str) -> None:
        if not re.fullmatch(pattern, getattr(self, field)):
            raise ValueError(f"{PREFIX}{platform.upper()}_{field.upper()} must be {wanted}")
