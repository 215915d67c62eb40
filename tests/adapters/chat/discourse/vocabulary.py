from itertools import count

from adapters.chat.discourse import PLATFORM
from adapters.chat.platform import Webhook
from engine.ports.chat import Post
from engine.text.messages import Message, line, message
from engine.text.people import Direct, Person, Place
from tests.support.discourse import MAIN_TOPIC

NOW = 1_800_000_000
HOST = "127.0.0.1"
ARENA = Place("discourse", HOST, str(MAIN_TOPIC))
ALICE = Person("discourse", "11", "alice", "alice")
BOBBY = Person("discourse", "12", "bobby", "bobby")
MAUDE = Person("discourse", "1", "maude", "maude")
TO_ALICE = Direct("discourse", HOST, ALICE)

_ids = count()


def connect(forum, **changes):
    values = {name.removeprefix("DUELBOT_DISCOURSE_").lower(): value for name, value in forum.environment().items()}
    return PLATFORM(PLATFORM.settings_type(**{**values, **changes}), lambda: forum.clock())


def webhook(delivery):
    return Webhook(delivery.headers, delivery.body, NOW)


def heard(bot, delivery):
    assert bot.verify(webhook(delivery))
    return bot.parse(webhook(delivery))


def named(handle):
    return Person("discourse", handle=handle)


def post(content="Ember lands a punch on Frost.", to=ARENA, **fields):
    shown = content if isinstance(content, Message) else message(line(content))
    return Post(id=f"post{next(_ids)}", to=to, message=shown, **fields)
