"""The courier alone, on a clock that the test moves."""

from adapters.chat.platform import BareChat
from adapters.chat.room import ROOM
from adapters.store.sqlite import SqliteStore
from adapters.timers.local import LocalTimers
from engine.ports.world import World
from engine.referee import Referee
from engine.storage.outbox_items import Send, queue_key
from engine.storage.transaction import transact
from engine.text.messages import line, message
from engine.text.people import Place
from engine.text.plain import plain_text
from tests.support.club import START


class Crash(BaseException):
    """The process dies."""


class Outbox(BareChat):
    """An outbox, and a platform that fails as it is told to."""

    def __init__(self):
        self.now, self.sent, self.faults, self.pauses, self.incidents, self.posts = START, [], [], [], [], []
        self.store, self.timers = SqliteStore(":memory:"), LocalTimers()
        tokens = iter(range(10**9))
        self.referee = Referee(
            World(
                read_rows=None,
                store=self.store,
                timers=self.timers,
                chats={ROOM: self},
                clock=lambda: self.now,
                entropy=lambda size: f"{next(tokens):0{2 * size}x}",
                pause=self.pauses.append,
                report=self.incidents.append,
            )
        )

    def send(self, post, memo):
        self.posts.append(post)
        if self.faults:
            fault = self.faults.pop(0)
            if isinstance(fault, BaseException):
                raise fault
            fault()
        self.sent.append(plain_text(post.message.blocks))

    def write(self, *texts, queue="one", channel=None, duel=""):
        for text in texts:
            send = Send(Place(ROOM, ROOM, channel or queue), message(line(text)), duel)
            transact(self.referee.world, lambda transaction, send=send: transaction.enqueue("l", queue, send))

    def deliver(self, queue="one"):
        self.referee.deliver(queue_key("l", queue).partition)

    def stored(self, kind):
        return [item for item in self.store.scan() if item.kind == kind]
