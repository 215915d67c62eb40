import pytest

from engine.rules.registry import game_named
from engine.text.words import DAY
from tests.support.club import Club


@pytest.fixture
def club():
    club = Club()
    for name in ("alice", "bob"):
        club.say(name, "help")
    return club


def rebuff(club, how, challenge="wolves"):
    duel = club.say("alice", f"challenge @bob {challenge}").duel
    return club.say("bob" if how == "decline" else "alice", f"{how} {duel}")


def test_a_blocked_challenger_is_refused_in_words_that_do_not_reveal_it(club):
    assert not club.say("bob", "block @alice", private=True).public
    assert club.refused("alice", "challenge @bob wolves").text == "bob is not taking challenges just now."
    club.say("carol", "challenge @bob wolves")
    club.say("bob", "unblock @alice", private=True)
    club.say("alice", "challenge @bob wolves")


def test_a_block_stops_forced_duels_and_rematches(club):
    duel = club.start("alice", "bob", "wolves")
    club.say("bob", "block @alice", private=True)
    assert club.duel(duel).phase == "running"
    club.say("bob", "yield")
    for command in (f"rematch {duel}", "challenge @bob dragons mute"):
        assert "not taking challenges" in club.refused("alice", command)


def test_a_block_does_not_keep_a_throne(club):
    club.say("bob", "create dragons Cinder tribe=skywing")
    club.say("alice", "create dragons Ember tribe=skywing")
    club.say("maude", "mod crown @bob")
    club.wait("22d")
    club.say("bob", "block @alice", private=True)
    assert "throne" in club.say("alice", "challenge @bob dragons throne").public


@pytest.mark.parametrize("command", ["block @alice", "unblock @alice", "block", "block @alice @carol", "block alice"])
def test_the_answer_to_a_public_block_names_nobody(club, command):
    club.say("bob", "block @alice", private=True)
    answer, *_ = club.send("bob", command).shown
    assert "alice" not in repr(answer.message)


def test_a_block_ends_their_open_challenges_and_nobody_elses(club):
    theirs = [club.say("alice", f"challenge @bob {game}").duel for game in ("wolves", "dragons")]
    others = [club.say("carol", "challenge @bob wolves").duel, club.say("bob", "challenge @alice angels").duel]
    heard = club.say("bob", "block @alice")
    assert [club.duel(duel).phase for duel in theirs + others] == ["over", "over", "challenged", "challenged"]
    assert "alice" not in heard.public
    assert "block" not in heard.public
    assert not heard.to("alice")


def test_someone_can_be_blocked_before_they_have_played(club):
    club.say("bob", "block @zed", private=True)
    assert "You have blocked zed." in club.say("bob", "block", private=True)
    assert "not taking challenges" in club.refused("zed", "challenge @bob wolves")


def test_nobody_blocks_themselves(club):
    assert "That is you" in club.refused("bob", "block @bob")


@pytest.mark.parametrize("ways", [("decline", "decline"), ("cancel", "decline"), ("cancel", "cancel")])
def test_after_two_rebuffs_the_challenger_waits_a_day(club, ways):
    assert "cannot challenge" not in rebuff(club, ways[0])
    assert "alice cannot challenge bob again until 2027-01-16 08:00 UTC" in rebuff(club, ways[1]).public
    club.say("alice", "challenge @carol wolves")
    club.say("bob", "challenge @alice angels")
    club.wait(DAY - 1)
    assert "again until 2027-01-16 08:00 UTC" in club.refused("alice", "challenge @bob dragons")
    club.wait(1)
    assert "cannot challenge" not in rebuff(club, "decline")
    assert "cannot challenge" in rebuff(club, "decline")


def test_in_a_battle_the_challenger_need_not_wait(club):
    club.say("maude", "mod battle open Red Cliffs side=Wei side=Wu")
    for name, side in [("alice", "Wei"), ("bob", "Wu")]:
        club.say(name, f"create warlords {game_named('warlords').example}")
        club.say("maude", f"mod battle enlist @{name} {side} troops=5000")
    rebuff(club, "decline")
    rebuff(club, "decline")
    for _ in range(3):
        assert "cannot challenge" not in rebuff(club, "cancel", "warlords battle")


def test_a_duel_that_is_played_clears_the_count_and_a_lapse_adds_nothing(club):
    rebuff(club, "decline")
    club.start("alice", "bob", "wolves")
    club.say("bob", "yield")
    club.say("alice", "challenge @bob wolves")
    club.wait("1d")
    assert "cannot challenge" not in rebuff(club, "decline")


@pytest.mark.parametrize("penalty", ["mod mute @bob 7d", "mod ban @bob"])
def test_a_report_reaches_every_mod_privately_even_from_a_penalised_player(club, penalty):
    club.say("maude", "mod appoint @mo mod")
    club.say("maude", penalty)
    heard = club.say("bob", 'report @alice said "x=1" in d7k2', private=True)
    assert not heard.public
    assert "to 2 mods" in heard.to("bob")
    for mod in ("maude", "mo"):
        assert 'bob reports: “@alice said "x=1" in d7k2”' in heard.to(mod)


def test_a_league_with_no_known_mod_is_told_only_that_a_report_waits(club):
    heard = club.say("bob", "report alice is unkind", private=True)
    assert heard.public == "A report is waiting for a mod. An admin can read it with /duel mod reports."
    assert not club.say("bob", "report and again", private=True).public
    read = club.say("maude", "mod reports")
    assert not read.public
    assert "alice is unkind" not in repr(read.shown[0].message)
    assert "alice is unkind" in read.to("maude")


def test_a_player_sends_five_reports_a_day(club):
    for number in range(5):
        club.say("bob", f"report number {number}")
    club.wait(DAY - 1)
    assert "another at 2027-01-16 08:00 UTC" in club.refused("bob", "report more")
    club.say("alice", "report mine")
    club.wait(1)
    club.say("bob", "report the last")
    first = club.say("maude", "mod reports", private=True)
    assert "the last" in first.text.splitlines()[1]
    assert club.press("maude", first, "Next page").text.count("reports: ") == 2


def test_a_report_is_kept_for_ninety_days(club):
    club.say("bob", "report unkind")
    club.wait(90 * DAY - 1)
    assert "unkind" in club.say("maude", "mod reports", private=True)
    club.wait(1)
    assert "no report" in club.say("maude", "mod reports", private=True)


@pytest.mark.parametrize(("text", "cause"), [("", "Say what happened"), ("x" * 4000, "at most 4,000")], ids=[0, 4000])
def test_an_empty_or_overlong_report_is_refused(club, text, cause):
    assert cause in club.refused("bob", f"report {text}")
