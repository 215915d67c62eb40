"""How the pages show players and their fighters."""

from adapters.chat import room
from engine.text.people import Person


def test_a_fighters_description_is_on_its_players_page_as_text(club):
    club.say("alice", "create dragons Soot")
    club.say("alice", 'describe "Scarred & <i>proud</i>"')
    assert "Scarred & <i>proud</i>" in club.page("/player?name=alice")
    club.say("alice", "describe none")
    assert "Scarred" not in club.page("/player?name=alice")


def test_namesakes_are_told_apart_and_each_has_their_own_page(club, monkeypatch):
    monkeypatch.setattr(room, "person_named", lambda who: Person(room.ROOM, who, "Alex"))
    duel = club.page(f"/duels/{club.won('alice', 'bob')}")
    assert "Alex vs Alex (2)" in duel
    assert "Alex (2)" in club.page("/standings/dragons")
    winner, loser = (club.get(href) for href in dict.fromkeys(duel.values("href", "a")) if "/player" in href)
    assert "Alex Dragons" in winner
    assert "Won 1 Lost 0" in winner
    assert "Alex (2) Dragons" in loser
    assert "Won 0 Lost 1" in loser


def test_ranked_by_wins_no_page_shows_a_rating(club):
    club.say("maude", "mod set ranking=wins min_duels=3")
    club.won("alice", "bob")
    duel = club.won("alice", "bob")
    for path in ("/standings/dragons", "/player?name=alice", f"/duels/{duel}"):
        page = club.page(path)
        assert "alice" in page
        assert not any(shown in page for shown in ("Rating", "rating", "rated", "1662"))
    assert "Needs 1 more" in club.page("/player?name=alice")


def test_a_search_cannot_confirm_a_guess_at_a_players_id(club):
    club.won("alice", "bob")
    assert "alice" in club.page("/players?name=AL")
    assert "alice" not in club.page("/players?name=alice%23")


def test_a_closed_season_is_shown_however_much_has_been_played_since(club, monkeypatch):
    monkeypatch.setattr("handlers.pages.standings.HISTORY_SOUGHT", 2)
    monkeypatch.setattr("engine.commands.stats.LATEST_SOUGHT", 2)
    old = club.won("alice", "bob")
    club.say("maude", "mod season close season=1 confirm=yes")
    club.wait("1h")
    for loser in ("carol", "dave"):
        club.won("alice", loser)
    assert old in club.page("/player?name=alice&season=1")
    assert old in club.say("alice", "stats season=1")
    assert "Rating history" in club.page("/standings/dragons?season=1")
