import re

import pytest

from engine.league.results.reordering import ROWS_A_STEP
from tests.engine.league.results.tables import beat, close_season, crowd, draw, rows, table

RATING = re.compile(r"\b1[0-9]{3}\b\??(?!-)|[Rr]ating|rated\b|Deviation")


def places(club, command="standings"):
    return [tuple(row[:2]) for row in table(club, command=command)]


def lucky_win(club):
    """Carol leads on rating after one duel, and alice on wins."""
    for loser in ("bob", "dave", "erin"):
        beat(club, "alice", loser)
    beat(club, "carol", "alice")
    assert places(club)[0] == ("1", "carol")


def test_by_wins_the_order_is_most_wins_then_fewest_losses_then_most_draws(club):
    lucky_win(club)
    draw(club, "erin", "fay")
    club.say("maude", "mod set ranking=wins")
    assert places(club)[:4] == [("1", "alice"), ("2", "carol"), ("3", "fay"), ("4", "erin")]
    assert {rank for rank, _ in places(club)[4:]} == {"5"}


def test_by_wins_no_rating_is_shown(club):
    club.say("maude", "mod set ranking=wins")
    challenge = club.say("alice", "challenge @bob")
    club.say("bob", "accept")
    heard = [challenge, club.say("bob", f"yield {challenge.duel}")]
    heard += [club.say("maude", f"mod reverse {challenge.duel} @bob oops"), club.say("maude", "tournament create")]
    heard += [club.say(name, "tournament join") for name in ("alice", "bob")]
    asked = ("tournament start", "standings", "stats @bob", "mod standings", "mod post standings", "mod season close")
    heard += [*(club.say("maude", command) for command in asked), close_season(club)]
    heard.append(club.say("bob", "standings season=1"))
    for text in (*(one.text for one in heard), *(file.text for one in heard for file in one.files)):
        assert not RATING.search(re.sub(r"[Ss]eed.*|\d{4}-\d\d-\d\d", "", text)), text


def test_by_wins_a_tournament_is_seeded_by_wins(club):
    lucky_win(club)
    club.say("maude", "mod set ranking=wins")
    club.say("maude", "tournament create knockout")
    for name in ("bob", "carol", "alice"):
        club.say(name, "tournament join")
    club.say("maude", "tournament start")
    assert "carol" in club.say("bob", "duels")
    assert "alice" not in club.say("bob", "duels")


def test_with_too_few_duels_a_player_has_no_place_or_title_and_is_told_what_they_need(club):
    lucky_win(club)
    club.say("maude", "mod set min_duels=3")
    assert places(club) == [("1", "alice")]
    assert "need 2 more" in club.say("carol", "standings")
    assert "needs 2 more" in club.say("carol", "stats")
    assert "champion: alice" in close_season(club)


def test_the_duel_that_makes_up_the_number_brings_a_place(club):
    club.say("maude", "mod set min_duels=2")
    beat(club, "alice", "bob")
    assert places(club) == []
    beat(club, "alice", "carol")
    assert places(club) == [("1", "alice")]


def test_a_duel_that_never_started_earns_no_place(club):
    club.say("maude", "mod set min_duels=1")
    club.say("maude", "tournament create knockout clock=10m")
    for name in ("alice", "bob"):
        club.say(name, "tournament join")
    club.say("maude", "tournament start")
    club.say("alice", "ready")
    club.wait("5d")
    assert "1-0-0-0" in club.say("alice", "stats")
    assert places(club) == []
    assert "no champion" in close_season(club)


def test_a_closed_season_keeps_its_ranking_and_the_next_takes_the_new_one(club):
    lucky_win(club)
    close_season(club)
    club.wait("1h")
    before = club.say("alice", "standings season=1").text
    club.say("maude", "mod set ranking=wins min_duels=2")
    assert club.say("alice", "standings season=1").text == before


def test_a_large_table_is_reordered_whole_even_if_interrupted_and_changed_again(club):
    size = 2 * ROWS_A_STEP + 5
    club.say("maude", "mod set")
    crowd(club, range(1000, 1000 + size))
    club.store.before_writing("standing", lambda: club.say("maude", "mod set ranking=wins min_duels=0"))
    club.say("maude", "mod set min_duels=10")
    club.wait("1m")
    (file,) = club.say("maude", "mod standings").files
    assert [line.split(",")[:2] for line in file.text.splitlines()[1:]] == [["1", f"p{n:04d}"] for n in range(size)]


def test_a_season_that_closes_during_a_reordering_is_judged_by_the_new_ranking(club):
    lucky_win(club)
    club.store.before_writing("standing", lambda: close_season(club))
    club.say("maude", "mod set ranking=wins")
    final = club.say("maude", "standings season=1")
    assert "champion: alice" in final
    assert rows(final)[0][:2] == ["1", "alice"]


@pytest.mark.parametrize(("duels", "is_warned"), [(4, True), (5, False)])
def test_closing_warns_of_a_champion_who_has_hardly_played(club, duels, is_warned):
    for number in range(duels):
        beat(club, "alice", f"rival{number}")
        club.wait("5m")
    assert ("min_duels" in club.say("maude", "mod season close")) == is_warned


def test_friendlies_can_be_kept_off_the_table(club):
    first = beat(club, "alice", "bob").duel
    before = table(club)
    club.say("maude", "mod set rated_friendlies=off")
    club.refused("alice", "challenge @bob rated=yes")
    rematch = club.say("alice", f"rematch {first}").duel
    club.say("bob", "accept")
    club.say("bob", f"yield {rematch}")
    beat(club, "carol", "bob")
    assert table(club) == before
    club.say("maude", "mod set rated_friendlies=on")
    beat(club, "carol", "bob")
    assert table(club) != before
