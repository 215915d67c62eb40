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
