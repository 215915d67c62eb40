"""The stand-in, with an adapter connected to it and a clock that a test can move."""

from itertools import count

from adapters.chat.platform import Webhook
from adapters.chat.slack import PLATFORM
from adapters.chat.slack.settings import Settings
from engine.ports.chat import Post
from engine.text.messages import Message, line, message
from engine.text.people import Direct, Person, Place
from tests.support.slack import CHANNEL, TEAM, USERS, SlackStandIn

NOW = 1_800_000_000
ALICE, BOBBY, MAUDE = (Person("slack", USERS[name]) for name in ("alice", "bobby", "maude"))
ARENA = Place("slack", TEAM, CHANNEL)
TO_ALICE = Direct("slack", TEAM, ALICE)


class Workspace(SlackStandIn):
    def __init__(self):
        super().__init__(lambda: self.now)
        self.now = NOW
        settings = {name.removeprefix("DUELBOT_SLACK_").lower(): value for name, value in self.environment().items()}
        self.adapter = PLATFORM(Settings(**settings), self.clock)
        self._posts = count()

    def parsed(self, delivery):
        webhook = Webhook(delivery.headers, delivery.body, self.now)
        assert self.adapter.verify(webhook)
        return self.adapter.parse(webhook)

    def send(self, to, content, memo=None, *, post_id=None, in_series=False):
        """Send a message or a line of our own wording. Returns the last thing that people saw."""
        content = content if isinstance(content, Message) else message(line(content))
        post = Post(id=post_id or f"p{next(self._posts)}", to=to, message=content, in_series=in_series)
        self.adapter.send(post, {} if memo is None else memo)
        return self.seen[-1] if self.seen else None

    def answer(self, delivery, content):
        response = self.adapter.respond(self.parsed(delivery), content, more_follows=False)
        self.answered(delivery, response.status, response.body)
        return response

    def paths(self):
        return [call.path.removeprefix("/api/") for call in self.calls]
