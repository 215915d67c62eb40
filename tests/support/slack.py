"""A Slack workspace on loopback, with duelbot installed in it."""

import json
import re
from dataclasses import dataclass
from itertools import count
from urllib.parse import quote, urlencode

from slack_sdk.signature import SignatureVerifier

from adapters.chat.slack.manifest import SCOPES
from tests.support.slack_display import Refused, displayed
from tests.support.stand_in import Delivery, Seen, StandIn

SIGNING_SECRET = "duel-test-secret"
BOT_TOKEN = "xoxb-stand-in"
TEAM, CHANNEL, BOT = "T0GUILD", "C0ARENA", "U0DUELBOT"
USERS = {name: f"U0{name.upper()}" for name in ("alice", "bobby", "carol", "maude")}
NAMES = {user: name for name, user in USERS.items()}
CONVERSATIONS = {f"D0{name.upper()}": name for name in USERS}

FORM = "application/x-www-form-urlencoded"
FORM_ONLY = ("users.info", "files.info", "files.getUploadURLExternal")


class Unavailable(Exception):
    """A refusal that the bot could not have foreseen, so that it broke no rule."""


@dataclass
class Posted:
    seen: Seen
    channel: str
    ts: str
    is_ephemeral: bool


@dataclass
class Hook:
    user: str
    channel: str
    issued_at: float
    uses: int = 0


