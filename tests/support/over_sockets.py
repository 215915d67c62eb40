"""Deployments whose Discord and Slack come over sockets, with no webhook settings."""

from threading import Thread
from unittest import mock

from adapters.chat.slack import socket_mode
from handlers import polling
from handlers.cli.setup_settings import installer_of
from tests.support.deployment import OnOneMachine, Served, eventually
from tests.support.discord import APPLICATION
from tests.support.discord_gateway import DiscordGatewayStandIn
from tests.support.slack_socket import SlackSocketStandIn

SOCKET_STAND_INS = {"discord": DiscordGatewayStandIn, "slack": SlackSocketStandIn}


class OverSockets:
    """A mixin for a `Deployment`."""

    def stand_in_for(self, name):
        return SOCKET_STAND_INS[name](self.clock)

    def post(self, delivery):
        """The stand-in takes the answer from the socket or the callback, so there is no body left to show."""
        stand_in = self[delivery.platform].stand_in
        eventually(lambda: stand_in.connections)
        stand_in.push(delivery)
        eventually(lambda: stand_in.is_answered(delivery))
        return 200, b""


class ServedOverSockets(OverSockets, Served):
    pass


class Listening(OverSockets, OnOneMachine):
    """One platform's socket in front of the real service. Each `poll` waits for the socket's next report."""

    def __init__(self, platform, **settings):
        super().__init__(
            platform, **({"DISCORD_APPLICATION_ID": APPLICATION} if platform == "discord" else {}) | settings
        )
        self.told = []

    def _start(self):
        super()._start()
        ((name, self.venue),) = self._venues.items()
        self.stand_in = self.venue.stand_in
        self.stand_in.guilds, self.stand_in.heartbeat_interval = [], 10**10  # no report comes unless a test causes it
        self._stack.enter_context(mock.patch.object(socket_mode, "PING_EVERY", 600))
        self.poller = installer_of(name)(self.service.platforms[name].settings, "", self.clock).start(self.told.append)

    def poll(self):
        rests = []
        Thread(target=lambda: rests.append(polling.poll(self.referee, self.poller)), daemon=True).start()
        (self.rest,) = eventually(lambda: rests)
        return self.poller.can_hear

    def poll_until(self, *, can_hear):
        eventually(lambda: self.poll() == can_hear)

    def news(self):
        self.settle()
        return self.venue.news()
