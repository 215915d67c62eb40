from uuid import uuid4

from adapters.chat.platform import Webhook
from adapters.chat.telegram import PLATFORM
from engine.ports.chat import Post
from engine.text.messages import message
from engine.text.people import Direct, Person, Place
from tests.support.telegram import GROUP, IDS

NOW = 1_800_000_000
COMMUNITY = str(GROUP)
ARENA = Place("telegram", COMMUNITY, COMMUNITY)


def connected(telegram, **changes):
    given = {name.removeprefix("DUELBOT_TELEGRAM_").lower(): value for name, value in telegram.environment().items()}
    return PLATFORM(PLATFORM.settings_type(**given | changes), telegram.clock)


def person(name):
    return Person("telegram", str(IDS[name]), name, name)


def handle(name):
    return Person("telegram", handle=name)


def direct(name):
    return Direct("telegram", COMMUNITY, person(name))


def webhook(delivery):
    return Webhook(delivery.headers, delivery.body, NOW)


def read(bot, delivery):
    return bot.parse(webhook(delivery))


def post(*blocks, to=ARENA, in_series=False, **extras):
    return Post(id=uuid4().hex[:25], to=to, message=message(*blocks, **extras), in_series=in_series)


def methods(telegram):
    return [call.path.rpartition("/")[2] for call in telegram.calls]
