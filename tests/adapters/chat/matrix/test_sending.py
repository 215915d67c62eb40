"""What the bot posts, and where."""

import pytest
from hypothesis import given, settings

from adapters.chat.matrix.rooms import place_of
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import UserText, line, message
from engine.text.people import Direct, Person
from tests.support.adapters import any_message
from tests.support.matrix import ARENA, BOT, USERS, error

ALICE = Person("matrix", USERS["alice"])
HAND = message(line("Your hand."))


def test_any_message_is_accepted_and_pings_only_whom_it_mentions(bot):
    @settings(max_examples=30)
    @given(any_message((ALICE,), well_formed=True))
    def check(anything):
        assert {ping for seen in bot.post(place_of(ARENA), anything) for ping in seen.pings} <= {"alice"}

    check()


def test_typed_text_is_no_link_and_no_command_for_another_bot(bot):
    typed = "!ban https://a.example b.example #room:c.example"
    (seen,) = bot.post(place_of(ARENA), message(line("{name}", name=UserText(typed))))
    assert (seen.text, seen.styled, bot.stand_in.calls[-1].json()["body"][0] == "!") == (typed, [], False)


def test_a_post_that_is_sent_again_shows_once(bot):
    assert [len(bot.post(place_of(ARENA), HAND, id="same")) for _ in range(2)] == [1, 0]


def test_a_post_whose_thread_is_refused_goes_to_the_room(bot):
    assert [seen.thread for seen in bot.post(place_of(ARENA, "$gone"), HAND)] == [""]


@pytest.mark.parametrize(
    ("answer", "kind", "seconds"),
    [
        (error(429, "M_LIMIT_EXCEEDED", retry_after_ms=2500), TryLater, 2.5),
        (error(401, "M_UNKNOWN_TOKEN"), TryLater, None),
        ((404, {}, b"<html>No such site</html>"), TryLater, None),
        (error(403, "M_FORBIDDEN"), Undeliverable, None),
    ],
)
def test_only_the_homeservers_own_refusal_is_final(bot, answer, kind, seconds):
    bot.stand_in.faults.append(answer)
    with pytest.raises(kind) as fault:
        bot.post(place_of(ARENA), HAND)
    assert getattr(fault.value, "seconds", None) == seconds


def test_a_player_keeps_one_private_room_and_is_invited_back_to_it(bot):
    bot.post(Direct("matrix", ARENA, ALICE), HAND)
    (own,) = (state for room, state in bot.stand_in.rooms.items() if room != ARENA)
    own["m.room.member", ALICE.id] = {"membership": "leave"}
    assert [seen.to for seen in bot.post(Direct("matrix", ARENA, ALICE), HAND)] == ["alice"]
    assert len(bot.stand_in.rooms) == 2


@pytest.mark.parametrize(("user", "membership"), [(USERS["bobby"], "invite"), (BOT, "leave")])
def test_a_private_answer_goes_elsewhere_once_its_room_is_no_longer_ours_alone(bot, user, membership):
    request = bot.read(bot.stand_in.say("alice", "status", private=True))
    bot.stand_in.rooms[bot.stand_in.own_room("alice")]["m.room.member", user] = {"membership": membership}
    assert [seen.to for seen in bot.post(request.reply, HAND)] == ["alice"]


def test_secrets_leave_a_private_room_that_has_been_upgraded(bot):
    bot.post(Direct("matrix", ARENA, ALICE), HAND)
    (own,) = (state for room, state in bot.stand_in.rooms.items() if room != ARENA)
    own["m.room.tombstone", ""] = {"replacement_room": "!newer"}
    assert [seen.to for seen in bot.post(Direct("matrix", ARENA, ALICE), HAND)] == ["alice"]
    assert len(bot.stand_in.rooms) == 3
