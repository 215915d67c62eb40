import pytest

from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import Button, line, message
from engine.text.people import Direct, Place
from tests.adapters.chat.discord.cast import ALICE, ARENA, NEWS
from tests.support.discord import CHANNEL, GUILD, THREAD

TURN = message(line("Your move."), buttons=[Button("Punch", "punch")])
LONG = message(line("a" * 1500), line("b" * 1500))
SENT = (200, {}, {"id": "1"})
TO_ALICE = Direct("discord", GUILD, ALICE)


def threads_of(bot, memo, posts, to=ARENA):
    """Where each of a duel's next posts goes."""
    return [bot.post(to, TURN, memo, in_series=True)[0].thread for _ in range(posts)]


def test_a_duel_in_a_thread_stays_there(bot):
    assert threads_of(bot, {}, 2, Place("discord", GUILD, CHANNEL, THREAD)) == [THREAD, THREAD]


def test_a_duels_first_post_starts_a_thread_that_is_named_after_it(bot, discord):
    memo = {}
    bot.post(ARENA, message(line("*d7k2* · " + "🐉" * 80), line("Accept?")), memo, in_series=True)
    (thread,) = set(threads_of(bot, memo, 2))
    assert discord.threads[thread] == "d7k2 · " + "🐉" * 46 + "…"


def test_news_outside_a_duel_starts_no_thread(bot, discord):
    bot.post(ARENA, TURN)
    assert list(discord.threads) == [THREAD]


def test_a_first_post_that_is_repeated_after_a_crash_keeps_its_thread(bot, discord):
    memo = {}
    bot.post(ARENA, TURN, id="p", in_series=True)
    bot.post(ARENA, TURN, memo, id="p", in_series=True, is_retry=True)
    assert [THREAD, *threads_of(bot, memo, 1)] == list(discord.threads)


def test_a_bot_that_may_not_start_threads_plays_in_the_channel_and_asks_once(bot, discord):
    discord.opens_threads = False
    assert threads_of(bot, {}, 3) == ["", "", ""]
    assert sum(call.path.endswith("/threads") for call in discord.calls) == 1


@pytest.mark.parametrize("fault", [(404, {}, {"code": 10003}), (403, {}, {"code": 160005})], ids=["deleted", "locked"])
def test_a_duel_that_loses_its_thread_goes_on_in_the_channel(bot, discord, fault):
    memo = {}
    threads_of(bot, memo, 2)
    discord.faults.append(fault)
    assert threads_of(bot, memo, 2) == ["", ""]


@pytest.mark.parametrize("closed", ["locked", "hidden"])
def test_a_duel_in_a_members_thread_that_is_closed_to_us_goes_on_in_the_channel(bot, discord, closed):
    getattr(discord, closed).add(THREAD)
    assert threads_of(bot, {}, 3, Place("discord", GUILD, CHANNEL, THREAD)) == ["", "", ""]
    assert sum(THREAD in call.path for call in discord.calls) == 1


def test_other_news_goes_to_the_channel_only_while_its_thread_is_locked(bot, discord):
    memo, place = {}, Place("discord", GUILD, CHANNEL, THREAD)
    discord.locked.add(THREAD)
    bot.post(place, NEWS, memo)
    discord.locked.clear()
    bot.post(place, NEWS, memo)
    assert [seen.thread for seen in discord.seen] == ["", THREAD]


def test_a_message_that_is_refused_everywhere_does_not_cost_a_duel_its_thread(bot, discord):
    memo = {}
    _, thread = threads_of(bot, memo, 2)
    discord.faults += [(400, {}, {"code": 200000})] * 2
    with pytest.raises(Undeliverable):
        threads_of(bot, memo, 1)
    assert threads_of(bot, memo, 1) == [thread]


def test_a_repeated_post_is_shown_once_even_if_our_notes_were_lost(bot):
    assert len(bot.post(ARENA, LONG, id="p" * 25)) == 2
    assert bot.post(ARENA, LONG, id="p" * 25, is_retry=True) == []


