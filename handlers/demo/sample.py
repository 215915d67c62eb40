"""A past for the demo's league, so that its pages have something to show. It is played by chat, like any other."""

import random
from collections.abc import Iterator
from itertools import cycle, repeat

from adapters.chat.room import ROOM
from engine.league.model.duels import Duel, open_duels
from engine.league.model.hooks import hooks_named
from engine.league.model.leagues import DEFAULT_GAME, likely_league
from engine.rules.registry import GAMES
from engine.storage.unit_of_work import UnitOfWork
from engine.text.words import DAY, HOUR
from handlers.sandbox import Sandbox

PLAYERS = ("alice", "bob", "carol", "dave")
MOD = "maude"
LENGTH = 14 * DAY

_RIVALS = (("alice", "carol"), ("bob", "dave"), ("dave", "alice"), ("carol", "bob"))
"""Who challenges whom in the default game."""
_ALL_ROUNDERS = (("carol", "dave"), ("dave", "carol"))
"""They try every other game, so that whatever it costs them leaves alice and bob free to play."""


def play(sandbox: Sandbox) -> None:
    chance = random.Random()
    for name, command in _script():
        sandbox.say(name, f"/duel {command}")
        while duel := _running(sandbox):
            _move(sandbox, duel, chance)


def _script() -> Iterator[tuple[str, str]]:
    for game in GAMES:
        yield from hooks_named(game).demo_opening
    other_games = [game for game in GAMES if game != DEFAULT_GAME]
    duels = [*zip(_RIVALS, repeat(DEFAULT_GAME)), *zip(cycle(_ALL_ROUNDERS), other_games)]
    for (challenger, challenged), game in duels:
        yield challenger, f"challenge @{challenged} {game}"
        yield challenged, "accept"
    yield MOD, f'tournament create {DEFAULT_GAME} knockout "Founders\' Cup"'
    for player in PLAYERS:
        yield player, "tournament join"
    yield MOD, "tournament start"


def _running(sandbox: Sandbox) -> Duel | None:
    records = UnitOfWork(sandbox.world.store)
    listed = records.listed(open_duels(likely_league(f"{ROOM}:{ROOM}")), limit=len(PLAYERS))
    return next((duel for duel in records.peek_all(Duel, (key for _, key in listed)) if duel.phase == "running"), None)


def _move(sandbox: Sandbox, duel: Duel, chance: random.Random) -> None:
    game, state = duel.pairing(), duel.position()
    seat = game.waiting(state)[0]
    moves = game.turn_moves(state, seat)
    (move,) = chance.choices(moves, range(len(moves), 0, -1))  # games list attacks first, and even odds give dull draws
    sandbox.wait(min(duel.clock // 10, HOUR // 4))
    sandbox.say(duel.seats[seat].name, f"{game.spell(seat, move)} {duel.id}", None)
