"""Deployments whose Discord and Slack come over sockets, with no webhook settings."""

from tests.support.deployment import Served, eventually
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