def test_a_retry_sends_only_the_parts_that_are_missing(bot, discord):
    memo = {}
    discord.faults += [SENT, (502, {}, b"<html>")]
    with pytest.raises(TryLater):
        bot.post(ARENA, LONG, memo, id="p")
    assert [seen.text[0] for seen in bot.post(ARENA, LONG, memo, id="p")] == ["b"]


def test_a_retry_of_a_message_that_was_deleted_counts_as_sent(bot, discord):
    discord.faults.append((404, {}, {"code": 10008}))
    assert bot.post(ARENA, NEWS, is_retry=True) == []


def test_a_turn_is_a_new_message_and_then_the_spent_buttons_go(bot, discord):
    memo = {}
    for _ in range(2):
        bot.post(ARENA, TURN, memo, in_series=True)
    assert [call.method for call in discord.calls[-2:]] == ["POST", "PATCH"]
    assert [bool(seen.buttons) for seen in discord.seen] == [False, True]


def test_buttons_can_be_removed_days_later(bot):
    memo = {}
    (turn,) = bot.post(ARENA, TURN, memo, in_series=True)
    bot.now += 3 * 86_400
    bot.post(ARENA, NEWS, memo, in_series=True)
    assert turn.buttons == {}


def test_neither_a_retry_nor_a_post_outside_the_series_spends_buttons(bot):
    memo = {}
    (turn,) = bot.post(ARENA, TURN, memo, id="p", in_series=True)
    bot.post(ARENA, TURN, memo, id="p", in_series=True, is_retry=True)
    bot.post(ARENA, NEWS, memo)
    assert list(turn.buttons) == ["Punch"]


@pytest.mark.parametrize("fault", [(400, {}, {"code": 50083}), (429, {}, {"code": 30046}), (500, {}, b"")])
def test_a_failed_edit_does_not_fail_the_post(bot, discord, fault):
    memo = {}
    bot.post(ARENA, TURN, memo, in_series=True)
    discord.faults += [SENT, fault]
    bot.post(ARENA, TURN, memo, in_series=True)
    assert discord.faults == []


def test_a_dm_is_opened_once(bot, discord):
    memo = {}
    assert [bot.post(TO_ALICE, NEWS, memo)[0].to for _ in range(2)] == ["alice", "alice"]
    assert [call.path for call in discord.calls].count("/users/@me/channels") == 1


def test_closed_dms_are_given_up_on_at_once(bot, discord):
    discord.closed_dms.add("alice")
    with pytest.raises(Undeliverable, match="403 50007"):
        bot.post(TO_ALICE, NEWS)


@pytest.mark.parametrize(
    ("fault", "seconds"),
    [
        ((429, {"Retry-After": "3"}, b"<html>"), 3),
        ((429, {}, {"retry_after": 0.25, "global": True}), 0.25),
        ((400, {}, {"code": 40003}), None),
        ((408, {}, b""), None),
        ((503, {}, b""), None),
        ((200, {}, b"<html>"), None),
    ],
)
def test_a_passing_fault_is_tried_again_when_discord_says(bot, discord, fault, seconds):
    discord.faults.append(fault)
    with pytest.raises(TryLater) as error:
        bot.post(ARENA, NEWS)
    assert error.value.seconds == seconds


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ((401, {}, {"code": 0}), "discord 401"),
        ((403, {}, b"error code: 1010"), "discord 403"),
        ((403, {}, {"code": 50013}), "discord 403 50013"),
        ((404, {}, {"code": 10003}), "discord 404 10003"),
        ((400, {}, {"code": 200000, "message": "Ember hits."}), "discord 400 200000"),
    ],
)
def test_a_lasting_fault_is_named_by_its_numbers_alone(bot, discord, fault, code):
    discord.faults.append(fault)
    with pytest.raises(Undeliverable) as error:
        bot.post(ARENA, NEWS)
    assert error.value.code == code


def test_a_channel_whose_allowance_is_spent_waits_and_others_do_not(bot, discord):
    discord.faults.append((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2.5"}, {"id": "1"}))
    bot.post(ARENA, NEWS)
    with pytest.raises(TryLater) as error:
        bot.post(ARENA, NEWS)
    assert (error.value.seconds, len(discord.calls)) == (2.5, 1)
    assert bot.post(TO_ALICE, NEWS)
    bot.now += 3
    assert bot.post(ARENA, NEWS)
