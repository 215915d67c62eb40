"""Building a pick a card at a time."""

import pytest

from engine.games.warlords import rounds
from tests.support.club import Club

HAND = ("strike", "strike", "strike", "guard", "slash", "slash", "stab", "evade", "flee")


class Table(Club):
    def __init__(self):
        super().__init__()
        self.say("maude", "mod rule warlords names.guard=shield")
        self.say("alice", "challenge @bob warlords")
        self.round = self.say("bob", "accept")

    def draft(self, words=""):
        return self.send("alice", f"draft {words}", private=True)

    def tap(self, label):
        """Press a button under the round."""
        public = {button.label: button.command for button in self.round.shown[0].message.buttons}
        return self.send("alice", public[label], pressed=True)


@pytest.fixture
def table(monkeypatch):
    monkeypatch.setattr(rounds, "deal", lambda *_: HAND)
    return Table()


def test_a_draft_takes_a_card_by_the_leagues_name_for_it(table):
    assert "So far: shield, strike." in table.draft("shield, strike")
    assert "So far: shield." in table.draft("guard")


def test_draft_alone_shows_the_pick_so_far_and_keeps_it(table):
    table.draft("strike strike")
    assert "So far: strike, strike." in table.draft()
    assert "So far: strike." in table.draft("undo")
    assert "So far" not in table.draft("clear")


@pytest.mark.parametrize(("pause", "so_far"), [(0, "strike"), (2, "strike"), (3, "strike, strike")])
def test_a_double_tap_adds_one_card_and_a_later_tap_another(table, pause, so_far):
    table.tap("Strike")
    table.wait(pause)
    assert ("double tap" in table.tap("Strike")) == (so_far == "strike")
    assert f"So far: {so_far}." in table.draft()


def test_a_double_tap_takes_back_one_card(table):
    for label in ("Strike", "Slash", "Strike", "Undo", "Undo"):
        table.tap(label)
    assert "So far: strike, slash." in table.draft()
