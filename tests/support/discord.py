"""A stand-in for Discord: one server, its members' clients, and the parts of the API that the bot uses."""

import itertools
import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from urllib.parse import quote

from nacl.signing import SigningKey

from adapters.chat.discord import form
from adapters.chat.discord.slash_command import registration
from tests.support.discord_markdown import displayed
from tests.support.stand_in import Delivery, Seen, StandIn

KEY = SigningKey(b"\x01" * 32)
BOT_TOKEN = "discord-test-token"
APPLICATION, GUILD, CHANNEL, THREAD, MOD_ROLE = (str(900_000_000_000_000_000 + n) for n in range(1, 6))
USERS = {name: str(100_000_000_000_000_001 + n) for n, name in enumerate(["alice", "bobby", "carol", "maude"])}
NAMES = {user: name for name, user in USERS.items()}
BOT_PERMISSIONS = 1408749308928
MEMBER_PERMISSIONS, MANAGE_GUILD = 3072, 1 << 5


class Refusal(Exception):
    """An error answer. `broke` names the rule, if the bot was at fault."""

    def __init__(self, status, code, broke=""):
        self.status, self.code, self.broke = status, code, broke


def require(condition, rule):
    if not condition:
        raise Refusal(400, 50035, rule)


def length(text):
    return len(text.encode("utf-16-le")) // 2


@dataclass
class Exchange:
    """One interaction, as Discord remembers it."""

    user: str
    type: int
    at: float
    response: int | None = None
    thinking_for: str | None = None
    """Who sees the deferred response, until an edit of `@original` completes it."""
    done_for: str | None = None
    """Who sees a response that says only “Done.”, which an answer can replace without loss."""
    channel: str = ""


