"""A duel of dragons in which Ash, in seat 0, opens."""

from engine.games.dragons.state import GAUGES
from tests.support.bouts import Bout

ASH, REEF = 0, 1
HIT = {"hit": 6, "block": 6}
BLOCKED = {"hit": 6, "block": 1}
MISS = {"hit": 1}


def dragon(tribe="skywing", leader=False, **start):
    return {"tribe": tribe, "leader": leader, "start": start}


def duel(ash=None, reef=None, **settings):
    return Bout("dragons", ash or dragon(), reef or dragon(), **{"first": 1, **settings})


def losses(bout, seat):
    """How far each value is below 100, for those that are."""
    return {name: 100 - bout.values(seat)[name] for name in GAUGES if bout.values(seat)[name] != 100}


def idle(bout, moves=1):
    """Moves that change no value: repairs that fail."""
    for _ in range(moves):
        bout.play(bout.waiting[0], "repair", repair=1)
    return bout


def legal(bout, seat):
    return [move.move for move in bout.game.legal_moves(bout.state, seat)]
