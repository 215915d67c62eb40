"""Discord, by its interactions. Ordinary messages never reach us, even over the gateway."""

from collections.abc import Callable

from adapters.chat.discord import incoming
from adapters.chat.discord.api import Api
from adapters.chat.discord.members import Members
from adapters.chat.discord.responding import response
from adapters.chat.discord.sending import Sender
from adapters.chat.discord.settings import NAME, Settings
from adapters.chat.downloads import Hosts, downloaded, origin_of
from adapters.chat.platform import Platform, Response, Webhook, json_response
from engine.ports.chat import Joined, Memo, MuteOutcome, Post, Request
from engine.text.messages import Message
from engine.text.people import Person

_FILE_HOSTS = r"https://(?:cdn\.discordapp\.com|media\.discordapp\.net)"


class Discord(Platform[Settings]):
    name = NAME
    settings_type = Settings

    def __init__(self, settings: Settings, clock: Callable[[], int]) -> None:
        super().__init__(settings, clock)
        self.api = Api(settings, clock)

    def verify(self, webhook: Webhook) -> bool:
        return incoming.is_authentic(webhook, self.settings.public_key)

    def parse(self, webhook: Webhook) -> Request | Joined | Response:
        return incoming.read(webhook, self.settings)

    def respond(self, request: Request, answer: Message | None, *, more_follows: bool) -> Response:
        return json_response(response(request, answer, more_follows=more_follows))

    def send(self, post: Post, memo: Memo) -> None:
        Sender(self.api).send(post, memo)

    def download(self, ref: str, most: int) -> bytes:
        """An attachment's address is signed, so it needs no token."""
        hosts: Hosts = {_FILE_HOSTS: {}, origin_of(self.settings.api_url): {}}
        return downloaded(most, lambda download: download.get(ref, hosts))

    def is_admin(self, community: str, person: Person) -> bool:
        return Members(self.api).is_admin(community, person)

    def look_up(self, community: str, person: Person) -> Person | None:
        return Members(self.api).look_up(community, person)

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        return Members(self.api).mute(community, person, until, reason)

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        return Members(self.api).unmute(community, person, until)


PLATFORM = Discord
