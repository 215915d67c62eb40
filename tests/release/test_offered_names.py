"""What the first release's guide offered for writing a game, a stake or a platform still works."""

import subprocess
import sys
from importlib import import_module

import pytest

from tests.support.club import Club
from tests.support.paths import ROOT
from tests.support.stakes import gold

OFFERED = {
    "engine.games": "GAMES game_named",
    "engine.games.game": "Game AnyGame Start Typed",
    "engine.games.parts": "Move Options Result Rules Sheet State SEATS",
    "engine.games.opening": "chosen opening_values",
    "engine.games.odds": "Odds",
    "engine.dice": "Dice",
    "engine.league.customs": "Customs Kind",
    "engine.league.duelling.duels": "Duel LogEntry Seat Step",
    "engine.league.members.purses": "purse_of",
    "engine.league.privacy.names": "Named register_names",
    "engine.commands.call": "Call Command",
    "engine.records": "FORMAT Record",
    "engine.messages": "Command Gauge Line Message UserText line",
    "engine.people": "Direct Person Place Reply",
    "engine.refusals": "Illegal Unreadable",
    "engine.ports.chat": "Request TryLater Undeliverable",
    "adapters.chat": "PLATFORMS",
    "adapters.chat.platform": "Platform",
    "adapters.chat.payloads": "decode is_recent matches",
    "adapters.chat.http": "call",
    "adapters.chat.splitting": "split unsent",
    "adapters.chat.installing": "Installer Need",
}


@pytest.fixture
def customs(monkeypatch):
    """The guide's stake, as the `customs` module of its game."""
    guide = import_module("tests.release.test_game_of_the_guide")
    guide.registered.__wrapped__(monkeypatch)
    prize = import_module("tests.release.prize")
    monkeypatch.setitem(sys.modules, "engine.games.jousts.customs", prize)
    yield prize.CUSTOMS
    sys.modules.pop("engine.games.jousts.league", None)


@pytest.mark.parametrize("module", OFFERED)
def test_each_name_is_where_the_guide_said(module):
    assert [name for name in OFFERED[module].split() if not hasattr(import_module(module), name)] == []


def test_the_guides_prize_is_paid_and_a_reversal_takes_it_back(customs):
    club = Club()
    duel = club.start("alice", "bob", "jousts prize")
    club.say("bob", "yield")
    assert (gold(club, "alice", "jousts"), gold(club, "bob", "jousts")) == (5, 0)
    club.press("maude", club.say("maude", f'mod reverse {duel} @bob "a slip"'), "Yes, reverse it")
    assert (gold(club, "alice", "jousts"), gold(club, "bob", "jousts")) == (0, 5)


def test_a_games_own_command_finds_the_attributes_that_it_was_written_for(customs, monkeypatch):
    call, messages = import_module("engine.commands.call"), import_module("engine.messages")

    def scout(call):
        player, word = call.take_player(), call.said.take_text()
        call.finish()
        (duel,) = call.scene.duels(player.duels)
        assert call.scene.books.peek(type(duel), duel.key) is duel
        facts = (word, call.scene.league.season, duel.pairing().title, duel.position().turn, duel.rules.clock)
        return call.confide(messages.message(messages.line("{facts}", facts=" ".join(map(str, facts)))))

    monkeypatch.setattr(customs, "commands", {"scout": call.Command(scout, "@player", "Look")})
    club = Club()
    club.start("alice", "bob", "jousts")
    assert "ahead 1 Jousts 1 86400" in club.say("carol", "jousts scout @alice ahead")


def test_a_module_that_never_existed_is_still_missing():
    with pytest.raises(ModuleNotFoundError):
        import_module("engine.league.nothing")


def test_the_aliases_are_not_loaded_unless_one_is_used():
    script = (
        "import sys; from tests.support.club import Club; club = Club(); club.play_out(club.start('a', 'b'))\n"
        "print('engine.aliases' in sys.modules); import engine.messages; print('engine.aliases' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["False", "True"]
