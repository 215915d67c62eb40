import pytest

from engine.league.results.seasons import ROWS_A_STEP
from engine.ports.store import Unavailable
from tests.engine.commands.mod.steps import won
from tests.engine.league.results.tables import beat, close_season, crowd, draw, table

CLOSE = "mod season close season=1 confirm=yes"


def test_closing_asks_first_and_shows_who_leads(club):
    beat(club, "alice", "bob")
    for command in ("mod season", "mod season close", "mod season close confirm=yes"):
        heard = club.say("maude", command)
        assert "Dragons: 1. alice 1662? · 2. bob 1338?" in heard
        assert not heard.public
    assert CLOSE in heard
    assert "season 1" in club.say("bob", "standings")


def test_only_a_mod_closes_a_season_that_has_a_result_and_only_once(club):
    assert "nothing to close" in club.refused("maude", CLOSE)
    beat(club, "alice", "bob")
    assert "Only this league's mods" in club.refused("alice", CLOSE)
    club.say("maude", CLOSE)
    beat(club, "alice", "bob")
    assert "closed already, and season 2 is open" in club.refused("maude", CLOSE)
    assert "maude closed season 1" in club.say("maude", "mod log")


def test_each_games_champion_is_announced(club):
    beat(club, "alice", "bob")
    beat(club, "bob", "carol", "zoids")
    heard = close_season(club)
    assert "Season 1 is over.\nDragons champion: alice, rated 1662.\nZoids champion: bob, rated 1662.\n" in heard.public
    assert "Wolves" not in heard


def test_players_who_are_level_share_the_title(club):
    draw(club, "alice", "bob")
    crowd(club, [1600] * 5)
    assert "Dragons joint champions: p0000, p0001, p0002 and 2 others, rated 1600." in close_season(club)


def test_an_idle_player_is_no_champion(club):
    beat(club, "alice", "bob")
    club.wait("90d")
    beat(club, "carol", "bob")
    assert "champion: carol" in close_season(club)
    beat(club, "alice", "bob")
    club.wait("90d")
    assert "no champion" in close_season(club)
    assert "Nobody was on the Dragons table when season 2 closed" in club.say("maude", "standings season=2")


def test_ratings_start_afresh_while_head_to_head_and_running_duels_carry_over(club):
    beat(club, "alice", "bob")
    running = club.start("alice", "bob")
    close_season(club)
    assert "Nobody has finished a rated duel of Dragons in season 2" in club.say("bob", "standings")
    assert "alice 1500 → 1338?" in club.say("alice", f"yield {running}")
    assert table(club)[0] == ["1", "bob", "1662?", "1-0-0-0", "W1"]
    assert "won 1, lost 1" in club.say("alice", "stats @bob")
    assert "0-1-0-0" in club.say("bob", "stats season=1")


def test_a_closed_table_never_changes(club):
    for _ in range(8):
        draw(club, "alice", "bob")
    duel = won(club, "alice", "bob")
    final = table(club)
    close_season(club)
    assert "can lag" in club.say("maude", "standings season=1")
    club.wait("1m")
    kept = club.say("maude", "standings season=1").text
    assert "its season is closed" in club.refused("maude", f'mod reverse {duel} void "why"')
    beat(club, "bob", "alice")
    club.wait("1000d")
    assert table(club, command="standings season 1") == final
    assert club.say("maude", "standings season=1").text == kept
    assert "Dragons champion: alice" in kept
    assert club.say("maude", "mod standings season=1").files[0].name == "dragons-standings-season-1.csv"
    assert not list(club.store.due(club.now))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("season=2", "this league is in season 1"),
        ("season=0", "at least 1"),
        ("season=last", "whole number"),
        ("season", "Give the season's number"),
    ],
)
def test_a_season_that_cannot_be_found_is_refused_with_the_cause(club, typed, cause):
    assert cause in club.refused("alice", f"standings {typed}")


def test_the_champion_is_right_although_the_index_lags(club):
    beat(club, "alice", "bob")
    club.store.freeze_index()
    beat(club, "carol", "alice")
    assert "champion: carol" in close_season(club)


def test_a_result_that_commits_just_before_the_close_counts_in_the_old_season(club):
    beat(club, "alice", "bob")
    duel = club.start("carol", "alice")
    club.store.before_writing("season", lambda: club.say("alice", f"yield {duel}"))
    assert "champion: carol" in club.say("maude", CLOSE)


def test_a_result_that_commits_just_after_the_close_counts_in_the_new_season(club):
    beat(club, "alice", "bob")
    final, duel = table(club), club.start("carol", "alice")
    club.store.before_writing("standing", lambda: club.say("maude", CLOSE))
    assert "alice 1500 → 1338?" in club.say("alice", f"yield {duel}")
    assert table(club, command="standings season=1") == final
    assert [row[1] for row in table(club)] == ["carol", "alice"]


def test_a_reversal_that_races_the_close_leaves_the_closed_table_alone(club):
    duel = won(club, "alice", "bob")
    preview = club.say("maude", f'mod reverse {duel} void "why"')
    club.store.before_writing("duel", lambda: club.say("maude", CLOSE))
    assert "its season is closed" in club.press("maude", preview, "Yes, reverse it")
    assert len(table(club, command="standings season=1")) == 2


def test_a_large_season_moves_no_rows_and_resumes_after_an_interruption(club):
    def rows_stored():
        return [item for item in club.store.scan() if item.kind == "standing"]

    club.say("maude", "help")
    crowd(club, [*[1500] * (2 * ROWS_A_STEP + 10), 1900, 1600])
    before, store = rows_stored(), club.store
    store.before_writing("season", lambda: store.before_writing("season", lambda: store.fail_writing("season")))
    with pytest.raises(Unavailable):
        club.sandbox.say("maude", f"/duel {CLOSE}")
    assert "champion is about to be announced" in club.say("maude", "standings season=1")
    assert club.wait("5m").public.count("Dragons champion: p1010, rated 1900.") == 1
    assert rows_stored() == before


def test_the_news_of_a_close_leads_to_a_table_that_has_players(club):
    beat(club, "alice", "bob", "wolves")
    assert "standings wolves season=1" in club.say("maude", "mod season close season=1 confirm=yes")
