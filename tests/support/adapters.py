"""Driving one adapter at its own boundary, against its stand-in."""

import base64
import itertools
import json

from hypothesis import strategies as st

from adapters.chat import platform_named
from adapters.chat.platform import Webhook
from engine.ports.chat import Post
from engine.text.messages import (
    Bars,
    Button,
    Code,
    CommandText,
    Gauge,
    Line,
    Mention,
    Message,
    Strong,
    Table,
    Time,
    UserText,
)
from tests.support.paths import ROOT

NOW = 1_800_000_000


class Bot:
    """A platform's adapter, with as much of the handler and the courier as it takes to use it."""

    def __init__(self, stand_in_type):
        self.now = NOW
        self.stand_in = stand_in_type(lambda: self.now)
        self._posts = itertools.count(1)
        self._promised = None
        self.adapter = self.configured()

    def configured(self, **changes):
        kind = platform_named(self.stand_in.platform)
        prefix = f"DUELBOT_{kind.name.upper()}_"
        values = {name.removeprefix(prefix).lower(): value for name, value in self.stand_in.environment().items()}
        return kind(kind.settings_type(**values | changes), lambda: self.now)

    def verifies(self, delivery):
        return self.adapter.verify(Webhook(delivery.headers, delivery.body, self.now))

    def read(self, delivery):
        assert self.verifies(delivery)
        webhook = Webhook(delivery.headers, delivery.body, self.now)
        (event,) = batch.webhooks if (batch := self.adapter.unpack(webhook)) else [webhook]
        return self.adapter.parse(event)

    def answer(self, delivery, answer=None, *, more_follows=False):
        request = self.read(delivery)
        self._promised = request.reply if more_follows else None
        response = self.adapter.respond(request, answer, more_follows=more_follows)
        if batch := self.adapter.unpack(Webhook(delivery.headers, delivery.body, self.now)):
            response = batch.response
        self.stand_in.answered(delivery, response.status, response.body)
        return request

    def post(self, to, message, memo=None, **fields):
        """Send a message, and return what people saw of it."""
        before = len(self.stand_in.seen)
        usual = {"id": f"post{next(self._posts)}", "is_answer": to == self._promised}
        post = Post(to=to, message=message, **usual | fields)
        self.adapter.send(post, {} if memo is None else memo)
        return self.stand_in.seen[before:]


def sample_webhook(name):
    event = json.loads((ROOT / "events" / name).read_text())
    body = base64.b64decode(event["body"]) if event["isBase64Encoded"] else event["body"].encode()
    return Webhook(event["headers"], body, NOW)


def any_message(people, *, well_formed=False):
    """Messages of every shape and length, full of markup. Well-formed ones have no lone surrogate or blank button."""
    broken = [] if well_formed else ["\ud800"]
    scraps = st.sampled_from(["`", "```", "*", "_", "\\", "@everyone", "<@1>", "\n", " ", "> ", "😀", "שלום", *broken])
    short = st.lists(scraps | st.text(max_size=4), max_size=5).map("".join)
    text = short | st.builds(str.__mul__, short, st.just(300))
    spans = st.one_of(
        *(st.builds(kind, text) for kind in (UserText, Strong, Code, CommandText)),
        st.text(max_size=20),
        st.builds(Mention, text, st.sampled_from([(), people])),
        st.builds(Time, st.integers(0, 2 * NOW)),
    )
    blocks = st.one_of(
        st.builds(Line, st.lists(spans, max_size=5).map(tuple)),
        st.builds(Bars, text, st.just((Gauge("Health", 3, 10),))),
        st.builds(Table, st.tuples(short, short), st.lists(st.tuples(text, short), max_size=4).map(tuple)),
    )
    buttons = st.lists(
        st.builds(Button, text.map("Take {}".format) if well_formed else text, st.just("accept")), max_size=25
    )
    return st.builds(Message, st.lists(blocks, max_size=4).map(tuple), buttons.map(tuple))


@st.composite
def damaged(draw, value):
    """A JSON value with one of its parts, at any depth, replaced or removed."""
    if not (isinstance(value, dict | list) and value and draw(st.integers(0, 5))):
        return draw(st.sampled_from([None, True, -1, 10**30, 1.5, "", "9" * 5000, [], {}, [{}]]) | st.text(max_size=5))
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 4)):
        copy[key] = draw(damaged(value[key]))
    else:
        del copy[key]
    return copy