class SlackStandIn(StandIn):
    platform = "slack"
    has_buttons = True

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.members = {
            user: {"id": user, "team_id": TEAM, "name": name, "profile": {"display_name": name}}
            for name, user in USERS.items()
        }
        self.members[USERS["maude"]]["is_admin"] = True
        self.members[BOT] = {"id": BOT, "team_id": TEAM, "name": "duelbot", "is_bot": True}
        self.members["USLACKBOT"] = {"id": "USLACKBOT", "team_id": TEAM, "name": "slackbot", "is_bot": False}
        self.takes_threads = True
        self.locked = set()
        """The threads that an admin has locked."""
        self.failing = {}
        """The error with which each API method named here answers."""
        self.scopes = list(SCOPES)
        self.identity = {"team": "The Guild", "team_id": TEAM, "user_id": BOT, "bot_id": "B0DUELBOT"}
        self.posted = []
        self._ids = count(1)
        self._hooks = {}
        self._uploads = {}
        self._shared = {}
        self._slash_commands = set()

    def environment(self):
        return {
            "DUELBOT_SLACK_SIGNING_SECRET": SIGNING_SECRET,
            "DUELBOT_SLACK_BOT_TOKEN": BOT_TOKEN,
            "DUELBOT_SLACK_API_URL": f"{self.url}/api",
        }

    def say(self, user, text, *, private=False, file=None):
        """A slash command cannot carry a file, so that goes with a mention."""
        shared = {"subtype": "file_share", "files": [self.share(*file)]} if file else {}
        if private:
            return self.direct(user, as_sent(text), **shared)
        return self.mention(user, text, **shared) if file else self.slash(user, as_sent(text, labelled=True))

    def paste(self, user, command, text, *, private=False):
        """The fences hug the text, and whatever looks like a host name becomes a link."""
        linked = re.sub(r"\b[a-z]+\.[a-z]{2}\b", r"<http://\g<0>|\g<0>>", as_sent(text, labelled=not private))
        sent = f"{as_sent(command, labelled=not private)} ```{linked}```"
        return self.direct(user, sent) if private else self.slash(user, sent)

    def direct(self, user, text, **fields):
        return self.event(user, text, type="message", channel=conversation(user), channel_type="im", **fields)

    def share(self, name, content):
        file_id = f"F{next(self._ids):08}"
        url = f"{self.url}/files-pri/{TEAM}-{file_id}/{quote(name)}"
        self._shared[file_id] = {"id": file_id, "name": name, "size": len(content), "url_private": url}, content
        return self._shared[file_id][0]

    def mention(self, user, text, /, **fields):
        return self.event(user, f"<@{BOT}> {as_sent(text)}", **fields)

    def slash(self, user, text, **fields):
        """`text` is as Slack sends it, here and in `event`."""
        form = {
            "command": "/duel",
            "text": text,
            "team_id": TEAM,
            "channel_id": CHANNEL,
            "channel_name": "arena",
            "user_id": USERS[user],
            "user_name": user,
            "api_app_id": "A0DUELBOT",
            "response_url": self._hook(user, fields.get("channel_id", CHANNEL)),
            "trigger_id": f"trigger.{next(self._ids)}",
        }
        delivery = self.signed(urlencode(form | fields).encode(), FORM, user)
        self._slash_commands.add(delivery.body)
        return delivery

    def event(self, user, text, /, **fields):
        event = {"type": "app_mention", "user": USERS[user], "text": text, "channel": CHANNEL, "ts": self._ts()}
        return self._enveloped(event | fields, user)

    def invite(self, member=BOT, channel=CHANNEL):
        """The `Delivery` that tells of someone's joining a channel."""
        event = {"type": "member_joined_channel", "user": member, "channel": channel, "channel_type": "C"}
        return self._enveloped(event | {"team": TEAM, "inviter": USERS["maude"]})

    def _enveloped(self, event, user=""):
        """In a shared channel, `team_id` is that of whoever wrote."""
        envelope = {
            "type": "event_callback",
            "team_id": self.members.get(event["user"], {}).get("team_id", TEAM),
            "api_app_id": "A0DUELBOT",
            "event_id": f"Ev{next(self._ids):08}",
            "event_time": int(self.clock()),
            "authorizations": [{"team_id": TEAM, "user_id": BOT, "is_bot": True}],
            "event": event,
        }
        return self.signed(json.dumps(envelope).encode(), "application/json", user)

    def press(self, user, message, label):
        posted = next(posted for posted in self.posted if posted.seen is message)
        container = {"message_ts": posted.ts, "channel_id": posted.channel, "is_ephemeral": posted.is_ephemeral}
        if message.thread or any(seen.thread == posted.ts for seen in self.seen):
            container["thread_ts"] = message.thread or posted.ts
        payload = {
            "type": "block_actions",
            "user": {"id": USERS[user], "username": user, "team_id": TEAM},
            "team": {"id": TEAM},
            "channel": {"id": posted.channel},
            "container": container,
            "actions": [{"type": "button", "value": message.buttons[label], "action_ts": self._ts()}],
            "response_url": self._hook(user, posted.channel),
            "trigger_id": f"trigger.{next(self._ids)}",
        }
        return self.signed(urlencode({"payload": json.dumps(payload)}).encode(), FORM, user)

    def signed(self, body, content_type=FORM, user=""):
        timestamp = str(int(self.clock()))
        headers = {
            "content-type": content_type,
            "x-slack-request-timestamp": timestamp,
            "x-slack-signature": SignatureVerifier(SIGNING_SECRET).generate_signature(timestamp=timestamp, body=body),
        }
        return Delivery(self.platform, headers, body, user)

    def answered(self, delivery, status, body):
        if status != 200 or not body or delivery.body not in self._slash_commands:
            return
        with self._lock:
            try:
                self._show_response(json.loads(body), delivery.user, CHANNEL)
            except Refused as refusal:
                self.rejected.append(f"answer to a slash command: {refusal}")

    def serve(self, call):
        _, kind, name = call.path.split("/", 2)
        if kind == "files-pri":
            return self._download(name, call)
        try:
            if kind == "api":
                return 200, {"X-OAuth-Scopes": ",".join(self.scopes)}, {"ok": True} | self._method(name, call)
            if "authorization" in call.headers:
                raise Refused("the token was sent outside the API")
            {"hooks": self._use_hook, "upload": self._take_upload}[kind](name, call)
        except (Refused, Unavailable) as refusal:
            if isinstance(refusal, Refused):
                self.rejected.append(f"{call.path}: {refusal}")
            return 200 if kind == "api" else 404, {}, {"ok": False, "error": str(refusal).partition(":")[0]}
        return 200, {}, b"ok"

    def _download(self, name, call):
        if call.headers.get("authorization") != f"Bearer {BOT_TOKEN}" or "files:read" not in self.scopes:
            return 200, {"Content-Type": "text/html; charset=utf-8"}, b"<!DOCTYPE html><title>Sign in</title>"
        return 200, {"Content-Type": "text/plain"}, self._shared[name.split("/")[0].removeprefix(f"{TEAM}-")][1]

    def _describe_file(self, given):
        if "files:read" not in self.scopes:
            raise Unavailable("missing_scope")
        return {"file": self._shared[given["file"]][0]}

    def _method(self, name, call):
        if call.headers.get("authorization") != f"Bearer {BOT_TOKEN}":
            raise Refused("invalid_auth")
        if name in self.failing:
            raise Unavailable(self.failing[name])
        is_form = call.headers.get("content-type") == FORM
        if name in FORM_ONLY and not is_form:
            raise Refused("invalid_arguments: this method reads no JSON")
        methods = {
            "auth.test": lambda _: self.identity,
            "chat.postMessage": self._post_message,
            "chat.postEphemeral": self._post_ephemeral,
            "chat.update": self._update,
            "conversations.open": lambda given: {"channel": {"id": conversation(self._member(given["users"])["name"])}},
            "users.info": lambda given: {"user": self._member(given["user"])},
            "files.info": self._describe_file,
            "files.getUploadURLExternal": self._offer_upload,
            "files.completeUploadExternal": self._complete_upload,
        }
        if name not in methods:
            raise Refused("unknown_method")
        return methods[name](call.form() if is_form else call.json())

    def _post_message(self, given):
        if "thread_ts" in given and not self.takes_threads:
            raise Unavailable("restricted_action_non_threadable_channel")
        if given.get("thread_ts") in self.locked:
            raise Unavailable("restricted_action_thread_locked")
        ts = self._show(given, audience(given["channel"]), given["channel"], is_ephemeral=False)
        return {"channel": given["channel"], "ts": ts}

    def _post_ephemeral(self, given):
        audience(given["channel"])
        return {"message_ts": self._show(given, self._member(given["user"])["name"], given["channel"])}

    def _update(self, given):
        posted = next((it for it in self.posted if (it.channel, it.ts) == (given["channel"], given["ts"])), None)
        if posted is None or posted.is_ephemeral:
            raise Refused("message_not_found")
        if given.get("parse") != "none":
            raise Refused("invalid_arguments: an edit parses names and links unless told not to")
        edited = displayed(given, NAMES)
        if "blocks" in given:
            posted.seen.text, posted.seen.buttons, posted.seen.styled = edited.text, edited.buttons, edited.styled
        return {}

    def _offer_upload(self, given):
        file_id = f"F{next(self._ids):08}"
        self._uploads[file_id] = {"name": given["filename"], "length": int(given["length"])}
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def _take_upload(self, file_id, call):
        if len(call.body) != self._uploads[file_id]["length"]:
            raise Refused("the length was not given in bytes")
        self._uploads[file_id]["content"] = call.body

    def _complete_upload(self, given):
        uploads = [self._uploads.pop(file["id"], {}) for file in given["files"]]
        if "channel_id" not in given or not all("content" in upload for upload in uploads):
            raise Refused("file_not_found: it was not uploaded, or is shared with nobody")
        files = {upload["name"]: upload["content"] for upload in uploads}
        self.seen.append(Seen(audience(given["channel_id"]), "", files=files, thread=given.get("thread_ts", "")))
        return {}

    def _use_hook(self, name, call):
        hook = self._hooks.get(name)
        if hook is None:
            raise Unavailable("invalid_token")
        hook.uses += 1
        if self.clock() - hook.issued_at > 30 * 60:
            raise Refused("expired_url")
        if hook.uses > 5:
            raise Refused("used_url")
        if call.json().get("replace_original") is not False:
            raise Refused("it may overwrite the message that was pressed")
        self._show_response(call.json(), hook.user, hook.channel)

    def _show_response(self, given, user, channel):
        if given.get("response_type", "ephemeral") != "ephemeral":
            raise Refused("it publishes the command as typed")
        if "thread_ts" in given:
            raise Refused("only a public response can go to a thread")
        self._show(given, user, channel)

    def _show(self, given, to, channel, *, is_ephemeral=True):
        seen = displayed(given, NAMES)
        seen.to, seen.thread = to, given.get("thread_ts", "")
        if any(posted.ts == seen.thread and posted.seen.thread for posted in self.posted):
            raise Refused("invalid_thread_ts: a thread is named by its parent, never by a reply")
        if to != "public":
            seen.pings &= {to, "everyone"}
        self.seen.append(seen)
        self.posted.append(Posted(seen, channel, self._ts(), is_ephemeral))
        return self.posted[-1].ts

    def _member(self, user):
        if user not in self.members:
            raise Unavailable("user_not_found")
        return self.members[user]

    def _hook(self, user, channel):
        name = str(next(self._ids))
        self._hooks[name] = Hook(user, channel, self.clock())
        return f"{self.url}/hooks/{name}"

    def _ts(self):
        return f"{int(self.clock())}.{next(self._ids):06}"


def conversation(user):
    return f"D0{user.upper()}"


def audience(channel):
    if channel.startswith("C"):
        return "public"
    if channel not in CONVERSATIONS:
        raise Unavailable("channel_not_found")
    return CONVERSATIONS[channel]


def as_sent(typed, *, labelled=False):
    """What Slack's composer makes of typed text. Only a slash command's mentions carry a label."""
    escaped = typed.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    escaped = re.sub(r"(?<!\w)@(everyone|channel|here)\b", r"<!\1>", escaped)
    members = USERS | {"duelbot": BOT, "slackbot": "USLACKBOT"}
    return re.sub(
        rf"(?<![^\W_])@({'|'.join(members)})(?!_*[^\W_])",
        lambda name: f"<@{members[name[1]]}|{name[1]}>" if labelled else f"<@{members[name[1]]}>",
        escaped,
    )
