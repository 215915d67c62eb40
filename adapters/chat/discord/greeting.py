"""Where the bot says hello in a server, from what the gateway tells of it."""

from msgspec import Struct

from adapters.chat.discord.permissions import ADMINISTRATOR, can_post
from adapters.chat.discord.settings import NAME
from adapters.chat.discord.shapes import Id, Member, Permissions, Role
from engine.text.people import Place

_TEXT = 0


class _Overwrite(Struct):
    id: Id
    """A role's or a member's."""
    allow: Permissions = "0"
    deny: Permissions = "0"


class _Channel(Struct):
    id: Id
    type: int
    position: int = 0
    permission_overwrites: list[_Overwrite] = []


class Server(Struct):
    """During an outage at Discord, it has only its id."""

    id: Id
    system_channel_id: Id | None = None
    channels: list[_Channel] = []
    roles: list[Role] = []
    members: list[Member] = []

    def place_to_greet(self, bot: str) -> Place | None:
        """The system channel, or else the first text channel, among those where the bot can post."""
        roles = {role for member in self.members if member.user and member.user.id == bot for role in member.roles}
        channels = sorted(self.channels, key=lambda each: (each.id != self.system_channel_id, each.position))
        for channel in channels:
            if channel.type == _TEXT and can_post(self._permissions(channel, bot, roles), in_thread=False):
                return Place(NAME, self.id, channel.id)
        return None

    def _permissions(self, channel: _Channel, bot: str, roles: set[str]) -> int:
        """The role that everyone has shares the server's id. Its overwrite comes first, and the member's own last."""
        held = 0
        for role in self.roles:
            if role.id == self.id or role.id in roles:
                held |= int(role.permissions)
        if held & ADMINISTRATOR:
            return held
        for holders in ({self.id}, roles, {bot}):
            overwrites = [each for each in channel.permission_overwrites if each.id in holders]
            for overwrite in overwrites:
                held &= ~int(overwrite.deny)
            for overwrite in overwrites:
                held |= int(overwrite.allow)
        return held