class DiscordStandIn(StandIn):
    platform = "discord"
    has_buttons = True

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.closed_dms = set()
        self.threads = {THREAD: "A member's thread"}
        """The name of each thread in the channel, by its id."""
        self.opens_threads = True
        self.locked = set()
        """The threads that a moderator has locked and archived. They refuse even an interaction's answer."""
        self.hidden = set()
        """The private threads that nobody has added the bot to."""
        self.choices = {}
        """The value behind each name in the last autocomplete response."""
        self.roles = {"maude": [MOD_ROLE]}
        self.commands = []
        self.endpoint = None
        self.endpoint_answers = True
        """Whether an interactions endpoint passes the test that comes with setting it."""
        self.servers = [{"id": GUILD, "name": "The Arena", "permissions": str(BOT_PERMISSIONS)}]
        self._serial = itertools.count()
        self._exchanges = {}
        self._channels = {CHANNEL: "public", THREAD: "public"}
        self._messages = {}
        self._nonces = {}
        self._attachments = {}
        self.forms = []
        """Each form that was opened, as what each of its fields held."""

    def environment(self):
        return {
            "DUELBOT_DISCORD_PUBLIC_KEY": KEY.verify_key.encode().hex(),
            "DUELBOT_DISCORD_BOT_TOKEN": BOT_TOKEN,
            "DUELBOT_DISCORD_APPLICATION_ID": APPLICATION,
            "DUELBOT_DISCORD_API_URL": self.url,
        }

    def say(self, user, text, *, private=False, **fields):
        """Whatever follows the first line goes in `roleplay`, under `do` if the subcommand has no such option."""
        text = re.sub(rf"(?<!\w)@({'|'.join(USERS)})\b", lambda name: f"<@{USERS[name[1]]}>", text) or "help"
        command, _, prose = text.partition("\n")
        name, _, rest = command.partition(" ")
        options = _filled_in(name, rest, prose)
        if options is None:
            name, options = "do", _filled_in("do", command or "help", prose)
        return self.run(user, name, options, private=private, **fields)

    def paste(self, user, command, text, *, private=False):
        """The `Delivery` of a filled-in form. `/duel mod` with `form:True` opens it, as `forms` then shows."""
        assert length(text) <= 4000, "Discord's form takes no more"
        fields = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
            for name, value in {"command": command, "text": text}.items()
        ]
        return self.interaction(user, 5, {"custom_id": form.ID, "components": fields}, private=private)

    def run(self, user, subcommand, options, *, kind=2, file=None, **fields):
        """The `Delivery` of a subcommand, given the value of each option."""
        types = {option["name"]: option["type"] for option in _registered_options(subcommand) or ()}
        given = [{"name": name, "type": types.get(name, 3), "value": value} for name, value in options.items()]
        named = [name for user_id, name in NAMES.items() if user_id in json.dumps(given)]
        data = {"name": "duel", "type": 1, "options": [{"name": subcommand, "type": 1, "options": given}]}
        if named:
            data["resolved"] = {"users": {USERS[name]: _user(name) for name in named}}
        if file:
            assert types.get("file") == 11, "the subcommand takes no file"
            (name, content), file_id = file, self._snowflake()
            path = f"/ephemeral-attachments/{CHANNEL}/{file_id}/{quote(name)}"
            self._attachments[path] = content
            upload = {"id": file_id, "filename": name, "size": len(content), "url": f"{self.url}{path}?hm=signed"}
            given.append({"name": "file", "type": 11, "value": file_id})
            data.setdefault("resolved", {})["attachments"] = {file_id: upload}
        return self.interaction(user, kind, data, **fields)

    def start_typing(self, user, text):
        """The `Delivery` that asks for suggestions while `/duel move` is being filled in."""
        return self.run(user, "move", {"move": text}, kind=4)

    def press(self, user, message, label):
        channel, message_id = next((key for key, seen in self._messages.items() if seen is message), (CHANNEL, "1"))
        data = {"custom_id": message.buttons[label], "component_type": 2}
        private = self._channels[channel] != "public"
        return self.interaction(
            user, 3, data, private=private, thread=self._thread(channel), message={"id": message_id}
        )

    def interaction(self, user, kind, data, *, private=False, thread="", **fields):
        interaction_id = self._snowflake()
        token = f"token-{interaction_id}"
        self._exchanges[token] = Exchange(user, kind, self.clock(), channel=thread)
        if private:
            channel = {"id": self._dm(user), "type": 1}
            where = {"context": 1, "user": _user(user)}
        else:
            channel = {"id": thread, "type": 11, "parent_id": CHANNEL} if thread else {"id": CHANNEL, "type": 0}
            if thread:
                channel["thread_metadata"] = dict.fromkeys(["locked", "archived"], thread in self.locked)
            permissions = MEMBER_PERMISSIONS | (MANAGE_GUILD if user == "maude" else 0)
            where = {"context": 0, "guild_id": GUILD, "member": self._member(user) | {"permissions": str(permissions)}}
        payload = {"id": interaction_id, "application_id": APPLICATION, "type": kind, "token": token, "data": data}
        payload |= {"channel": channel, "app_permissions": str(BOT_PERMISSIONS)}
        return self.signed(json.dumps(payload | where | fields).encode(), user)

    def signed(self, body, user=""):
        timestamp = str(int(self.clock()))
        headers = {
            "content-type": "application/json",
            "x-signature-timestamp": timestamp,
            "x-signature-ed25519": KEY.sign(timestamp.encode() + body).signature.hex(),
        }
        return Delivery(self.platform, headers, body, user)

    def answered(self, delivery, status, body):
        with self._lock:
            exchange = self._exchanges.get(json.loads(delivery.body).get("token"))
            if status != 200 or exchange is None or exchange.response:
                return
            try:
                require(body, "an interaction needs a response")
                self._take_response(exchange, json.loads(body))
            except Refusal as refusal:
                self.rejected.append(refusal.broke)

    def _take_response(self, exchange, response):
        kind, data = response["type"], response.get("data", {})
        require(
            kind in {2: (4, 5, 9), 3: (4, 5, 6), 4: (8,), 5: (4, 5)}[exchange.type],
            "the response does not suit the interaction",
        )
        if kind == 4 and exchange.channel not in self.locked:
            self._show(_audience(exchange, data), data, {}, notifies=True)
            exchange.done_for = _audience(exchange, data) if data.get("content") == "Done." else None
        elif kind == 5:
            exchange.thinking_for = _audience(exchange, data)
        elif kind == 8:
            require(len(data["choices"]) <= 25, "too many choices")
            require(all(0 < length(text) <= 100 for each in data["choices"] for text in each.values()), "bad choice")
            self.choices = {choice["name"]: choice["value"] for choice in data["choices"]}
        elif kind == 9:
            labels = data["components"]
            require(0 < length(data["title"]) <= 45 and 0 < len(data["custom_id"]) <= 100, "bad form")
            require(0 < len(labels) <= 5 and all(length(each["label"]) <= 45 for each in labels), "bad fields")
            self.forms.append({each["component"]["custom_id"]: each["component"].get("value", "") for each in labels})
        exchange.response = kind

    def serve(self, call):
        if call.path in self._attachments:
            if "authorization" in call.headers:
                self.rejected.append("the token was sent outside the API")
            return (200, {}, self._attachments[call.path]) if call.query.get("hm") == "signed" else (404, {}, b"")
        routes = {
            r"POST /channels/(\d+)/messages": self._create_message,
            r"PATCH /channels/(\d+)/messages/(\d+)": self._edit_message,
            r"POST /channels/(\d+)/messages/(\d+)/threads": self._start_thread,
            rf"POST /webhooks/{APPLICATION}/([^/]+)": self._follow_up,
            rf"PATCH /webhooks/{APPLICATION}/([^/]+)/messages/@original": self._complete,
            r"POST /users/@me/channels": self._open_dm,
            r"GET /users/@me/guilds": lambda _: self.servers,
            r"GET /applications/@me": self._get_application,
            r"PATCH /applications/@me": self._edit_application,
            rf"GET /applications/{APPLICATION}/commands": lambda _: self.commands,
            rf"PUT /applications/{APPLICATION}/commands": self._register,
            rf"GET /guilds/{GUILD}": self._get_guild,
            rf"GET /guilds/{GUILD}/members/(\d+)": self._get_member,
            rf"PATCH /guilds/{GUILD}/members/(\d+)": self._time_out,
        }
        try:
            if not re.fullmatch(r"DiscordBot \(.+, .+\)", call.headers.get("user-agent", "")):
                raise Refusal(403, 40333, "the user agent is not a bot's")
            if call.headers.get("authorization") != f"Bot {BOT_TOKEN}":
                raise Refusal(401, 0, "bad token")
            for pattern, route in routes.items():
                if found := re.fullmatch(pattern, f"{call.method} {call.path}"):
                    return 200, {}, route(call, *found.groups())
            raise Refusal(404, 0, f"no route {call.method} {call.path}")
        except Refusal as refusal:
            if refusal.broke:
                self.rejected.append(refusal.broke)
            return refusal.status, {}, {"code": refusal.code, "message": refusal.broke}

    def _get_application(self, _call):
        key = KEY.verify_key.encode().hex()
        return {"id": APPLICATION, "name": "Referee", "verify_key": key, "interactions_endpoint_url": self.endpoint}

    def _edit_application(self, call):
        if not self.endpoint_answers:
            raise Refusal(400, 50035)
        self.endpoint = call.json()["interactions_endpoint_url"]
        return self._get_application(call)

    def _register(self, call):
        self.commands = [_as_stored(command) | {"id": self._snowflake()} for command in call.json()]
        return self.commands

    def _create_message(self, call, channel):
        if channel not in self._channels:
            raise Refusal(404, 10003)
        if channel in self.locked | self.hidden:
            raise Refusal(403, 50083 if channel in self.locked else 50001)
        if self._channels[channel] in self.closed_dms:
            raise Refusal(403, 50007)
        body, files = _message_in(call)
        nonce = body.get("nonce", "")
        require(len(nonce) <= 25, "the nonce is too long")
        require(not body.get("flags", 0) & 64, "only an answer to an interaction can be ephemeral")
        earlier, at = self._nonces.get(nonce, (None, 0))
        if body.get("enforce_nonce") and earlier and self.clock() - at < 180:
            return {"id": earlier, "channel_id": channel}
        seen = self._show(self._channels[channel], body, files, notifies=True)
        seen.thread = self._thread(channel)
        message_id = self._snowflake()
        self._messages[channel, message_id] = seen
        self._nonces[nonce] = message_id, self.clock()
        return {"id": message_id, "channel_id": channel}

    def _edit_message(self, call, channel, message_id):
        if (channel, message_id) not in self._messages:
            raise Refusal(404, 10008)
        require("allowed_mentions" in call.json(), "an edit without allowed_mentions revives every mention")
        self._messages[channel, message_id].buttons = _buttons(call.json()["components"])
        return {"id": message_id, "channel_id": channel}

    def _start_thread(self, call, channel, message_id):
        require(channel == CHANNEL, "only a message in a server's channel can start a thread")
        require(0 < length(call.json()["name"].strip()) <= 100, "bad thread name")
        require(call.json()["auto_archive_duration"] in (60, 1440, 4320, 10080), "bad auto_archive_duration")
        if not self.opens_threads:
            raise Refusal(403, 50013)
        if message_id in self.threads:
            raise Refusal(400, 160004)
        self.threads[message_id], self._channels[message_id] = call.json()["name"], "public"
        return {"id": message_id, "type": 11}

    def _thread(self, channel):
        return channel if channel in self.threads else ""

    def _follow_up(self, call, token):
        exchange, (body, files) = self._open_exchange(token), _message_in(call)
        require(not exchange.thinking_for, "completing a deferred response with a follow-up is deprecated")
        self._show(_audience(exchange, body), body, files, notifies=True)
        return {"id": self._snowflake()}

    def _complete(self, call, token):
        exchange, (body, files) = self._open_exchange(token), _message_in(call)
        require(exchange.response == 5 or exchange.done_for, "it overwrites an answer, or the message that was pressed")
        require(not body.get("flags", 0) & 64, "an edit cannot make a message ephemeral")
        if audience := exchange.thinking_for or exchange.done_for:
            self._show(audience, body, files, notifies=False)
        exchange.thinking_for = None
        return {"id": self._snowflake()}

    def _open_exchange(self, token):
        exchange = self._exchanges.get(token)
        if exchange is None or exchange.response is None:
            raise Refusal(404, 10015)
        if self.clock() - exchange.at > 900:
            raise Refusal(401, 50027)
        if exchange.channel in self.locked:
            raise Refusal(403, 50083)
        return exchange

    def _open_dm(self, call):
        require(call.json()["recipient_id"] in NAMES, "no such recipient")
        return {"id": self._dm(NAMES[call.json()["recipient_id"]]), "type": 1}

    def _get_guild(self, _call):
        roles = {GUILD: MEMBER_PERMISSIONS, MOD_ROLE: MANAGE_GUILD}
        return {"owner_id": "1", "roles": [{"id": role, "permissions": str(bits)} for role, bits in roles.items()]}

    def _get_member(self, _call, user_id):
        if user_id not in NAMES:
            raise Refusal(404, 10007)
        return self._member(NAMES[user_id])

    def _time_out(self, call, user_id):
        name = self._get_member(call, user_id)["user"]["username"]
        require(re.fullmatch(r"[!-~]{1,512}", call.headers.get("x-audit-log-reason", "-")), "bad audit log reason")
        if name == "maude":
            raise Refusal(403, 50013)
        if end := call.json()["communication_disabled_until"]:
            until = datetime.fromisoformat(end).timestamp()
            require(until <= self.clock() + 28 * 86_400, "a timeout lasts at most 28 days")
            self.muted[name] = until
        else:
            self.muted.pop(name, None)
        return self._member(name)

    def _show(self, to, body, files, *, notifies):
        content, buttons = body.get("content", ""), _buttons(body.get("components", []))
        require(length(content) <= 2000, "the content is too long")
        require(content.strip() or buttons or files, "the message is empty")
        text, styled = displayed(content, NAMES)
        pings = _pings(content, body.get("allowed_mentions", {"parse": ["users", "roles", "everyone"]}))
        seen = Seen(to, text, buttons, pings if notifies else set(), styled, files)
        self.seen.append(seen)
        return seen

    def _member(self, name):
        end = datetime.fromtimestamp(self.muted[name], UTC).isoformat() if name in self.muted else None
        roles = self.roles.get(name, [])
        return {"user": _user(name), "nick": None, "roles": roles, "communication_disabled_until": end}

    def _dm(self, name):
        channel = str(int(USERS[name]) * 2)
        self._channels[channel] = name
        return channel

    def _snowflake(self):
        return str((int(self.clock() * 1000) - 1_420_070_400_000) << 22 | next(self._serial))


