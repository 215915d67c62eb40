"""Standings, players, results, thrones and tournaments."""

import pytest

from engine.league.results.standings import OpeningRecord, Standing
from engine.storage.unit_of_work import UnitOfWork
from handlers.pages import league
from handlers.pages.charts import MOST_POINTS, chart_of


def test_an_empty_leagues_pages_say_what_would_fill_them(club):
    assert "No duel is running" in club.page()
    assert "Nobody is on this table" in club.page("/standings/dragons")
    assert "tournament create" in club.page("/tournaments")


@pytest.mark.parametrize("path", ["standings/chess", "games/wolves", "duels/d9zz", "tournaments/t9", "player?name=zed"])
def test_what_the_league_does_not_have_is_not_found(club, path):
    assert club.get(f"{club.root}/{path}").status == 404


def test_the_standings_rank_the_players_and_chart_their_ratings(club):
    club.won("alice", "bob")
    page = club.page("/standings/dragons")
    assert "1 alice 1662? 1 0 0 0 W1 2 bob 1338? 0 1 0 0 L1" in page
    assert "The table ends before this page" in club.page("/standings/dragons?page=2")
    assert page.values("points", "polyline")[:2] == ["0.0,50.0 100.0,9.5 100.0,9.5", "0.0,50.0 100.0,90.5 100.0,90.5"]


def test_a_closed_season_keeps_its_table_and_names_its_champion(club):
    club.won("alice", "bob")
    club.say("maude", "mod season close season=1 confirm=yes")
    assert "Nobody is on this table" in club.page("/standings/dragons")
    assert "champion: alice" in club.page("/standings/dragons?season=1")


def test_a_players_page_has_their_record_duels_and_fighters(club):
    club.say("alice", "create dragons Ember tribe=skywing")
    duel = club.won("alice", "bob")
    page = club.page("/player?name=Alice")
    assert "Rating 1662? Rank 1 Won 1 Lost 0" in page
    assert f"{duel} Dragons Beat bob" in page
    assert "Ember SkyWing" in page


def test_a_players_page_counts_an_opening_record_as_the_standings_do(club):
    club.won("alice", "bob")
    for item in [item for item in club.store.scan() if item.kind == Standing.stored_as]:
        records = UnitOfWork(club.store)
        records.need(Standing, item.key).opening = OpeningRecord(12, 3, 2)
        club.store.commit(list(records.writes("opened")))
    assert "Won 13 Lost 3 Drawn 2" in club.page("/player?name=alice")


def test_the_results_go_back_a_page_at_a_time(club, monkeypatch):
    monkeypatch.setattr(league, "RESULTS_A_PAGE", 2)
    oldest, *newer = (club.won("alice", loser) for loser in ("bob", "carol", "dave"))
    first = club.page("/results")
    older = club.get(next(href for href in first.values("href") if "before=" in href))
    assert [[duel in page for duel in (oldest, *newer)] for page in (first, older)] == [
        [False, True, True],
        [True, False, False],
    ]


def test_running_duels_are_reached_behind_any_number_of_challenges_a_page_at_a_time(club, monkeypatch):
    monkeypatch.setattr(league, "OPEN_SOUGHT", 3)
    monkeypatch.setattr(league, "RUNNING_A_PAGE", 2)
    running = []
    for number in range(8):
        club.wait(1)
        if number < 4:
            running.insert(0, club.start(f"a{number}", f"b{number}"))
        else:
            club.say(f"a{number}", f"challenge @b{number}")
    pages = [club.page()]
    while older := [href for href in pages[-1].values("href") if "before=" in href]:
        pages.append(club.get(*older))
    assert [[duel for duel in running if duel in page] for page in pages] == [[], running[:2], running[2:]]
    assert "No duel is running" not in pages[0]


def test_the_thrones_show_their_leaders_while_the_league_plays_the_game(club):
    club.say("alice", "create dragons Riptide tribe=seawing")
    club.say("maude", "mod crown @alice")
    page = club.page("/games/dragons")
    assert "SeaWing Riptide played by alice open to challenge" in page
    assert "IceWing Empty" in page
    club.say("maude", "mod set games=wolves")
    assert "Thrones" not in club.page()


def test_a_bracket_shows_who_is_through_and_who_wins(club):
    club.tournament("knockout", ["alice", "bob", "carol"])
    assert "The final 1 alice To be decided" in club.page("/tournaments/t1")
    for loser in ("bob", "alice"):
        club.say(loser, "yield confirm=yes")
    assert "carol won it, from 3 entrants" in club.page("/tournaments/t1")
    assert "won by carol" in club.page("/tournaments")


@pytest.mark.parametrize("kind", ["swiss", "round robin"])
def test_other_formats_show_a_table_and_their_rounds(club, kind):
    club.tournament(kind, ["alice", "bob", "carol", "dave"])
    club.say("alice", "yield confirm=yes")
    page = club.page("/tournaments/t1")
    assert "alice 0 0-1-0" in page
    assert "Round 1 of" in page


def test_the_chat_and_the_page_agree_on_who_has_a_bye_and_who_is_out(club):
    club.tournament("round robin", ["alice", "bob", "carol"])
    assert "bob has a bye" in club.say("bob", "tournament show t1 round=1")
    assert "bob has a bye" in club.page("/tournaments/t1")
    club.say("carol", "tournament leave t1 confirm=yes")
    assert "carol (out)" in club.say("bob", "tournament show t1 round=1")
    assert "carolOut: has withdrawn" in club.page("/tournaments/t1")


@pytest.mark.parametrize("values", [[0], [7, 7], [-12, 100], [1338, 1662], [0, 1_000_000_000]], ids=str)
def test_a_charts_axis_covers_its_values_in_a_few_ticks(values):
    chart = chart_of([("a", list(enumerate(values)))])
    assert 2 <= len(chart.ticks) <= 6
    assert min(chart.ticks) <= min(values) <= max(values) <= max(chart.ticks)


def test_a_long_trace_is_thinned_and_keeps_its_ends():
    (trace,) = chart_of([("a", [(step, step) for step in range(10_001)])]).traces
    drawn = trace.path.split()
    assert len(drawn) <= MOST_POINTS + 1
    assert (drawn[0], drawn[-1]) == ("0.0,100.0", "100.0,0.0")


def test_a_duel_that_was_refereed_by_hand_is_listed_and_says_so(club):
    duel = club.say("maude", "mod record @alice beats @bob").duel
    assert duel in club.page()
    assert "by hand" in club.page(f"/duels/{duel}")
