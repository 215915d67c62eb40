"""A Discourse forum with default settings, on which the referee is a moderator."""

import hashlib
import hmac
import json
import re
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

from tests.support.discourse_cooking import cook
from tests.support.stand_in import Delivery, StandIn

SECRET = "duel-test-secret"
API_KEY = "discourse-test-key"
REFEREE = "referee"
MAIN_TOPIC = 9

FORBIDDEN = 403, {}, {"errors": ["You are not permitted to view the requested resource."]}
NOT_FOUND = 404, {}, {"errors": ["The requested URL or resource could not be found."]}


def signature(body):
    return "sha256=" + hmac.new(SECRET.encode(), body, hashlib.sha256).hexdigest()


def _iso(at):
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%dT%H:%M:%S.000Z")


@dataclass
class Topic:
    id: int
    members: list | None = None
    """Who is in a PM. None for a public topic."""
    groups: list = field(default_factory=list)
    closed: bool = False
    external_id: str = ""


class DiscourseStandIn(StandIn):
    platform = "discourse"
    has_buttons = False

    def __init__(self, clock=time.time):
        super().__init__(clock)
        self.users = {"discobot": -2, "system": -1, "maude": 1, REFEREE: 2, "alice": 11, "bobby": 12, "carol": 13}
        self.topics = {MAIN_TOPIC: Topic(MAIN_TOPIC)}
        self.posts = []
        self.new_users = set()
        """Those at trust level 0. They can reply 10 times a day, and start no PM."""
        self.takes_uploads = True
        self.referee_is_admin = False
        self.referee_is_moderator = True
        self.key_is_global = True
        self.answers_to_lose = 0
        """How many of the next posts appear although the bot hears only of a gateway timeout."""
        self._uploads = {}
        self._recent = {}
        self._ids = count(100)

    def environment(self):
        return {
            "DUELBOT_DISCOURSE_URL": self.url,
            "DUELBOT_DISCOURSE_WEBHOOK_SECRET": SECRET,
            "DUELBOT_DISCOURSE_API_KEY": API_KEY,
            "DUELBOT_DISCOURSE_USERNAME": REFEREE,
        }

    def say(self, user, text, *, private=False, file=None):
        """A lone line is padded to pass the forum's checks on short and repeated posts. More lines go as they are."""
        with self._lock:
            if file:
                text += f"\n{self.attach(*file)}"
            padding = "" if "\n" in text else f"\nThe dust settles over the arena once more ({len(self.posts) + 1})."
            if not private:
                return self.write(user, f"/duel {text}{padding}")
            ours = [t for t in self.topics.values() if set(t.members or ()) == {user, REFEREE} and not t.closed]
            topic = ours[-1] if ours else self.open_pm(user, REFEREE)
            return self.write(user, f"{text or '/duel'}{padding}", topic.id)

    def attach(self, name, content):
        """The link that the composer writes for an upload."""
        return f"[{name}|attachment]({self._keep(name, content)}) ({len(content)} Bytes)"

    def _keep(self, name, content):
        address = f"upload://{hashlib.sha1(content).hexdigest()}.{name.rpartition('.')[2]}"
        self._uploads[address] = name, content
        return address

    def write(self, user, raw, topic=MAIN_TOPIC, *, event="post_created", **fields):
        """The `Delivery` of a post with exactly this Markdown."""
        with self._lock:
            if user in self.new_users:
                today = [post for post in self.posts if post["created_at"] > _iso(self.clock() - 86_400)]
                assert sum(post["username"] == user for post in today) < 10, "the forum takes no more replies today"
            post = self._add_post(user, raw, topic, **fields)
            archetype = "private_message" if self.topics[topic].members else "regular"
            return self.deliver({"post": {**post, "topic_archetype": archetype}}, event, user)

    def deliver(self, payload, event="post_created", user=""):
        body = payload if isinstance(payload, bytes) else json.dumps(payload, ensure_ascii=False).encode()
        headers = {
            "content-type": "application/json",
            "x-discourse-instance": self.url,
            "x-discourse-event-id": str(next(self._ids)),
            "x-discourse-event-type": event.partition("_")[0],
            "x-discourse-event": event,
            "x-discourse-event-signature": signature(body),
        }
        return Delivery(self.platform, headers, body, user)

    def open_pm(self, *members, **fields):
        assert members[0] not in self.new_users, "a new user cannot start a PM"
        topic = Topic(next(self._ids), list(members), **fields)
        self.topics[topic.id] = topic
        return topic

    def serve(self, call):
        if (call.headers.get("api-key"), call.headers.get("api-username", "").lower()) != (API_KEY, REFEREE):
            return self._reject(403, "the API key or username is wrong")
        if call.path.startswith("/uploads/short-url/"):
            upload = self._uploads.get(call.path.replace("/uploads/short-url/", "upload://"))
            return (200, {}, upload[1]) if upload else NOT_FOUND
        routes = {
            r"POST /posts": self._create_post,
            r"POST /uploads": self._upload,
            r"GET /(posts|private-posts)": self._list_posts,
            r"GET /t/(\d+)/last": self._show_topic,
            r"GET /t/external_id/([\w-]+)": self._find_topic,
            r"GET /u/([^/]+)": self._show_user,
            r"GET /admin/users/(-?\d+)": self._show_staff_record,
            r"PUT /admin/users/(-?\d+)/silence": self._silence,
            r"PUT /admin/users/(-?\d+)/unsilence": self._unsilence,
        }
        for pattern, route in routes.items():
            if found := re.fullmatch(pattern + r"\.json", f"{call.method} {call.path}"):
                return route(call, *found.groups())
        return self._reject(404, f"there is no {call.method} {call.path}")

    def _reject(self, status, why):
        self.rejected.append(why)
        return status, {}, {"errors": [why]}

    def _add_post(self, user, raw, topic, **fields):
        post = {
            "id": next(self._ids),
            "topic_id": topic,
            "post_number": 1 + sum(post["topic_id"] == topic for post in self.posts),
            "post_type": 1,
            "created_at": _iso(self.clock()),
            "raw": raw,
            "user_id": self.users[user],
            "username": user,
            "name": f"{user.title()} Realname",
            **self._roles(user),
            "trust_level": 0 if user in self.new_users else 2,
            "hidden": False,
            "deleted_at": None,
            "version": 1,
            "reply_to_post_number": None,
            **fields,
        }
        self.posts.append(post)
        return post

    def _roles(self, user):
        admin = user == "maude" or (user == REFEREE and self.referee_is_admin)
        moderator = user == REFEREE and self.referee_is_moderator
        return {"admin": admin, "moderator": moderator, "staff": admin or moderator}

    def _create_post(self, call):
        """An identical request within two minutes gets the first one's answer, and posts nothing."""
        at, answer = self._recent.get(call.body, (None, None))
        if at is None or self.clock() - at >= 120:
            answer = self._create_new_post(call.json())
            self._recent[call.body] = self.clock(), answer
        if self.answers_to_lose:
            self.answers_to_lose -= 1
            self._recent.clear()  # the next attempt comes from another address
            return 504, {}, b"<html>Gateway Timeout</html>"
        return answer

    def _create_new_post(self, fields):
        opens_pm = fields.get("archetype") == "private_message"
        if not opens_pm and not self._can_see(fields.get("topic_id")):
            return NOT_FOUND
        private = opens_pm or bool(self.topics[fields["topic_id"]].members)
        if why := _body_fault(fields["raw"], private) or (opens_pm and self._pm_fault(fields)):
            return self._reject(422, why)
        if opens_pm:
            topic = self.open_pm(REFEREE, fields["target_recipients"], external_id=fields.get("external_id", ""))
        else:
            topic = self.topics[fields["topic_id"]]
        readers = [member for member in topic.members or ["public"] if member != REFEREE]
        for reader in readers:
            seen = cook(fields["raw"], reader, self.users, self._uploads)
            seen.thread = str(topic.id)
            self.seen.append(seen)
        answering = fields.get("reply_to_post_number")
        return 200, {}, self._add_post(REFEREE, fields["raw"], topic.id, reply_to_post_number=answering)

    def _pm_fault(self, fields):
        title, external_id = fields.get("title", ""), fields.get("external_id", "")
        if not 2 <= len(title) <= 255 or len(set(title.encode())) < 10 or re.search(r"\w{31}", title):
            return "the title is too short, too long or unclear"
        if fields.get("target_recipients") not in self.users:
            return "a recipient does not exist"
        if not re.fullmatch(r"[A-Za-z0-9_-]{0,50}", external_id):
            return "the external id is invalid"
        if external_id and any(topic.external_id == external_id for topic in self.topics.values()):
            return "the external id is taken"
        return None

    def _upload(self, call):
        form = call.multipart()
        if form["upload_type"][1] != b"composer" or form.get("for_private_message", (None, b""))[1] != b"true":
            return self._reject(422, "only pictures can be uploaded outside a PM")
        if not self.takes_uploads:
            return 422, {}, {"errors": ["Sorry, the file you are trying to upload is not authorized."]}
        return 200, {}, {"id": next(self._ids), "short_url": self._keep(*form["file"])}

    def _can_see(self, topic_id):
        topic = self.topics.get(topic_id)
        return topic is not None and (not topic.members or REFEREE in topic.members or self.referee_is_admin)

    def _list_posts(self, call, which):
        private = which == "private-posts"
        posts = [
            post
            for post in reversed(self.posts)
            if self._can_see(post["topic_id"])
            and bool(self.topics[post["topic_id"]].members) == private
            and post["id"] < int(call.query.get("before", 2**31))
        ]
        return 200, {}, {"private_posts" if private else "latest_posts": posts[:50]}

    def _show_topic(self, call, topic_id):
        if not self._can_see(int(topic_id)):
            return FORBIDDEN if int(topic_id) in self.topics else NOT_FOUND
        topic = self.topics[int(topic_id)]
        posts = [post for post in self.posts if post["topic_id"] == topic.id][-20:]
        if call.query.get("include_raw") != "true":
            posts = [{key: value for key, value in post.items() if key != "raw"} for post in posts]
        details = {}
        if topic.members:
            details["allowed_users"] = [{"id": self.users[name], "username": name} for name in topic.members]
            details["allowed_groups"] = [{"name": name} for name in topic.groups]
        return 200, {}, {"id": topic.id, "closed": topic.closed, "details": details, "post_stream": {"posts": posts}}

    def _find_topic(self, call, external_id):
        for topic in self.topics.values():
            if topic.external_id == external_id:
                return 301, {"Location": f"{self.url}/t/a-slug/{topic.id}.json"}, b""
        return NOT_FOUND

    def _user(self, name):
        return {"id": self.users[name], "username": name, "name": f"{name.title()} Realname", **self._roles(name)}

    def _named(self, user_id):
        return next((name for name, known in self.users.items() if known == int(user_id)), None)

    def _show_user(self, call, handle):
        name = next((name for name in self.users if name.lower() == handle.lower()), None)
        return (200, {}, {"user": self._user(name)}) if name else NOT_FOUND

    def _show_staff_record(self, call, user_id):
        if not (self.key_is_global and (name := self._named(user_id))):
            return NOT_FOUND
        penalty = {"silenced_till": _iso(self.muted[name])} if name in self.muted else {}
        return 200, {}, {**self._user(name), **penalty}

    def _silence(self, call, user_id):
        fields = call.json()
        if not (name := self._named(user_id)):
            return NOT_FOUND
        if not fields.get("silenced_till") or not 0 < len(fields.get("reason", "")) <= 300 or "post_action" in fields:
            return self._reject(400, "a silence needs an end and a reason of at most 300 characters, and no more")
        if self._roles(name)["staff"]:
            return FORBIDDEN
        if self.muted.get(name, 0) > self.clock():
            return 409, {}, {"failed": "FAILED", "message": "User was already silenced"}
        self.muted[name] = int(datetime.fromisoformat(fields["silenced_till"]).timestamp())
        return 200, {}, {"silence": {"silenced": True, "silenced_till": fields["silenced_till"]}}

    def _unsilence(self, call, user_id):
        self.muted.pop(self._named(user_id), None)
        return 200, {}, {"unsilence": {"silenced": False}}


def _body_fault(raw, private):
    """Comments count toward the longest post, and toward nothing else."""
    counted = " ".join(re.sub(r"<!--.*?-->", "", raw).split())
    if len(raw) > 32_000 or len(counted) < (10 if private else 20):
        return "the body is too long or too short"
    if len(set(counted.encode())) < (3 if private else 7) or not any(map(str.isalnum, counted)) or counted.isupper():
        return "the body seems unclear"
    return None
