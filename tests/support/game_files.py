"""Small game files for playing by chat."""

TAPS = """\
format = 1
title = "Taps"
stats = { power = 2 }
bars = { hp = 6 }
moves.tap.do = "foe.hp -= me.power"
moves.rest.do = "say {me} rests."
end.knockout.lose = "me.hp <= 0"
"""

SLAPS = TAPS.replace("Taps", "Slaps").replace("moves.tap", "moves.slap")
"""A second version, in which a move has another name."""


def with_moves(moves, *, turns="together", parts=""):
    """A game of those moves, each of which takes 1 hp."""
    rules = "".join(f'[moves."{move}"]\ndo = "foe.hp -= 1"\n{parts}\n' for move in moves)
    return f'format = 1\ntitle = "Many"\nturns = "{turns}"\nbars.hp = 9\nend.out.lose = "me.hp <= 0"\n{rules}'
