"""A past for the demo's league, so that its pages have something to show. It is played by chat, like any other."""

import random

from adapters.chat.room import ROOM
from engine.books import Books
from engine.league.duels import Duel, open_duels
from engine.league.leagues import likely_league
from engine.words import DAY, HOUR
from handlers.sandbox import Sandbox

PLAYERS = ("alice", "bob", "carol", "dave")
MOD = "maude"
LENGTH = 14 * DAY

_SCRIPT = """
alice: create dragons Sirocco tribe=sandwing
bob: create dragons Hailstone tribe=icewing
carol: create dragons Riptide tribe=seawing
dave: create dragons Cinder tribe=skywing
maude: mod crown @carol
maude: mod crown @dave
alice: challenge @carol
carol: accept
bob: challenge @dave
dave: accept
dave: challenge @alice
alice: accept
carol: challenge @bob
bob: accept
carol: challenge @dave warlords
dave: accept
dave: challenge @carol zoids
carol: accept
carol: challenge @dave angels
dave: accept
dave: challenge @carol wolves
carol: accept
maude: tournament create dragons knockout "Founders' Cup"
alice: tournament join
bob: tournament join
carol: tournament join
dave: tournament join
maude: tournament start
"""


def play(sandbox: Sandbox) -> None:
    chance = random.Random()
    for spoken in _SCRIPT.strip().splitlines():
        name, _, command = spoken.partition(": ")
        sandbox.say(name, f"/duel {command}")
        while duel := _running(sandbox):
            _move(sandbox, duel, chance)


def _running(sandbox: Sandbox) -> Duel | None:
    books = Books(sandbox.world.store)
    listed = books.listed(open_duels(likely_league(f"{ROOM}:{ROOM}")), limit=len(PLAYERS))
    return next((duel for duel in books.peek_all(Duel, (key for _, key in listed)) if duel.phase == "running"), None)


def _move(sandbox: Sandbox, duel: Duel, chance: random.Random) -> None:
    game, state = duel.pairing(), duel.position()
    seat = game.waiting(state)[0]
    moves = [move for move in game.legal_moves(state, seat) if move.move not in game.free_verbs]
    (move,) = chance.choices(moves, range(len(moves), 0, -1))  # games list attacks first, and even odds give dull draws
    sandbox.wait(min(duel.clock // 10, HOUR // 4))
    sandbox.say(duel.seats[seat].name, f"{game.spell(seat, move)} {duel.id}", None)
