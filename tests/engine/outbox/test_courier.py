import msgspec
import pytest

from adapters.chat.room import ROOM
from adapters.store.sqlite import SqliteStore
from adapters.timers.local import LocalTimers
from engine.outbox.courier import LEASE
from engine.ports.chat import TryLater, Undeliverable
from engine.ports.store import Put, Unavailable
from engine.ports.world import World
from engine.referee import Referee
from engine.storage.outbox_items import STUCK_AFTER, Send, SetAside, lane_key
from engine.storage.transaction import transact
from engine.text.messages import line, message
from engine.text.people import Place
from engine.text.plain import plain_text
from engine.text.words import DAY
from tests.support.club import START


class Crash(BaseException):
    """The process dies."""


class Office:
    """An outbox, and a platform that fails as it is told to."""

    def __init__(self):
        self.now, self.sent, self.faults, self.pauses, self.incidents, self.posts = START, [], [], [], [], []
        self.store, self.timers = SqliteStore(":memory:"), LocalTimers()
        tokens = iter(range(10**9))
        self.referee = Referee(
            World(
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

    def write(self, *texts, lane="one"):
        for text in texts:
            send = Send(Place(ROOM, ROOM, lane), message(line(text)))
            transact(self.referee.world, lambda transaction, send=send: transaction.enqueue("l", lane, send))

    def deliver(self, lane="one"):
        self.referee.deliver(lane_key("l", lane).partition)

    def stored(self, kind):
        return [item for item in self.store.scan() if item.kind == kind]


@pytest.fixture
def office():
    return Office()


def test_letters_go_out_in_order_and_once(office):
    office.write(*"abcdefg")
    office.deliver()
    office.deliver()
    assert office.sent == list("abcdefg")
    assert not office.stored("letter")


def test_a_second_courier_leaves_a_leased_lane_alone_and_the_first_looks_again(office):
    office.write("a")
    office.faults.append(lambda: (office.write("b"), office.deliver()))
    office.deliver()
    assert office.sent == ["a", "b"]


def test_a_short_retry_hint_is_waited_out(office):
    office.write("a", "b")
    office.faults.append(TryLater("ratelimited", 1.5))
    office.deliver()
    assert (office.sent, office.pauses) == (["a", "b"], [1.5])


def test_a_long_retry_hint_is_obeyed_by_an_alarm(office):
    office.write("a", "b")
    office.faults.append(TryLater("ratelimited", 600))
    office.deliver()
    office.now += 600
    office.deliver()
    assert (office.sent, office.pauses) == ([], [])

    office.now = office.timers.next_at()
    office.referee.ring(*office.timers.ringing(office.now))
    assert office.sent == ["a", "b"]


def test_one_waiting_lane_holds_up_no_other(office):
    office.write("a")
    office.write("b", lane="two")
    office.faults.append(TryLater("down", DAY))
    office.now += STUCK_AFTER
    office.referee.sweep()
    assert office.sent == ["b"]


def test_what_fails_for_good_is_set_aside_and_the_rest_goes_on(office):
    office.write("a", "b")
    office.faults.append(Undeliverable("invalid_blocks"))
    office.deliver()
    assert office.sent == ["b"]
    assert [SetAside.from_item(item).error for item in office.stored("set-aside")] == ["invalid_blocks"]
    assert [incident.what for incident in office.incidents] == ["set aside"]


def test_a_store_that_is_throttled_during_an_errand_sets_nothing_aside(office):
    office.write("a")
    office.faults += [Unavailable("throttled")] * 6
    for _ in range(6):
        office.now += STUCK_AFTER
        office.referee.sweep()
    assert (office.sent, office.stored("set-aside")) == (["a"], [])


def test_after_a_crash_the_letter_is_sent_again_once_the_lease_has_run_out(office):
    office.write("a")
    office.faults.append(Crash())
    with pytest.raises(Crash):
        office.deliver()
    office.deliver()
    assert office.sent == []

    office.now += LEASE
    office.referee.sweep()
    assert office.sent == ["a"]
    assert [(post.id, post.is_retry) for post in office.posts] == [
        (office.posts[0].id, False),
        (office.posts[0].id, True),
    ]


def test_a_letter_that_breaks_its_adapter_is_set_aside_without_its_text_in_the_log(office):
    office.write("a secret", "b")
    office.faults += [ValueError("a secret")] * 5
    for _ in range(3):
        office.now += STUCK_AFTER
        office.referee.sweep()
    assert office.sent == ["b"]
    assert "secret" not in repr(office.incidents)


@pytest.mark.parametrize("damage", [{"body": "{"}, {"format": 99}])
def test_an_unreadable_letter_blocks_nothing(office, damage):
    office.write("a", "b")
    first = office.stored("letter")[0]
    office.store.commit([Put(msgspec.structs.replace(first, **damage), first.version)])
    office.deliver()
    assert office.sent == ["b"]
    assert len(office.stored("set-aside")) == 1
