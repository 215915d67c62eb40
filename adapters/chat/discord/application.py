"""The application that a bot token belongs to."""

from typing import Any

from msgspec import Struct

from adapters.chat.discord.api import Api
from adapters.chat.discord.shapes import Id

_OURS = "/applications/@me"


class Application(Struct):
    id: Id
    name: str
    verify_key: str
    interactions_endpoint_url: str | None = None
    """While there is one, no interaction comes by the gateway."""


def application(api: Api, **options: Any) -> Application:
    return api.call("GET", _OURS, Application, **options)


def set_endpoint(api: Api, url: str | None) -> None:
    api.call("PATCH", _OURS, Application, {"interactions_endpoint_url": url})
