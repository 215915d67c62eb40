"""The registry of platforms. Each is a folder here whose `PLATFORM` is a subclass of `platform.Platform`."""

from importlib import import_module
from typing import Any, cast

from adapters.chat.platform import Platform

PLATFORMS = ("slack", "telegram", "discourse", "discord", "bridge", "matrix")


def platform_named(name: str) -> type[Platform[Any]]:
    """Imports the platform on first use, so that one that is not configured costs nothing."""
    return cast("type[Platform[Any]]", import_module(f"{__name__}.{name}").PLATFORM)
