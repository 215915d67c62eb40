"""The way back to the sender of a request, as it is kept in `Reply.route`."""

import msgspec
from msgspec import Struct

from adapters.chat.slack.settings import NAME
from engine.text.people import Place, Reply


class Route(Struct, frozen=True, omit_defaults=True):
    user: str
    channel: str
    thread: str = ""
    response_url: str = ""
    issued_at: int = 0
    """When we were given `response_url`."""

    @classmethod
    def of(cls, reply: Reply) -> "Route":
        return msgspec.convert(reply.route, cls, strict=False)

    @property
    def reply(self) -> Reply:
        return Reply(NAME, {name: str(value) for name, value in msgspec.to_builtins(self).items()})

    @property
    def is_direct(self) -> bool:
        """With the bot, or between two people: a slash command does not say which, and neither can host a duel."""
        return self.channel.startswith("D")

    def place(self, team: str) -> Place | None:
        return None if self.is_direct else Place(NAME, team, self.channel, self.thread)
