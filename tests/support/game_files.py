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


SCARS = """\
format = 1
title = "Scars"
clock = "2h"
purse = 100
stats = { power = 2, luck = "d20 + 100" }
choices.arms = { stick = {}, sword = {} }
sheet_needs = ["me.power <= 6"]
duel_needs = ["me.wounds < 3"]
options.stamina = [6, 2]
kept.xp = 0
kept.wounds = { start = 0, max = 9, heals = "1d" }
kept.scars = { start = 0, heals = "mod" }
kinds.fight = {}
kinds.wager = { gold = 60, keeps = false }
kinds.grudge = { mute = "1h", forced = true, keeps = false }
kinds.mortal = { loser_dies = true, needs_approval = true, rated = false }
bars.hp = "option.stamina - me.wounds"
moves.hit.do = "foe.hp -= me.power"
moves.wait.do = "say {me} waits."
on.end = '''
if me.won: me.xp += 1
if me.lost: me.wounds += 3; me.scars += 1
'''
end.knockout.lose = "me.hp <= 0"
"""
"""It has all that reaches beyond a duel."""

PARRIES = TAPS.replace('"foe.hp -= me.power"', '"ask foe guard: duck, take; if guard = take: foe.hp -= me.power"')
"""Its move asks the other player a question."""

MELEE = """\
format = 1
title = "Melee"
max_fighters = 8
bars.hp = 4
moves.shove.do = "foe.hp -= 2"
moves.fell.do = "foe.hp = 0"
moves.sweep = { target = "foes", do = "foe.hp -= 1" }
moves.aid = { target = "ally", do = "foe.hp += 1" }
moves.rest = { target = "self", do = "say {me} rests." }
end.knockout.lose = "me.hp <= 0"
"""
"""For groups, with no dice. Turns go in the order named."""

SECRET_MELEE = MELEE.replace("max_fighters", 'turns = "together"\nmax_fighters')
EIGHT = ("alice", "bob", "carol", "dave", "erin", "frank", "grace", "heidi")
