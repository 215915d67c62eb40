"""The Discord stand-in, with its gateway."""

import json
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.support.discord import APPLICATION, BOT_PERMISSIONS, BOT_TOKEN, CHANNEL, GUILD, DiscordStandIn
from tests.support.socket_server import WithSocket

BOT_ROLE = "900000000000000009"
_GUILDS, _PRIVILEGED = 1, 1 << 1 | 1 << 8 | 1 << 15


@dataclass
class Session:
    id: str
    events: list = field(default_factory=list)


def guild(**changes):
    return {
        "id": GUILD,
        "system_channel_id": CHANNEL,
        "channels": [{"id": CHANNEL, "type": 0, "position": 0, "permission_overwrites": []}],
        "roles": [{"id": GUILD, "permissions": "0"}, {"id": BOT_ROLE, "permissions": str(BOT_PERMISSIONS)}],
        "members": [{"user": {"id": APPLICATION, "bot": True}, "roles": [BOT_ROLE]}],
    } | changes


class DiscordGatewayStandIn(WithSocket, DiscordStandIn):
    """What is dispatched while no connection is open waits in the session, for a resume."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.guilds = [guild()]
        self.heartbeat_interval = 41_250
        self.acknowledges_heartbeats = True
        self.identifies_left = 1000
        self.session = None
        self.received = []
        """Each frame from the bot, with the `path` of its connection."""
        self._identified_at = 0
        self._pushed = {}
        self._called_back = set()

    def environment(self):
        return {"DUELBOT_DISCORD_BOT_TOKEN": BOT_TOKEN, "DUELBOT_DISCORD_API_URL": self.url}

    def push(self, delivery):
        assert not self.endpoint, "an application with an endpoint gets no interactions by the gateway"
        interaction = json.loads(delivery.body)
        self._pushed[interaction["id"], interaction["token"]] = delivery
        return self.dispatch("INTERACTION_CREATE", interaction)

    def is_answered(self, delivery):
        return delivery.body in self._called_back

    def dispatch(self, name, data):
        """Returns its sequence number."""
        with self._lock:
            self.session.events.append({"op": 0, "t": name, "s": len(self.session.events) + 1, "d": data})
            self.signal(**self.session.events[-1])
            return len(self.session.events)

    def signal(self, **frame):
        for connection in self.connections[-1:]:
            self.send(connection, **frame)

    def sent(self, op):
        return [frame for frame in self.received if frame["op"] == op]

    def serve(self, call):
        if call.path == "/gateway/bot" and call.headers.get("authorization") == f"Bot {BOT_TOKEN}":
            limit = {"total": 1000, "remaining": self.identifies_left, "reset_after": 90_000, "max_concurrency": 1}
            return 200, {}, {"url": self.socket_url, "shards": 1, "session_start_limit": limit}
        if not (callback := re.fullmatch(r"/interactions/(\d+)/([^/]+)/callback", call.path)):
            return super().serve(call)
        delivery = self._pushed[callback.groups()]
        if self.is_answered(delivery):
            self.rejected.append("an interaction was acknowledged twice")
            return 400, {}, {"code": 40060}
        self.answered(delivery, 200, call.body)
        self._called_back.add(delivery.body)
        return 204, {}, b""

    def greet(self, connection):
        if dict(parse_qsl(urlsplit(connection.request.path).query)) != {"v": "10", "encoding": "json"}:
            self.rejected.append("the gateway's URL lacks its version or encoding")
        self.send(connection, op=10, d={"heartbeat_interval": self.heartbeat_interval}, s=None, t=None)

    def receive(self, connection, frame):
        self.received.append(frame | {"path": urlsplit(connection.request.path).path})
        if frame["op"] == 1:
            if self.acknowledges_heartbeats:
                self.send(connection, op=11)
        elif frame["d"]["token"] != BOT_TOKEN:
            connection.close(4004)
        else:
            {2: self._identify, 6: self._resume}[frame["op"]](connection, frame["d"])

    def ended(self, connection):
        goodbye = connection.protocol.close_rcvd
        if goodbye and goodbye.code in (1000, 1001) and connection.protocol.close_rcvd_then_sent:
            self.session = None

    def _identify(self, connection, given):
        self.identifies_left -= 1
        if self.identifies_left <= 0 or self.clock() - self._identified_at < 5:
            self.rejected.append("it identified too often")
        if given["intents"] & _PRIVILEGED or set(given["properties"]) != {"os", "browser", "device"}:
            self.rejected.append("it identified badly")
        self._identified_at, self.session = self.clock(), Session(self._snowflake())
        self.connections.append(connection)
        ready = {"v": 10, "user": {"id": APPLICATION}, "guilds": [{"id": GUILD, "unavailable": True}]}
        self.dispatch("READY", ready | {"session_id": self.session.id, "resume_gateway_url": self.resume_url})
        for each in self.guilds if given["intents"] & _GUILDS else ():
            self.dispatch("GUILD_CREATE", each)

    @property
    def resume_url(self):
        return f"{self.socket_url}/resume"

    def _resume(self, connection, given):
        if self.session is None or given["session_id"] != self.session.id:
            return self.send(connection, op=9, d=False)
        if given["seq"] > len(self.session.events):
            return connection.close(4007)
        for event in self.session.events[given["seq"] :]:
            if event["t"] != "RESUMED":
                self.send(connection, **event)
        self.connections.append(connection)
        return self.dispatch("RESUMED", {})
