"""What no page may show, run or change."""

import pytest

from engine.games.warlords.cards import CARDS
from engine.league.model.players import likely_player
from engine.text.people import Person
from tests.handlers.pages.spectator import PagesClub
from tests.support.duels import game_and_state

SCRIPT = "<script>"


@pytest.fixture(scope="module")
def busy():
    """A league with something on every page, in which whatever can be named is named like a script."""
    club = PagesClub()
    club.say(SCRIPT, f"create dragons {SCRIPT} tribe=seawing")
    club.say("alice", f"create dragons {SCRIPT} tribe=skywing")
    club.say("maude", "mod crown @alice")
    for ending in (f'yield "{SCRIPT}" confirm=yes', None):
        duel = club.start(SCRIPT, "alice")
        club.say(club.awaited(duel)[0], f'punch "{SCRIPT}"')
        if ending:
            club.say("alice", ending)
    club.tournament(f'"{SCRIPT}"', [SCRIPT, "bob", "carol"])
    club.say("bob", "block @alice", private=True)
    club.say("bob", "report a quiet word", private=True)
    return club


@pytest.fixture(scope="module")
def pages(busy):
    return {path: page for path, page in busy.every_page().items() if not path.endswith("/record")}


def test_a_name_like_a_script_stays_text_everywhere(busy, pages):
    kinds = {
        path.removeprefix(busy.root).split("?")[0].split("/")[1]
        for path, page in pages.items()
        if SCRIPT in page and path != busy.root
    }
    assert kinds == {"duels", "games", "player", "results", "standings", "tournaments"}
    assert [path for path, page in pages.items() if SCRIPT in page.source] == []


def test_no_page_has_an_inline_script_or_style_or_an_outside_asset(pages):
    tags = [tag for page in pages.values() for tag in page.tags]
    assert not [attrs for tag, attrs in tags if tag == "style" or (tag == "script" and "src" not in attrs)]
    assert not [name for _, attrs in tags for name in attrs if name == "style" or name.startswith("on")]
    assert {attrs.get("src", attrs.get("href"))[:14] for tag, attrs in tags if tag in ("script", "link", "img")} == {
        "/pages/static/"
    }


def test_no_page_shows_a_report_a_block_or_an_id_that_leads_to_an_account(busy, pages):
    ids = [likely_player(busy.league, f"room:{name}") for name in ("alice", "bob", "carol")]
    assert all(any(one in key.partition for key in busy.records()) for one in ids)
    for page in pages.values():
        assert not [secret for secret in ("a quiet word", "room:", *ids) if secret in page.source]


def test_blocking_changes_no_page(club):
    club.say("bob", "create dragons Ember")
    club.won("alice", "bob")
    before = {path: page.source for path, page in club.every_page().items()}
    club.say("bob", "block @alice", private=True)
    assert {path: page.source for path, page in club.every_page().items()} == before


def test_reading_every_page_writes_nothing(busy):
    before = list(busy.store.scan())
    busy.every_page()
    assert list(busy.store.scan()) == before


def test_a_running_duel_shows_no_hand_and_no_pick():
    def after_picking(choose):
        club = PagesClub()
        duel = club.start("alice", "bob", "warlords")
        game, state = game_and_state(club.duel(duel))
        picks = [move for move in game.legal_moves(state, 0) if move.move == "pick"]
        club.say("alice", game.spell(0, picks[choose]), private=True)
        return club.page(f"/duels/{duel}")

    page = after_picking(0)
    assert page.source == after_picking(-1).source
    assert not [card for card in CARDS if card in page.text.lower().split()]
    assert "dice" not in page.values("class")


def test_a_private_certificate_is_kept_off_the_players_page_and_out_of_the_download(club):
    club.say("alice", "create angels Wisp str=13 def=11 spd=9 private=yes")
    duel = club.won("alice", "bob", "angels")
    assert "STR" not in club.page("/player?name=alice")
    assert "STR" in club.page("/player?name=bob")
    assert "only in the chat" in club.page(f"/duels/{duel}")
    assert club.get(f"{club.root}/duels/{duel}/record").status == 404


def test_a_player_known_only_by_an_accounts_id_is_shown_under_an_alias(club, monkeypatch):
    monkeypatch.setattr("adapters.chat.room.person_named", lambda name: Person("room", name))
    duel = club.start("u0alice", "u0bobby")
    assert not [page for page in (club.page(), club.page(f"/duels/{duel}")) if "u0alice" in page.source]


def test_an_erased_player_is_gone_from_every_page(club):
    club.won("alice", "bob")
    club.say("maude", "mod erase @alice confirm=yes")
    assert [path for path, page in club.every_page().items() if "alice" in page.source] == []
