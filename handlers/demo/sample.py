"""A past for the demo's league, so that its pages have something to show. It is played by chat, like any other."""

import random
from collections.abc import Iterator
from itertools import cycle, repeat

from engine.game_files import game_from
from engine.game_files.bundled import bundled_text
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, open_duels
from engine.league.model.leagues import DEFAULT_GAME
from engine.league.results.hooks import PageHooks
from engine.text.words import DAY, HOUR
from handlers.sandbox import Sandbox

PLAYERS = ("alice", "bob", "carol", "dave")
MOD = "maude"
LENGTH = 14 * DAY

_GROUP_GAME = "skirmish"
_RIVALS = (("alice", "carol"), ("bob", "dave"), ("dave", "alice"), ("carol", "bob"))
"""Who challenges whom in the default game."""
_ALL_ROUNDERS = (("carol", "dave"), ("dave", "carol"))
"""They try every other game, so that whatever it costs them leaves alice and bob free to play."""


def play(sandbox: Sandbox) -> None:
    chance = random.Random()
    sandbox.add_game(game_from(_GROUP_GAME, bundled_text(_GROUP_GAME)))
    for name, command in _script(sandbox.league()):
        sandbox.say(name, f"/duel {command}")
        while duel := _running(sandbox.league()):
            _move(sandbox, duel, chance)


def _script(league: LeagueContext) -> Iterator[tuple[str, str]]:
    for game in league.settings.games:
        yield from PageHooks.of(league, game).demo_opening
    other_games = [game for game in league.settings.games if game != DEFAULT_GAME]
    duels = [*zip(_RIVALS, repeat(DEFAULT_GAME)), *zip(cycle(_ALL_ROUNDERS), other_games)]
    for (challenger, challenged), game in duels:
        yield challenger, f"challenge @{challenged} {game}"
        yield challenged, "accept"
    yield PLAYERS[0], " ".join(["challenge", *(f"@{player}" for player in PLAYERS[1:]), _GROUP_GAME])
    for player in PLAYERS[1:]:
        yield player, "accept"
    yield MOD, f'tournament create {DEFAULT_GAME} knockout "Founders\' Cup"'
    for player in PLAYERS:
        yield player, "tournament join"
    yield MOD, "tournament start"


def _running(league: LeagueContext) -> Duel | None:
    listed = league.records.listed(open_duels(league.id), limit=len(PLAYERS))
    return next((duel for duel in league.records.peek_all(Duel, (key for _, key in listed)) if duel.is_running), None)


def _move(sandbox: Sandbox, duel: Duel, chance: random.Random) -> None:
    live = sandbox.league().live(duel)
    game, state, seat = live.game, live.state, live.awaited[0]
    moves = game.turn_moves(state, seat)
    (move,) = chance.choices(moves, range(len(moves), 0, -1))  # games list attacks first, and even odds give dull draws
    sandbox.wait(min(duel.clock // 10, HOUR // 4))
    sandbox.say(duel.seats[seat].name, f"{game.spell(seat, move)} {duel.id}", None)
