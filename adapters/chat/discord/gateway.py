"""Discord's gateway. An interaction takes the way of a webhook, and its response is posted to its callback."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from urllib.parse import quote

import msgspec

from adapters.chat.discord import Discord
from adapters.chat.discord.api import Api, Refused
from adapters.chat.discord.application import application
from adapters.chat.discord.gateway_session import BAD_TOKEN, Event, Sessions
from adapters.chat.discord.greeting import Server
from adapters.chat.discord.settings import Settings
from adapters.chat.discord.shapes import Interaction
from adapters.chat.payloads import Malformed, decode
from adapters.chat.platform import Deliver, Response, Webhook
from adapters.chat.sockets import Report, SocketPoller, answer_in
from adapters.chat.troubles import LONGEST_REST
from engine.ports.chat import Joined, Request, TryLater, Undeliverable
from engine.text.words import MINUTE

_JOINED = {"event": "joined"}
_CALLBACK_TRIES = 2

_BY_WEBHOOK = "Discord's commands come by webhook, since the application has an interactions endpoint."
_ELSEWHERE = (
    "Discord sends this bot's commands to an interactions endpoint, so none come here. If nothing uses that endpoint "
    "any more, run `duelbot setup discord --remove-webhook`. Otherwise make a second application for this machine."
)


class _OverGateway(Discord):
    def verify(self, webhook: Webhook) -> bool:
        return True

    def parse(self, webhook: Webhook) -> Request | Joined | Response:
        return decode(webhook.body, Joined) if webhook.headers == _JOINED else super().parse(webhook)


class Gateway(SocketPoller):
    """It gives way while the application has an endpoint, which is taken to be ours if we hold the public key."""

    title = "Discord"

    def __init__(self, settings: Settings, clock: Callable[[], int], tell: Callable[[str], None]) -> None:
        super().__init__(_OverGateway(settings, clock), tell)
        self._api = Api(settings, clock)
        self._sessions = Sessions(self._api, self._take)
        self._takes_webhooks = self._has_endpoint = bool(settings.public_key)
        self._asked_at = 0

    def poll(self, deliver: Deliver) -> float:
        if not self._sessions.refusal and not 0 <= self._api.clock() - self._asked_at < MINUTE:
            self._ask_for_endpoint()
        if not self._has_endpoint:
            return super().poll(deliver)
        self.can_hear = self._takes_webhooks
        return LONGEST_REST

    def listen(self) -> Iterator[Report]:
        return self._sessions.listen()

    def _ask_for_endpoint(self) -> None:
        """If Discord does not say, what it said last still holds."""
        self._asked_at = self._api.clock()
        try:
            self._has_endpoint = bool(application(self._api, timeout=5).interactions_endpoint_url)
        except (TryLater, Refused) as fault:
            if isinstance(fault, Refused) and fault.status == 401:
                self._sessions.refusal = BAD_TOKEN
                self.note(BAD_TOKEN)
            return
        if self._has_endpoint:
            self.note(_BY_WEBHOOK if self._takes_webhooks else _ELSEWHERE)

    def _take(self, event: Event) -> None:
        try:
            if event.name == "INTERACTION_CREATE":
                interaction = decode(event.data, Interaction)
                user = interaction.member.user if interaction.member else interaction.user
                self.carry_out(user.id if user else "", {}, event.data, partial(self._answer, event, interaction))
            elif event.name == "GUILD_CREATE" and (place := decode(event.data, Server).place_to_greet(event.bot)):
                self.carry_out(place.community, _JOINED, msgspec.json.encode(Joined(place)), lambda _: event.settled())
            else:
                event.settled()
        except Malformed:
            event.settled()

    def _answer(self, event: Event, interaction: Interaction, response: Response | None) -> None:
        """If Discord takes it too late or not at all, the command has counted, and only its answer is lost."""
        event.settled()
        if response is None or not (answer := answer_in(response)):
            return
        path = f"/interactions/{interaction.id}/{quote(interaction.token, safe='')}/callback"
        with suppress(Undeliverable):
            for _ in range(_CALLBACK_TRIES):
                with suppress(TryLater):
                    self._api.call("POST", path, object, answer)
                    return
