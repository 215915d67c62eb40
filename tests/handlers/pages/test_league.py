"""Standings, players, results, thrones and tournaments."""

import pytest

from engine.league.results.standings import OpeningRecord, Standing
from engine.storage.unit_of_work import Books
from handlers.pages import league
from handlers.pages.charts import MOST_POINTS, chart_of


def test_an_empty_leagues_pages_say_what_would_fill_them(gallery):
    assert "No duel is running" in gallery.page()
    assert "Nobody is on this table" in gallery.page("/standings/dragons")
    assert "tournament create" in gallery.page("/tournaments")


@pytest.mark.parametrize("path", ["standings/chess", "games/wolves", "duels/d9zz", "tournaments/t9", "player?name=zed"])
def test_what_the_league_does_not_have_is_not_found(gallery, path):
    assert gallery.get(f"{gallery.root}/{path}").status == 404


def test_the_standings_rank_the_players_and_chart_their_ratings(gallery):
    gallery.won("alice", "bob")
    page = gallery.page("/standings/dragons")
    assert "1 alice 1662? 1 0 0 0 W1 2 bob 1338? 0 1 0 0 L1" in page
    assert "The table ends before this page" in gallery.page("/standings/dragons?page=2")
    assert page.values("points", "polyline")[:2] == ["0.0,50.0 100.0,9.5 100.0,9.5", "0.0,50.0 100.0,90.5 100.0,90.5"]


def test_a_closed_season_keeps_its_table_and_names_its_champion(gallery):
    gallery.won("alice", "bob")
    gallery.say("maude", "mod season close season=1 confirm=yes")
    assert "Nobody is on this table" in gallery.page("/standings/dragons")
    assert "champion: alice" in gallery.page("/standings/dragons?season=1")


def test_a_players_page_has_their_record_duels_and_fighters(gallery):
    gallery.say("alice", "create dragons Ember tribe=skywing")
    duel = gallery.won("alice", "bob")
    page = gallery.page("/player?name=Alice")
    assert "Rating 1662? Rank 1 Won 1 Lost 0" in page
    assert f"{duel} bob Dragons" in page
    assert "Ember SkyWing" in page


def test_a_players_page_counts_an_opening_record_as_the_standings_do(gallery):
    gallery.won("alice", "bob")
    for item in [item for item in gallery.store.scan() if item.kind == Standing.stored_as]:
        books = Books(gallery.store)
        books.need(Standing, item.key).opening = OpeningRecord(12, 3, 2)
        gallery.store.commit(books.writes("opened"))
    assert "Won 13 Lost 3 Drawn 2" in gallery.page("/player?name=alice")


def test_the_results_go_back_a_page_at_a_time(gallery, monkeypatch):
    monkeypatch.setattr(league, "RESULTS_A_PAGE", 2)
    oldest, *newer = (gallery.won("alice", loser) for loser in ("bob", "carol", "dave"))
    first = gallery.page("/results")
    older = gallery.get(next(href for href in first.values("href") if "before=" in href))
    assert [[duel in page for duel in (oldest, *newer)] for page in (first, older)] == [
        [False, True, True],
        [True, False, False],
    ]


def test_the_thrones_show_their_leaders_while_the_league_plays_the_game(gallery):
    gallery.say("alice", "create dragons Riptide tribe=seawing")
    gallery.say("maude", "mod crown @alice")
    page = gallery.page("/games/dragons")
    assert "SeaWing Riptide played by alice open to challenge" in page
    assert "IceWing Empty" in page
    gallery.say("maude", "mod set games=wolves")
    assert "Thrones" not in gallery.page()


def test_a_bracket_shows_who_is_through_and_who_wins(gallery):
    gallery.tournament("knockout", ["alice", "bob", "carol"])
    assert "The final 1alice To be decided" in gallery.page("/tournaments/t1")
    for loser in ("bob", "alice"):
        gallery.say(loser, "yield confirm=yes")
    assert "Won by carol, from 3 entrants" in gallery.page("/tournaments/t1")
    assert "Won by carol" in gallery.page("/tournaments")


@pytest.mark.parametrize("kind", ["swiss", "round robin"])
def test_other_formats_show_a_table_and_their_rounds(gallery, kind):
    gallery.tournament(kind, ["alice", "bob", "carol", "dave"])
    gallery.say("alice", "yield confirm=yes")
    page = gallery.page("/tournaments/t1")
    assert "alice 0 0-1-0" in page
    assert "Round 1 of" in page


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
