"""A game that answers only what `Game` requires, written against the first release. It is never edited."""

import sys
from types import ModuleType

import pytest
from engine.catalogue import record_types
from engine.games.game import Game
from engine.games.parts import Move, Options, Result, Rules, Sheet, State
from engine.messages import Gauge, line
from msgspec.structs import replace

from engine.games import GAMES
from tests.support.club import Club


class Jousts(Game):
    name, title, pitch = "jousts", "Jousts", "Two knights charge in turn, until one rolls a six."
    sheet_type, options_type, rules_type, state_type, move_type = Sheet, Options, Rules, State, Move
    ready_made = (Sheet(name="Sir Red"), Sheet(name="Sir Blue"))
    example = '"Sir Kay"'
    die_names = ("lance",)
    verbs = ("charge",)
    endings = {"unhorsed": "{loser} falls. {winner} wins."}

    @classmethod
    def create(cls, name, typed, rules):
        return Sheet(name=name)

    @classmethod
    def describe(cls, fighter, rules):
        return []

    @classmethod
    def lessons(cls, rules):
        return {"overview": [line("A six unhorses the other knight.")]}

    def open(self, dice, start):
        return State(), []

    def legal_moves(self, state, seat):
        return [Move("charge")] if seat in self.waiting(state) else []

    def gauges(self, state, seat):
        return (Gauge("saddle", 0 if state.result and state.result.winner != seat else 1, 1),)

    def narrate(self, events):
        return [line("{knight} rolls {face}.", knight=self.who(seat), face=face) for seat, face in events]

    def _waiting(self, state):
        return ((state.turn - 1) % 2,)

    def _play(self, state, seat, move, dice):
        face = dice.roll("lance", 6)
        result = Result(seat, "unhorsed") if face == 6 else None
        return replace(state, turn=state.turn + 1, result=result), [(seat, face)]


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    package = ModuleType("engine.games.jousts")
    package.GAME, package.__path__ = Jousts, []
    record_types()  # it imports the whole engine, so that no module can take the longer list and keep it
    for name, module in list(sys.modules.items()):
        if name.startswith("engine.") and getattr(module, "GAMES", None) is GAMES:
            monkeypatch.setattr(module, "GAMES", (*GAMES, "jousts"))
    monkeypatch.setitem(sys.modules, package.__name__, package)


def test_it_is_played_to_its_end_with_no_customs():
    club = Club()
    assert "falls" in club.play_out(club.start("alice", "bob", "jousts"))


def test_it_is_a_draw_if_both_are_awaited_and_neither_moves(monkeypatch):
    monkeypatch.setattr(Jousts, "_waiting", lambda self, state: (0, 1))
    club = Club()
    club.start("alice", "bob", "jousts")
    assert "Both ran out of time. It is a draw." in club.wait("2d")


def test_the_bot_plays_it_with_no_strategy():
    club = Club()
    assert "That was practice" in club.play_out(club.say("alice", "solo jousts").duel)


def test_a_player_who_asks_is_told_that_it_has_no_odds():
    club = Club()
    club.start("alice", "bob", "jousts")
    assert "I have no odds for Jousts" in club.say("alice", "odds")


def test_its_one_page_of_rules_offers_no_more():
    assert Club().say("alice", "rules jousts").text == "A six unhorses the other knight."
