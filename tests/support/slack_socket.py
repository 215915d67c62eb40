"""The Slack stand-in, with Socket Mode on."""

import json
from urllib.parse import parse_qsl

from tests.support.slack import BOT_TOKEN, SlackStandIn
from tests.support.socket_server import WithSocket

APP_TOKEN = "xapp-stand-in"


class SlackSocketStandIn(WithSocket, SlackStandIn):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.socket_mode = True
        self.acknowledged = []
        """The `Delivery` behind each acknowledgement."""
        self._tickets = set()
        self._envelopes = {}

    def environment(self):
        webhooks = super().environment()
        del webhooks["DUELBOT_SLACK_SIGNING_SECRET"]
        return webhooks | {"DUELBOT_SLACK_APP_TOKEN": APP_TOKEN}

    def push(self, delivery, connection=None):
        """Pushing it again is a redelivery, in a new envelope."""
        if delivery.body.startswith(b"{"):
            kind, payload = "events_api", json.loads(delivery.body)
        elif "payload" in (form := dict(parse_qsl(delivery.body.decode(), keep_blank_values=True))):
            kind, payload = "interactive", json.loads(form["payload"])
        else:
            kind, payload = "slash_commands", form
        with self._lock:
            envelope, accepts = f"envelope-{next(self._ids)}", kind != "events_api"
            tries = sum(earlier is delivery for earlier, _ in self._envelopes.values())
            self._envelopes[envelope] = delivery, accepts
            frame = {"payload": payload, "accepts_response_payload": accepts, "retry_attempt": tries}
            self.send(connection or self.connections[-1], type=kind, envelope_id=envelope, **frame)

    def is_answered(self, delivery):
        return delivery in self.acknowledged

    def disconnect(self, reason):
        """The connection stays open, as it does for some seconds at Slack. Returns it."""
        connection = self.connections[-1]
        self.send(connection, type="disconnect", reason=reason, debug_info={"host": "wss-1"})
        return connection

    def serve(self, call):
        if call.path != "/api/apps.connections.open":
            return super().serve(call)
        token = call.headers.get("authorization", "").removeprefix("Bearer ")
        if token != APP_TOKEN:
            return 200, {}, {"ok": False, "error": "not_allowed_token_type" if token == BOT_TOKEN else "invalid_auth"}
        path = f"/link/?ticket={next(self._ids)}"
        self._tickets.add(path)
        return 200, {}, {"ok": True, "url": self.socket_url + path}

    def greet(self, connection):
        with self._lock:
            if connection.request.path not in self._tickets:
                self.rejected.append("a socket's URL was made up, or used twice")
            self._tickets.discard(connection.request.path)
            if not self.socket_mode:
                return self.send(connection, type="disconnect", reason="link_disabled")
            self.send(connection, type="hello", num_connections=len(self.connections) + 1)
            return self.connections.append(connection)

    def receive(self, _connection, frame):
        delivery, accepts = self._envelopes[frame["envelope_id"]]
        if "payload" in frame and not accepts:
            self.rejected.append("that envelope takes no payload")
        self.answered(delivery, 200, json.dumps(frame["payload"]).encode() if "payload" in frame else b"")
        self.acknowledged.append(delivery)
