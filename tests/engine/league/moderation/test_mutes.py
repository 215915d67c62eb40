import pytest

from engine.league.members.membership import find_player
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, league_key
from engine.league.moderation.mutes import mute, unmute
from engine.ports.chat import TryLater, Undeliverable
from engine.storage.transaction import transact
from engine.text.people import Person
from engine.text.plain import plain_text
from engine.text.words import DAY
from handlers.sandbox import HALL
from tests.support.club import START, Club
from tests.support.deployment import OnOneMachine

WEEK = 7 * DAY


class Platform:
    """The room's own mute. Like a real one, it knows a mute only by its end. `script` overrides its next answers."""

    def __init__(self, club):
        self.club, self.until, self.script = club, 0, []
        club.sandbox.room.mute, club.sandbox.room.unmute = self.mute, self.unmute

    def mute(self, community, person, until, reason):
        return self._set(until, known_by=until)

    def unmute(self, community, person, until):
        return self._set(0, known_by=until)

    def _set(self, until, known_by):
        step = self.script.pop(0) if self.script else None
        if isinstance(step, str):
            return step
        if self.until > self.club.now and self.until != known_by:
            return "already penalised"
        self.until = until
        if step:
            step()
        return "done"


@pytest.fixture
def club():
    club = Club()
    club.say("maude", "mod set mutes=platform")
    club.say("bob", "help")
    return club


@pytest.fixture
def platform(club):
    return Platform(club)


def change_bob(club, change):
    """Commit a change, and leave its letters for `delivered`."""

    def decide(transaction):
        league = LeagueContext(transaction, transaction.records.peek(League, league_key(club.league)))
        return change(league, find_player(league, Person("room", "bob")))

    return transact(club.sandbox.world, decide)


def mute_bob(club, seconds=WEEK):
    return plain_text(change_bob(club, lambda league, bob: mute(league, bob, league.now + seconds, "a reason", HALL)))


def unmute_bob(club):
    return plain_text(change_bob(club, lambda league, bob: unmute(league, bob, HALL)))


def silenced_until(club):
    return change_bob(club, lambda _, bob: bob.silenced_until)


def delivered(club, seconds=0):
    """Any line drains the outbox. The last wait stands for the alarm of a lane that was postponed."""
    shown = [*club.sandbox.say("maude", "hello"), *club.sandbox.wait(seconds), *club.sandbox.wait(0)]
    return "\n".join(plain_text(one.message.blocks) for one in shown)


def failing(fault):
    def fail():
        raise fault

    return fail


def bobs_turn(club):
    duel = club.say("alice", "challenge @bob").duel
    club.say("bob", "accept")
    if club.awaited(duel) != ["bob"]:
        club.say("alice", "rest")
    return duel


def test_the_platform_is_left_alone_unless_the_league_asks(club, platform):
    club.say("maude", "mod set mutes=duels")
    assert "platform" not in mute_bob(club)
    assert (delivered(club), platform.until) == ("", 0)
    assert "bob is muted" in club.refused("bob", "challenge @alice")


def test_a_mute_never_shortens_a_longer_one(club, platform):
    mute_bob(club)
    assert "already muted" in mute_bob(club, DAY)
    delivered(club, WEEK - 1)
    assert platform.until == START + WEEK
    assert "bob is muted" in club.refused("bob", "challenge @alice")


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        ("done", "bob cannot post here until"),
        ("unsupported", "no way to stop bob from posting"),
        ("refused", "would not let me stop bob"),
        ("already penalised", "already under a moderator's penalty"),
        ("too late", "Too little is left"),
        ("too long", "longer than this platform allows"),
    ],
)
def test_the_announcement_and_the_record_say_what_really_happened(club, platform, outcome, told):
    platform.script = [outcome]
    mute_bob(club)
    assert silenced_until(club) == 0
    assert told in delivered(club)
    assert silenced_until(club) == (START + WEEK if outcome == "done" else 0)


def test_a_lasting_fault_is_announced_as_a_refusal(club, platform):
    platform.script = [failing(Undeliverable("403"))]
    mute_bob(club)
    assert "would not let me stop bob" in delivered(club)
    assert [incident.code for incident in club.sandbox.incidents] == ["403"]


def test_a_passing_fault_is_retried_with_the_same_end_and_holds_up_no_post(club, platform):
    platform.script = [failing(TryLater("503", 600))]
    mute_bob(club)
    assert delivered(club) == ""
    assert "challenges" in plain_text(club.sandbox.say("alice", "/duel challenge @carol")[0].message.blocks)
    assert delivered(club, 601).count("cannot post here") == 1
    assert platform.until == silenced_until(club) == START + WEEK


def test_a_longer_mute_replaces_our_own(club, platform):
    mute_bob(club, DAY)
    delivered(club)
    mute_bob(club)
    assert "cannot post here until" in delivered(club)
    assert platform.until == silenced_until(club) == START + WEEK


@pytest.mark.parametrize("script", [["refused"], [None, "unsupported"]])
def test_our_earlier_mute_stays_if_it_cannot_be_lengthened(club, platform, script):
    mute_bob(club, DAY)
    delivered(club)
    platform.script = [*script]
    mute_bob(club)
    assert "could not lengthen" in delivered(club)
    assert platform.until == silenced_until(club) == START + DAY


