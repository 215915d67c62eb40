"""Angels for tests. Ash opens, and attacks for 16 plus two d10. Reef has DEF 10, and defends with 16 plus three d10."""

from tests.support.bouts import Bout

COMET = {"name": "Comet", "bonus": 20, "repeat": 4}
ASH = {"str": 9, "def": 9, "spd": 7, "life": 250, "specials": [COMET, {"name": "Moon Fall", "bonus": 5, "repeat": 2}]}
REEF = {"str": 9, "def": 10, "spd": 6, "life": 250, "specials": [COMET]}

PLAIN = {"critical": 1, "damage": [5, 4]}
"""An attack of 25 from Ash, or 24 from Reef."""
SPECIAL = {"move": "attack", "special": "comet"}


def duel(ash=None, reef=None, **setup):
    return Bout("angels", {**ASH, **(ash or {})}, {**REEF, **(reef or {})}, **setup)


def styled(points, verb="attack"):
    return {"move": verb, "style": points}


def land(bout, move="attack", **rolls):
    """The awaited Angel attacks, and the other fails to dodge."""
    (seat,) = bout.waiting
    return bout.play(seat, move).play(1 - seat, "dodge", **{**PLAIN, "dodge": 1, **rolls})


def pass_turns(bout, count):
    for _ in range(count):
        land(bout, dodge=6)
    return bout


def held(bout=None):
    """Ash holds Reef, who is unhurt and has the turn."""
    return (bout or duel()).play(0, "grab").play(1, "defend", **PLAIN, defense=[1, 1, 1])


def still_held(bout=None):
    """Ash holds Reef, and has the turn."""
    return held(bout).play(1, "break", held=1, holder=10)


def life(bout):
    return [bout.values(seat)["life"] for seat in (0, 1)]


def verbs(bout):
    return {move.move for seat in (0, 1) for move in bout.game.legal_moves(bout.state, seat)}
