"""The `DUELBOT_BRIDGE_*` settings."""

import base64
import re

from adapters.settings import PlatformSettings

NAME = "bridge"
VERSION = 1
"""Of the contract in docs/platforms/bridge.md. Adding a field or a kind of event, block or span does not change it."""

_SECRET = re.compile(r"whsec_([A-Za-z0-9+/]{32,86})={0,2}")


class Settings(PlatformSettings, frozen=True):
    secret: str
    """One secret, or several with spaces between them while one replaces another."""
    callback_url: str

    def __post_init__(self) -> None:
        self.keys()
        self.require(NAME, "callback_url", r"https?://\S+", "an http or https URL")

    def keys(self) -> list[bytes]:
        return [_key(secret) for secret in self.secret.split() or [""]]


def _key(secret: str) -> bytes:
    found = _SECRET.fullmatch(secret)
    if not found or len(found[1]) % 4 == 1:
        raise ValueError("DUELBOT_BRIDGE_SECRET must be whsec_ followed by the base64 of 24 to 64 random bytes")
    return base64.b64decode(found[1] + "==")