def test_the_silence_is_lifted_even_when_the_mute_and_the_setting_are_already_gone(club, platform):
    mute_bob(club)
    delivered(club)
    club.say("maude", "mod set mutes=duels")
    change_bob(club, lambda _, bob: setattr(bob, "muted_until", 0))
    unmute_bob(club)
    assert "bob can post here again" in delivered(club)
    assert (platform.until, silenced_until(club)) == (0, club.now)


def test_a_lift_leaves_a_moderators_own_penalty(club, platform):
    mute_bob(club)
    delivered(club)
    platform.until = START + 2 * WEEK
    unmute_bob(club)
    assert "moderator's own penalty" in delivered(club)
    assert platform.until == START + 2 * WEEK


def test_a_refused_lift_is_announced_and_can_be_tried_again(club, platform):
    mute_bob(club)
    delivered(club)
    platform.script = ["refused"]
    unmute_bob(club)
    assert "would not lift" in delivered(club)
    unmute_bob(club)
    assert "can post here again" in delivered(club)


def test_a_pardon_that_overtakes_the_letter_leaves_nobody_silenced(club, platform):
    mute_bob(club)
    unmute_bob(club)
    assert (delivered(club), platform.until) == ("", 0)


def test_a_pardon_while_the_platform_is_answering_leaves_nobody_silenced(club, platform):
    platform.script = [lambda: unmute_bob(club)]
    mute_bob(club)
    assert "can post here again" in delivered(club)
    assert platform.until == 0


def test_a_pardon_after_a_lost_answer_leaves_nobody_silenced(club, platform):
    platform.script = [failing(TryLater("timeout", 600))]
    mute_bob(club)
    delivered(club)
    unmute_bob(club)
    assert platform.until == START + WEEK
    delivered(club, 601)
    assert platform.until == 0


@pytest.mark.parametrize("length", [DAY, WEEK])
def test_a_silenced_player_has_a_whole_clock_from_the_end_of_the_silence(club, platform, length):
    bobs_turn(club)
    mute_bob(club, length)
    waited = delivered(club, length + 3 * DAY - 1)
    assert "The clock runs afresh" in waited
    assert "ran out of time" not in waited
    assert "ran out of time" in club.wait(1)


def test_a_mute_that_the_platform_applied_without_answering_forfeits_nobody(club, platform):
    duel = bobs_turn(club)
    club.wait(3 * DAY - 60)
    platform.script.append(failing(TryLater("no answer", 600)))
    mute_bob(club)
    delivered(club, DAY)
    assert club.duel(duel).ending is None


def test_a_muted_player_who_can_still_post_keeps_their_clock(club, platform):
    bobs_turn(club)
    platform.script = ["unsupported"]
    mute_bob(club)
    assert "ran out of time" in delivered(club, 3 * DAY)


def test_the_opponent_of_a_silenced_player_keeps_their_clock(club, platform):
    bobs_turn(club)
    club.say("bob", "rest")
    mute_bob(club)
    assert "ran out of time" in delivered(club, 3 * DAY)


@pytest.mark.parametrize("name", ["slack", "telegram", "discourse", "discord", "bridge"])
def test_a_lost_duel_is_muted_and_pardoned_through_each_platforms_stand_in(name):
    with OnOneMachine(name) as deployed:
        venue = deployed[name]
        venue.say("maude", "mod set mutes=platform")
        venue.start("dragons death")
        result = venue.say("bobby", "yield")
        if name == "slack":
            assert "I have no way to stop" in result
            return
        assert "cannot post here until" in result
        assert venue.stand_in.muted == {"bobby": START + WEEK}
        assert "can post here again" in venue.say("maude", "mod pardon @bobby")
        assert not venue.stand_in.muted


def test_a_reversal_leaves_the_silence_of_an_earlier_mute(club, platform):
    club.say("bob", "create dragons Tide")
    duel = club.say("alice", "challenge @bob dragons mute").duel
    mute_bob(club, DAY)
    delivered(club)
    club.say("bob", f"yield {duel}")
    assert silenced_until(club) == START + WEEK
    club.press("maude", club.say("maude", f'mod reverse {duel} void "a slip"'), "Yes, reverse it")
    assert silenced_until(club) == START + DAY


def test_a_pause_does_not_use_up_the_clock_that_a_silenced_player_is_owed(club, platform):
    duel = bobs_turn(club)
    mute_bob(club, 2 * DAY)
    delivered(club, 2 * DAY)
    club.say("maude", f"mod pause {duel}")
    club.wait(DAY)
    club.say("maude", f"mod resume {duel}")
    assert "ran out of time" not in club.wait(3 * DAY - 1)
    assert "ran out of time" in club.wait(1)


def test_what_the_platform_made_of_a_mute_is_told_after_the_mute_itself():
    club = Club()
    club.say("maude", "mod set mutes=platform")
    first, last = (plain_text(one.message.blocks) for one in club.say("maude", "mod mute @zed 1d").shown)
    assert ("maude" in first, "maude" in last) == (True, False)
