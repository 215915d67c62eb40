"""A small vocabulary for playing by chat, with the real service behind it and a clock that the test moves."""

import random
import re

from adapters.chat.room import ROOM
from adapters.store.sqlite import SqliteStore
from engine.commands.installs import install_game
from engine.game_files import game_from
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, duel_key
from engine.league.model.leagues import League, league_key, likely_league
from engine.ports.chat import Attachment
from engine.referee import Referee
from engine.storage.transaction import Transaction, transact
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Line, Mention
from engine.text.people import Place
from engine.text.plain import plain_text
from engine.text.words import read_duration
from handlers.sandbox import Sandbox

START = 1_800_000_000
"""2027-01-15 08:00 UTC."""


class Heard:
    """Everything that the referee said in answer to one line or wait. `"words" in heard` searches it all."""

    def __init__(self, shown):
        self.shown = shown
        self.refused = any(one.refused for one in shown)
        self.text = "\n".join(plain_text(one.message.blocks) for one in shown)
        self.public = self.to("public")
        self.buttons = {button.label: button.command for one in reversed(shown) for button in one.message.buttons}
        self.files = [one.message.file for one in shown if one.message.file]
        lines = [block for one in shown for block in one.message.blocks if isinstance(block, Line)]
        self.pings = {span.name for told in lines for span in told.spans if isinstance(span, Mention)}

    def to(self, name):
        return "\n".join(plain_text(one.message.blocks) for one in self.shown if one.to == name)

    @property
    def duel(self):
        """The first duel id that is named."""
        return re.search(r"\bd[2-9][a-z0-9]{2,6}\b", self.text)[0]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return "\n".join(f"[to {one.to}] {plain_text(one.message.blocks)}" for one in self.shown) or "(silence)"


def requests_heard(monkeypatch):
    """A list that gains each request which a referee is handed from now on."""
    heard, handle = [], Referee.handle
    monkeypatch.setattr(Referee, "handle", lambda self, request: heard.append(request) or handle(self, request))
    return heard


class Club:
    """One community, in which `maude` is the admin. Commands are written without `/duel`."""

    def __init__(self, store=None, seed=0, mods=("maude",)):
        self.random = random.Random(seed)
        self.store = store or SqliteStore(":memory:")
        self.sandbox = Sandbox(self.store, START, mods, lambda size: self.random.randbytes(size).hex())
        self.league = likely_league(f"{ROOM}:{ROOM}")

    @property
    def now(self):
        return self.sandbox.now

    def send(self, name, text, *, private=False, pressed=False, channel="hall", community=ROOM, attachments=()):
        """Whatever comes of it."""
        place = None if private else Place(ROOM, community, channel)
        return self._heard(self.sandbox.say(name, f"/duel {text}", place, pressed=pressed, attachments=attachments))

    def say(self, name, text, **how):
        """A command that must be taken."""
        heard = self.send(name, text, **how)
        assert not heard.refused, heard
        return heard

    def refused(self, name, text, **how):
        """A command that must be refused, and change nothing."""
        before = self.records()
        heard = self.send(name, text, **how)
        assert heard.refused, heard
        assert self.records() == before
        return heard

    def press(self, name, heard, label):
        return self.send(name, heard.buttons[label], pressed=True)

    def wait(self, time):
        """`"3d"`, or seconds."""
        return self._heard(self.sandbox.wait(read_duration(time) if isinstance(time, str) else time))

    def start(self, first, second, challenge=""):
        """Challenge and accept. Returns the duel's id."""
        duel = self.say(first, f"challenge @{second} {challenge}").duel
        self.say(second, f"accept {duel}")
        return duel

    def start_group(self, challenger, foes, challenge="", allies=()):
        """A free-for-all, or with allies two sides, that everyone accepts. Returns the duel's id."""
        against, beside = (" ".join(f"@{name}" for name in names) for names in (foes, allies))
        duel = self.say(challenger, f"challenge {against} {challenge} {beside and 'with'} {beside}").duel
        for name in (*foes, *allies):
            self.say(name, f"accept {duel}")
        return duel

    def add_game(self, name, text, **how):
        """Send a game file as the admin, and confirm it. Returns the preview."""
        preview = self.say("maude", f"mod game add {name}", attachments=[Attachment("game.toml", text=text)], **how)
        assert "Add it" in preview.buttons, preview
        self.say("maude", preview.buttons["Add it"], pressed=True, **how)
        return preview

    def install(self, name, text):
        """Give the league a game at once, unchecked."""
        self.say("maude", "mod game")
        transact(self.sandbox.world, lambda transaction: install_game(self._league(transaction), game_from(name, text)))

    def live(self, duel):
        return self._league(Transaction(self.sandbox.world)).live(self.duel(duel))

    def duel(self, duel):
        """The stored record, for choosing moves. Assert on what players are told, where you can."""
        return UnitOfWork(self.store).peek(Duel, duel_key(self.league, duel))

    def awaited(self, duel):
        """The names of the players whose move it is."""
        live = self.live(duel)
        return [live.duel.seats[seat].name for seat in live.awaited]

    def move(self, duel):
        """Make one random legal move."""
        live = self.live(duel)
        stored, game, state = live.duel, live.game, live.state
        seat = game.waiting(state)[0]
        move = self.random.choice(game.turn_moves(state, seat))
        private = game.is_secret(move.move)
        return self.say(stored.seats[seat].name, f"{game.spell(seat, move)} {duel}", private=private)

    def play_out(self, duel):
        """Random legal moves to the end. Returns what the last one brought."""
        while True:
            heard = self.move(duel)
            if self.duel(duel).ending:
                return heard

    def records(self):
        passing = ("receipt", "budget", "lane", "letter", "sandbox-clock")
        return {item.key: item.body for item in self.store.scan() if item.kind not in passing}

    def _league(self, transaction):
        return LeagueContext(transaction, transaction.records.peek(League, league_key(self.league)))

    def _heard(self, shown):
        assert not self.sandbox.incidents
        assert all(len(button.command.encode()) <= 64 for one in shown for button in one.message.buttons)
        assert all(len(one.message.buttons) <= 25 for one in shown)
        return Heard(shown)
