"""A stand-in for a Matrix homeserver. `make test-matrix` plays on a real one."""

import html
import itertools
import json
import re
from collections import defaultdict
from hashlib import sha256
from urllib.parse import unquote

from tests.support.stand_in import Delivery, Seen, StandIn

TOKEN, HS_TOKEN = "duel-test-as-token", "duel-test-homeserver-token"
USERS = {name: f"@{name}:wings.example" for name in ("alice", "bobby", "carol", "maude")}
BOT = "@duelbot:wings.example"
ARENA = "!arena"
LARGEST_EVENT = 65_536

_NAMES = {user: name for name, user in USERS.items()}
_LEVELS = ("m.room.power_levels", "")
_TAGS = {"a", "br", "code", "pre", "strong"}
_LINKED = re.compile(r"https?://\S+|\b[\w-]+\.[a-z]{2,}\b|[#@!]\w+:\w\S*")


class MatrixStandIn(StandIn):
    """`maude` made the arena, which is of version 12, so she has no power level."""

    platform = "matrix"
    has_buttons = False

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.rooms, self.events, self.notes, self.media, self._sent = defaultdict(dict), {}, {}, {}, {}
        self._serial = itertools.count(1)
        self._own_rooms = {}
        self.syncs = {}
        """The answer to a poll from each position. From any other, there is no news."""
        self.make_room(ARENA, USERS["maude"], *USERS.values(), BOT)
        self.levels["users"][BOT] = 100

    @property
    def levels(self):
        return self.rooms[ARENA][_LEVELS]

    def environment(self):
        values = {"URL": self.url, "USER": BOT, "TOKEN": TOKEN, "HS_TOKEN": HS_TOKEN}
        return {f"DUELBOT_MATRIX_{name}": value for name, value in values.items()}

    def make_room(self, room, creator, *members, **creation):
        self.rooms[room]["m.room.create", ""] = {"sender": creator, "content": {"room_version": "12", **creation}}
        self.rooms[room][_LEVELS] = {"users": {}, "events": {_LEVELS[0]: 100}}
        for user in (creator, *members):
            self.rooms[room]["m.room.member", user] = {"membership": "join", "displayname": _NAMES.get(user)}
        return room

    def own_room(self, user):
        """One that they opened with the bot earlier."""
        if user not in self._own_rooms:
            room = self._own_rooms[user] = self.make_room(f"!with-{user}", USERS[user], BOT)
            self.notes[room, "duelbot.opened_for"] = {"user": USERS[user]}
        return self._own_rooms[user]

    def say(self, user, text, *, private=False, file=None):
        """As Element sends it: a pill leaves only a display name in the body."""
        typed, named = text if private else f"!duel {text}", re.compile(rf"(?<![^\W_])@({'|'.join(USERS)})(?![^\W_])")
        pills = named.sub(lambda it: f'<a href="https://matrix.to/#/{USERS[it[1]]}">{it[1]}</a>', html.escape(typed))
        content = {"formatted_body": pills}
        if file:
            self.media[media := f"m{next(self._serial)}"] = file[1]
            content |= {"msgtype": "m.file", "filename": file[0], "url": f"mxc://wings.example/{media}"}
        return self.write(user, named.sub(r"\1", typed), self.own_room(user) if private else ARENA, **content)

    def write(self, user, body, room=ARENA, **content):
        return self.transaction(self.message(user, body, room, **content), user=user)

    def message(self, user, body, room=ARENA, **content):
        return self.event(user, "m.room.message", {"msgtype": "m.text", "body": body, **content}, room)

    def event(self, user, kind, content, room=ARENA, **more):
        event = {"type": kind, "sender": USERS[user], "room_id": room, "content": content, **more}
        event |= {"event_id": f"$e/{next(self._serial)}", "origin_server_ts": int(self.clock()) * 1000}
        self.events[event["event_id"]] = event
        if "state_key" in event:
            self.rooms[room][kind, event["state_key"]] = content
        return event

    def invitation(self, user, room, **content):
        return self.transaction(
            self.event(user, "m.room.member", {"membership": "invite", **content}, room, state_key=BOT)
        )

    def transaction(self, *events, user=""):
        aged = [{**event, "unsigned": {"age": next(self._serial)}} for event in events]
        return self.signed(json.dumps({"events": aged}).encode(), user)

    def signed(self, body, user=""):
        headers = {"authorization": f"Bearer {HS_TOKEN}", "content-type": "application/json"}
        return Delivery(self.platform, headers, body, user, "PUT", f"/_matrix/app/v1/transactions/{next(self._serial)}")

    def answered(self, delivery, status, body):
        if status == 200 and not body.startswith(b"{"):
            self.rejected.append("a transaction must be answered with a JSON object")

    def serve(self, call):
        if call.path == "/_matrix/client/versions":
            return 200, {}, {"versions": ["v1.16"]}
        if call.headers.get("authorization") != f"Bearer {TOKEN}":
            return error(401, "M_UNKNOWN_TOKEN")
        match call.method, [unquote(segment) for segment in call.path.split("/")[2:]]:
            case "GET", ["client", "v1", "media", "download", _, media] if media in self.media:
                return 200, {}, self.media[media]
            case "POST", ["media", "v3", "upload"]:
                self.media[media := f"m{next(self._serial)}"] = call.body
                return 200, {}, {"content_uri": f"mxc://wings.example/{media}"}
            case "POST", ["client", "v1", "appservice", "duelbot", "ping"]:
                return 200, {}, {"duration_ms": 1}
            case _, ["client", "v3", "rooms", room, *rest]:
                return self._in_room(call, room, rest) if self._is_in(room, BOT, "join") else error(403, "M_FORBIDDEN")
            case _, ["client", "v3", *rest]:
                return self._as_account(call, rest)
        return error(404, "M_UNRECOGNIZED")

    def _as_account(self, call, path):
        match call.method, path:
            case "GET", ["account", "whoami"]:
                return 200, {}, {"user_id": BOT}
            case "GET", ["sync"]:
                since = call.query.get("since", "s0")
                return 200, {}, self.syncs.get(since, {"next_batch": since})
            case "POST", ["createRoom"]:
                return 200, {}, {"room_id": self.make_room(f"!r{next(self._serial)}", BOT)}
            case "POST", ["join", room]:
                if not self._is_in(room, BOT, "join", "invite"):
                    return error(403, "M_FORBIDDEN")
                self.rooms[room]["m.room.member", BOT] = {"membership": "join"}
                return 200, {}, {"room_id": room}
            case method, ["user", _, *where, "account_data", name]:
                key = (where[1] if where else "", name)
                if method == "PUT":
                    self.notes[key] = call.json()
                    self._note_mutes()
                return _found(self.notes.get(key))
        return error(404, "M_UNRECOGNIZED")

    def _in_room(self, call, room, path):
        state = self.rooms[room]
        match call.method, path:
            case "GET", ["state", "m.room.create", ""] if "format" not in call.query:
                return _found(state["m.room.create", ""]["content"])
            case "GET", ["state", kind, key]:
                return _found(state.get((kind, key)))
            case "GET", ["members"]:
                chunk = [{"state_key": key, "content": it} for (kind, key), it in state.items() if "member" in kind]
                return 200, {}, {"chunk": chunk}
            case "GET", ["event", event]:
                return _found(self.events.get(event))
            case "PUT", ["state", kind, key]:
                if self._level(room, BOT) < state[_LEVELS]["events"].get(kind, 0):
                    return error(403, "M_FORBIDDEN")
                state[kind, key] = call.json()
                self._note_mutes()
                return 200, {}, {"event_id": f"$e/{next(self._serial)}"}
            case "PUT", ["send", "m.room.message", transaction]:
                return self._send(call, room, transaction)
        return error(404, "M_UNRECOGNIZED")

    def _send(self, call, room, transaction):
        content = call.json()
        if self._level(room, BOT) < self.rooms[room][_LEVELS].get("events_default", 0):
            return error(403, "M_FORBIDDEN")
        if fault := _fault_in(content):
            self.rejected.append(fault)
            return error(400, "M_BAD_JSON")
        relation = content.get("m.relates_to", {})
        if "rel_type" in relation and relation["event_id"] not in self.events:
            return error(400, "M_UNKNOWN")
        if (room, transaction) not in self._sent:
            self._sent[room, transaction] = f"$e/{next(self._serial)}"
            self.seen.append(self._shown(room, content))
        return 200, {}, {"event_id": self._sent[room, transaction]}

    def _shown(self, room, content):
        readers = [name for name, user in USERS.items() if self._is_in(room, user, "join", "invite")]
        seen = Seen(readers[0] if len(readers) == 1 else "public", "")
        seen.thread = content.get("m.relates_to", {}).get("event_id", "")
        if content["msgtype"] == "m.file":
            seen.files = {content["body"]: self.media[content["url"].rpartition("/")[2]]}
            return seen
        marked = content["formatted_body"]
        seen.text = _text(marked.replace("</pre>", "\n").removesuffix("\n")).replace("\u2060", "")
        seen.styled = [
            _text(inside) for _, inside in re.findall(r'<(strong|a(?! href="https://matrix.to))[^>]*>(.*?)</', marked)
        ]
        seen.styled += _LINKED.findall(_text(re.sub(r"(?s)<(code|a)\b.*?</\1>", " ", marked)))
        if content["msgtype"] != "m.notice":
            seen.pings = {_NAMES.get(user, user) for user in content["m.mentions"].get("user_ids", ())}
        return seen

    def _note_mutes(self):
        """Only the bot's own note says when one should end."""
        for name, user in USERS.items():
            if self._level(ARENA, user) >= 0:
                self.muted.pop(name, None)
            else:
                self.muted[name] = self.notes.get((ARENA, _mute_of(user)), {}).get("until", 0)

    def _level(self, room, user):
        is_creator = self.rooms[room]["m.room.create", ""]["sender"] == user
        return float("inf") if is_creator else self.rooms[room][_LEVELS]["users"].get(user, 0)

    def _is_in(self, room, user, *memberships):
        return self.rooms[room].get(("m.room.member", user), {}).get("membership") in memberships


def error(status, code, **more):
    return status, {}, {"errcode": code, "error": "It went wrong.", **more}


def _mute_of(user):
    return f"duelbot.mute.{sha256(user.encode()).hexdigest()[:32]}"


def _found(content):
    return error(404, "M_NOT_FOUND") if content is None else (200, {}, content)


def _text(marked):
    return html.unescape(re.sub("<[^>]*>", "", marked.replace("<br>", "\n")))


def _fault_in(content):
    if len(json.dumps(content, ensure_ascii=False).encode()) > LARGEST_EVENT - 1000:
        return "the event is too large"
    if "m.mentions" not in content:
        return "without m.mentions, any name in the body pings"
    if not content["body"].strip():
        return "the message is blank"
    if set(re.findall(r"</?(\w+)", content.get("formatted_body", ""))) - _TAGS:
        return "the HTML has a tag that the bot never means"
    return None