def _user(name):
    return {"id": USERS[name], "username": name, "global_name": None}


def _as_stored(option):
    """Discord leaves out whatever is false or empty."""
    nested = [_as_stored(each) for each in option.get("options", ())]
    return {name: value for name, value in (option | {"options": nested}).items() if value}


def _registered_options(subcommand):
    return next((each["options"] for each in registration()[0]["options"] if each["name"] == subcommand), None)


def _filled_in(subcommand, rest, prose):
    """The options as a player would fill them in, or None if the client would not send that."""
    registered, values = _registered_options(subcommand), {}
    for option in registered or ():
        if option["name"] == "roleplay":
            values, prose = values | ({"roleplay": prose} if prose else {}), ""
        elif option["type"] == 6 and (mention := re.match(r"<@(\d+)> *", rest)):
            values[option["name"]], rest = mention[1], rest[mention.end() :]
        elif option["type"] == 3 and rest:
            values[option["name"]], rest = rest, ""
        elif option["required"]:
            return None
    return None if registered is None or prose else values


def _audience(exchange, body):
    return exchange.user if body.get("flags", 0) & 64 else "public"


def _message_in(call):
    if call.headers["content-type"].startswith("application/json"):
        return call.json(), {}
    parts = call.multipart()
    body = json.loads(parts.pop("payload_json")[1])
    require(all(isinstance(each["id"], str) for each in body["attachments"]), "an id is a string")
    require(list(parts) == [f"files[{each['id']}]" for each in body["attachments"]], "attachments do not match")
    require(all(len(content) <= 10 * 2**20 for _, content in parts.values()), "a file is too large")
    return body, dict(parts.values())


def _buttons(rows):
    buttons = [button for row in rows for button in row["components"]]
    require(len(rows) <= 5 and all(row["type"] == 1 and 0 < len(row["components"]) <= 5 for row in rows), "bad rows")
    require(all(button["type"] == 2 and 1 <= button["style"] <= 4 for button in buttons), "bad button")
    require(all(0 < length(button["label"].strip()) <= 80 for button in buttons), "bad label")
    require(all(0 < length(button["custom_id"]) <= 100 for button in buttons), "bad custom_id")
    require(len({button["custom_id"] for button in buttons}) == len(buttons), "a custom_id is repeated")
    return {button["label"]: button["custom_id"] for button in buttons}


def _pings(content, allowed):
    """The server finds mentions in the raw text, whatever Markdown surrounds them."""
    parse, users = allowed.get("parse", []), allowed.get("users", [])
    require(len(users) <= 100 and not (users and "users" in parse), "bad allowed_mentions")
    pings = {NAMES.get(user, user) for user in re.findall(r"<@!?(\d+)>", content) if "users" in parse or user in users}
    broadcast = ("everyone" in parse and re.search("@everyone|@here", content)) or (
        "roles" in parse and "<@&" in content
    )
    return pings | ({"everyone"} if broadcast else set())
