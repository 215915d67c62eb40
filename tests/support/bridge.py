"""A stand-in for a forum with buttons and mutes. The example client does its signing and drops its duplicates."""

import base64
import itertools
import json

from examples import bridge_client
from tests.support.stand_in import Delivery, Seen, StandIn

SECRET = "whsec_" + base64.b64encode(b"duel-test-secret-24bytes").decode()
COMMUNITY = "wings"
PLACE = {"channel": "arena", "thread": None}
MEMBERS = ("alice", "bobby", "carol", "maude")

_POST = {"community", "place", "user", "answers", "series", "text", "blocks", "notify", "buttons", "files"}


class BridgeStandIn(StandIn):
    platform = "bridge"
    has_buttons = True

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.bridge = bridge_client.Bridge(SECRET, self, lambda: self.clock())
        self._serial = itertools.count(1)
        self._latest_in_series = {}

    def environment(self):
        return {"DUELBOT_BRIDGE_SECRET": SECRET, "DUELBOT_BRIDGE_CALLBACK_URL": f"{self.url}/duelbot"}

    def say(self, user, text, *, private=False, file=None, **fields):
        if file:
            fields["attachments"] = [bridge_client.attachment(*file)]
        mentioned = [member for member in MEMBERS if f"@{member}" in text]
        command = {
            "community": COMMUNITY,
            "place": None if private else PLACE,
            "sender": bridge_client.user(user),
            "is_admin": user == "maude",
            "text": text,
            "mentions": [{"text": f"@{member}", "user": bridge_client.user(member)} for member in mentioned],
            "sent_at": int(self.clock()),
        }
        return Delivery(self.platform, *self.bridge.sign(self._event_id(), command | fields), user)

    def press(self, user, message, label):
        return self.say(user, message.buttons[label], private=message.to != "public", pressed=True)

    def signed(self, body):
        return Delivery(self.platform, self.bridge.headers(self._event_id(), body), body)

    def answered(self, delivery, status, body):
        if status == 200 and body and not json.loads(body)["accepted"]:
            self.rejected.append(json.loads(body)["reason"])

    def serve(self, call):
        if (call.method, call.path, call.headers.get("content-type")) != ("POST", "/duelbot", "application/json"):
            return self._refuse(404, "not a JSON POST to the callback URL")
        if call.json()["type"] == "post" and (fault := _fault_in(call.json()["data"])):
            return self._refuse(400, fault)
        status, answer = self.bridge.receive(call.headers, call.body)
        if status == 200 or call.json()["type"] == "ping":  # the doctor signs one wrongly, on purpose
            return status, {}, answer
        return self._refuse(status, "bad signature or version")

    def post(self, post):
        spans = [span for block in post["blocks"] for span in block.get("spans", ())]
        seen = Seen(
            to="public" if post["place"] else post["user"]["id"],
            text=post["text"],
            buttons={button["label"]: button["command"] for button in post["buttons"]},
            pings={notified["id"] for notified in post["notify"]},
            styled=[span["text"] for span in spans if span["type"] in ("strong", "link")],
            files={file["name"]: file["text"].encode() for file in post["files"]},
            thread=(post["place"] or {}).get("thread") or "",
        )
        self.seen.append(seen)
        if series := post["series"]:
            if series in self._latest_in_series:
                self._latest_in_series[series].buttons = {}
            self._latest_in_series[series] = seen

    def mute(self, mute):
        name = mute["user"]["id"]
        if name == "maude":
            return "refused"
        if self.muted.get(name, 0) > self.clock():
            return "already penalised"
        self.muted[name] = mute["until"]
        return "done"

    def unmute(self, mute):
        name = mute["user"]["id"]
        if self.muted.get(name, mute["until"]) != mute["until"]:
            return "already penalised"
        self.muted.pop(name, None)
        return "done"

    def _event_id(self):
        return f"event-{next(self._serial)}"

    def _refuse(self, status, why):
        self.rejected.append(why)
        return status, {}, {}


def _fault_in(post):
    if set(post) != _POST:
        return "the fields are not those of a post"
    if not (post["place"] or post["user"]):
        return "the post is for nobody"
    if (len(post["text"]) > 10_000 and len(post["blocks"]) > 1) or len(post["buttons"]) > 25:
        return "the post is too long"
    if post["text"] != "\n".join(block["text"] for block in post["blocks"]):
        return "the text and the blocks differ"
    return None
