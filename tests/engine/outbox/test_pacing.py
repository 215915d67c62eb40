"""Everything that is bound for one chat shares its back-off, and takes turns after it."""

import msgspec
import pytest

from adapters.chat.room import ROOM, Room
from engine.ports.chat import TryLater
from engine.ports.store import Put
from engine.referee import Referee
from engine.storage.outbox_items import STUCK_AFTER, answer_to
from engine.storage.transaction import transact
from engine.text.messages import line, message
from engine.text.people import Place
from engine.text.plain import plain_text
from engine.text.words import DAY, HOUR, MINUTE
from tests.support.outbox import Outbox

HALL = Place(ROOM, ROOM, "hall")


class Hall(Outbox):
    """One channel, to which each item is delivered as soon as it is written."""

    def __init__(self):
        super().__init__()
        self.fault = lambda text: None
        self.alarms = 0

    def send(self, post, memo):
        if fault := self.fault(plain_text(post.message.blocks)):
            self.faults.append(fault)
        super().send(post, memo)

    def post(self, text, duel=""):
        self.write(text, queue=f"{duel}#x", channel="hall", duel=duel)
        self.deliver(f"{duel}#x")

    def answer(self, name, text):
        queue, send = answer_to(Room(()).request(name, "/duel help", "id", HALL, pressed=False), message(line(text)))
        transact(self.referee.world, lambda transaction: transaction.enqueue("l", queue, send))
        self.deliver(queue)

    def refuse_for(self, seconds):
        self.faults.append(TryLater("ratelimited", seconds))

    def wait(self, seconds):
        until = self.now + seconds
        while self.timers._alarms and (at := self.timers._alarms[0][0]) <= until:
            self.now = at
            for key in self.timers.ringing(at):
                self.alarms += 1
                self.referee.ring(key)
        self.now = until


@pytest.fixture
def hall():
    return Hall()


def test_duels_go_first_then_news_and_then_each_members_answers_in_turn(hall):
    hall.refuse_for(30)
    for text in ("a1", "a2", "a3"):
        hall.answer("alice", text)
    hall.answer("bobby", "b1")
    hall.post("news")
    hall.post("turn", duel="d2")
    assert len(hall.posts) == 1

    hall.wait(31)
    assert hall.sent == ["turn", "news", "a1", "b1", "a2", "a3"]
    assert (hall.alarms, hall.stored("back-off"), hall.stored("letter")) == (1, [], [])


@pytest.mark.parametrize("hint", [40, None])
def test_refused_calls_and_alarms_do_not_grow_with_the_queue(hint):
    def cost_of(duels):
        hall = Hall()
        hall.fault = lambda _: TryLater("down", hint)
        for number in range(duels):
            hall.post("turn", duel=f"d{number}")
        for _ in range(10):
            hall.wait(MINUTE)
            hall.referee.sweep()
        cost = len(hall.posts), hall.alarms
        hall.fault = lambda _: None
        hall.wait(2 * MINUTE)
        assert len(hall.sent) == duels
        return cost

    assert cost_of(40) == cost_of(5)
    assert max(cost_of(5)) < 20


def test_another_process_obeys_a_back_off_in_its_sweep_and_learns_of_it_from_one_refusal(hall):
    hall.fault = lambda _: TryLater("ratelimited", HOUR)
    hall.post("turn", duel="d2")
    hall.now += STUCK_AFTER
    Referee(hall.referee.world).sweep()
    assert len(hall.posts) == 1

    hall.referee = Referee(hall.referee.world)
    for duel in ("d3", "d4", "d5"):
        hall.post("turn", duel=duel)
    assert len(hall.posts) == 2


def test_one_message_that_always_fails_holds_up_its_chat_for_a_minute_at_most(hall):
    hall.fault = lambda text: TryLater("HTTP 500") if text == "poison" else None
    hall.post("poison", duel="d2")
    hall.wait(DAY)
    for number in range(1, 70):
        hall.post("turn", duel="d3")
        hall.wait(MINUTE + 1)
        assert len(hall.sent) == number


@pytest.mark.parametrize(
    ("wait", "sent"), [(30, ["news", "1", "2"]), (2 * MINUTE, ["news", "2"]), (2 * HOUR, ["news"])]
)
def test_only_answers_go_stale_and_a_members_latest_lasts_longest(hall, wait, sent):
    hall.refuse_for(wait)
    hall.post("news")
    hall.answer("alice", "1")
    hall.answer("alice", "2")
    hall.wait(wait + 1)
    assert (hall.sent, hall.stored("letter")) == (sent, [])


def test_a_call_that_hung_is_not_made_again_on_the_spot(hall):
    def hang(_):
        hall.now += 10
        return TryLater("ReadTimeoutError")

    hall.fault = hang
    hall.post("turn", duel="d2")
    assert (len(hall.posts), hall.pauses) == (1, [])


def test_a_damaged_back_off_loses_nothing(hall):
    hall.refuse_for(30)
    hall.post("news")
    (stored,) = hall.stored("back-off")
    hall.store.commit([Put(msgspec.structs.replace(stored, body="{"), stored.version)])
    hall.wait(STUCK_AFTER)
    hall.referee.sweep()
    assert hall.sent == ["news"]
