"""On a forum a post has a least length, so people pad their commands."""

from tests.engine.commands.mod.steps import altered
from tests.engine.games.zoids.league.pilots import team_up


def padded(club, name, text):
    return altered(club, name, f"{text} (making this post long enough)", wordy=True)


def test_padding_gets_the_help_but_a_slip_is_still_refused(club):
    assert "mod queue" in padded(club, "maude", "mod")
    assert "mod pardon" in padded(club, "maude", "mod unmute")
    assert padded(club, "maude", "mod silence @bob").refused


def test_house_rules_are_listed_whole_or_narrowed(club):
    for command in ("mod rules", "mod rules wolves", "mod rules dragons tail club"):
        assert padded(club, "maude", command).text == club.say("maude", command).text


def test_a_team_is_shown_and_joined(club):
    team_up(club, "Storm", "alice")
    team_up(club, "Storm Riders", "bob")
    club.say("carol", "help")
    club.say("bob", "zoids invite @carol")
    assert "carol joins Storm Riders" in padded(club, "carol", "zoids join storm riders")
    for command in ("zoids team", "zoids team Storm Riders", "zoids team @bob"):
        assert padded(club, "alice", command).text == club.say("alice", command).text
