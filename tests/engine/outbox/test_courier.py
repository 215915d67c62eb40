import msgspec
import pytest

from engine.outbox.attempts import LEASE
from engine.ports.chat import TryLater, Undeliverable
from engine.ports.store import Put, Unavailable
from engine.referee import Referee
from engine.storage.outbox_items import STUCK_AFTER, SetAside
from engine.text.words import DAY
from tests.support.outbox import Crash, Outbox


@pytest.fixture
def outbox():
    return Outbox()


def test_letters_go_out_in_order_and_once(outbox):
    outbox.write(*"abcdefg")
    outbox.deliver()
    outbox.deliver()
    assert outbox.sent == list("abcdefg")
    assert not outbox.stored("letter")


def test_a_second_courier_leaves_a_leased_lane_alone_and_the_first_looks_again(outbox):
    outbox.write("a")
    outbox.faults.append(lambda: (outbox.write("b"), outbox.deliver()))
    outbox.deliver()
    assert outbox.sent == ["a", "b"]


def test_a_short_retry_hint_is_waited_out(outbox):
    outbox.write("a", "b")
    outbox.faults.append(TryLater("ratelimited", 1.5))
    outbox.deliver()
    assert (outbox.sent, outbox.pauses) == (["a", "b"], [1.5])


def test_a_long_retry_hint_is_obeyed_by_an_alarm(outbox):
    outbox.write("a", "b")
    outbox.faults.append(TryLater("ratelimited", 600))
    outbox.deliver()
    outbox.now += 600
    outbox.deliver()
    assert (outbox.sent, outbox.pauses) == ([], [])

    outbox.now += 1
    outbox.referee.ring(*outbox.timers.ringing(outbox.now))
    assert outbox.sent == ["a", "b"]


def test_one_waiting_lane_holds_up_no_other(outbox):
    outbox.write("a")
    outbox.write("b", queue="two")
    outbox.faults.append(TryLater("down", DAY))
    outbox.now += STUCK_AFTER
    outbox.referee.sweep()
    assert outbox.sent == ["b"]


def test_what_fails_for_good_is_set_aside_and_the_rest_goes_on(outbox):
    outbox.write("a", "b")
    outbox.faults.append(Undeliverable("invalid_blocks"))
    outbox.deliver()
    assert outbox.sent == ["b"]
    assert [SetAside.from_item(item).error for item in outbox.stored("set-aside")] == ["invalid_blocks"]
    assert [incident.what for incident in outbox.incidents] == ["set aside"]


def test_a_store_that_is_throttled_during_an_errand_sets_nothing_aside(outbox):
    outbox.write("a")
    outbox.faults += [Unavailable("throttled")] * 6
    for _ in range(6):
        outbox.now += STUCK_AFTER
        outbox.referee.sweep()
    assert (outbox.sent, outbox.stored("set-aside")) == (["a"], [])


def test_after_a_crash_the_letter_is_sent_again_once_the_lease_has_run_out(outbox):
    outbox.write("a")
    outbox.faults.append(Crash())
    with pytest.raises(Crash):
        outbox.deliver()
    outbox.deliver()
    assert outbox.sent == []

    outbox.now += LEASE
    outbox.referee.sweep()
    assert outbox.sent == ["a"]
    assert [(post.id, post.is_retry) for post in outbox.posts] == [
        (outbox.posts[0].id, False),
        (outbox.posts[0].id, True),
    ]


def test_a_restart_takes_over_a_dead_couriers_lease_within_ten_seconds(outbox):
    outbox.write("a")
    outbox.faults.append(Crash())
    with pytest.raises(Crash):
        outbox.deliver()
    outbox.write("b", queue="two")

    restarted = Referee(outbox.referee.world)
    restarted.take_over(restarted.ring)
    assert outbox.sent == ["b", "a"]
    assert sum(outbox.pauses) < 10


def test_a_restart_leaves_alone_a_lease_that_a_living_process_takes_meanwhile(outbox):
    def begin_a_send(_):
        outbox.write("b")
        outbox.faults.append(Crash())
        with pytest.raises(Crash):
            outbox.deliver()

    outbox.write("a")
    outbox.deliver()
    outbox.write("c")
    restarted = Referee(msgspec.structs.replace(outbox.referee.world, pause=begin_a_send))
    restarted.take_over(restarted.ring)
    assert outbox.sent == ["a", "c"]


def test_once_it_is_stopping_it_begins_no_new_send(outbox):
    outbox.write("a", "b")
    outbox.faults.append(outbox.referee.stop)
    outbox.deliver()
    assert (outbox.sent, len(outbox.stored("letter"))) == (["a"], 1)


def test_a_letter_that_breaks_its_adapter_is_set_aside_without_its_text_in_the_log(outbox):
    outbox.write("a secret", "b")
    outbox.faults += [ValueError("a secret")] * 5
    for _ in range(3):
        outbox.now += STUCK_AFTER
        outbox.referee.sweep()
    assert outbox.sent == ["b"]
    assert "secret" not in repr(outbox.incidents)


@pytest.mark.parametrize("damage", [{"body": "{"}, {"format": 99}])
def test_an_unreadable_letter_blocks_nothing(outbox, damage):
    outbox.write("a", "b")
    first = outbox.stored("letter")[0]
    outbox.store.commit([Put(msgspec.structs.replace(first, **damage), first.version)])
    outbox.deliver()
    assert outbox.sent == ["b"]
    assert len(outbox.stored("set-aside")) == 1
