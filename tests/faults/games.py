"""The files that mods add. Every edition of one plays differently, so a duel shows which it is on."""

import json
import re

import msgspec

from engine.game_files import game_from
from engine.league.model.duels import Duel
from engine.league.model.live_duels import LiveDuel
from engine.rules.registry import game_named
from tests.faults.hostile import HOSTILE

EDITION = re.compile(r"Edition (\d+)")
EDITIONS = range(1, len(HOSTILE) + 1)
FAULTY_EDITIONS = EDITIONS[1::3]
PICKS = (("alef", "gimel"), ("dalet", "zayin"), ("lamed", "samekh"))
"""The two moves of each round of `plot`. No other round has them, so a reveal tells nothing of a later pick."""

_FAULT = "odd = 1 / (option.luck - d2)"
"""The trial duels before a preview leave `luck` at 0, so it strikes only in play."""

_SHARED = """format = 1
title = {words}
about = {words}
max_fighters = 8
purse = 100
options.luck = 0
kept = {{ bouts = 0, fame = 0 }}
kinds.wager = {{ about = {words}, gold = {stake} }}
kinds.grudge = {{ mute = "2m" }}
bars.hp = 4
end.beaten.lose = "me.hp <= 0"
on.end = "me.bouts += 1; me.fame += me.won * {edition}; {at_the_end}"
"""
_BRAWL = """first = "d6"
moves.shove.do = "say Edition {edition}.; foe.hp -= 1 + d3; {in_a_move}"
moves.sweep = {{ target = "foes", uses = 1, do = "foe.hp -= d3" }}
moves.mend = {{ target = "ally", uses = 1, do = "foe.hp += 1" }}
moves.lunge.do = '''
say {said}
ask foe answer: duck, brace
say Edition {edition}.
foe.hp -= if(answer = duck, 2 * d2, 3); {in_a_move}
'''
"""
_PLOT = """turns = "together"
end.late.draw = "moves >= 3"
templates.scheme.do = '''
say Edition {edition}. {said}
foe.hp -= d4; {in_a_move}
'''
""" + "".join(
    f'moves.{pick} = {{{{ like = "scheme", needs = "round = {number}" }}}}\n'
    for number, picks in enumerate(PICKS, 1)
    for pick in picks
)
WRITTEN = {"brawl": _BRAWL, "plot": _PLOT}
BUNDLED = ("rolloff", "joust")


def file_of(game, edition):
    words, fault = HOSTILE[edition - 1], _FAULT if edition in FAULTY_EDITIONS else "odd = 0"
    return (_SHARED + WRITTEN[game] + "[[fighters]]\nname = {words}\n").format(
        edition=edition,
        stake=30 + 5 * edition,
        words=json.dumps(words, ensure_ascii=False),
        said=HOSTILE[0] if re.search("[#;]", words) else words,
        in_a_move=fault if edition % 2 == 0 else "odd = 0",
        at_the_end=fault if edition % 2 else "odd = 0",
    )


def pinned_file(ledger, duel):
    return ledger.records["game-file"][f"game-file#{duel['league']}", duel["game_file"]]["text"]


def pinned_edition(ledger, duel):
    """None for a built-in or bundled game."""
    return int(EDITION.search(pinned_file(ledger, duel))[1]) if duel["game"] in WRITTEN else None


def has_faulted(duel):
    return "The game's file has a fault" in duel.get("ending", {}).get("ruling", "")


def live(ledger, duel):
    game = game_from(duel["game"], pinned_file(ledger, duel)) if "game_file" in duel else game_named(duel["game"])
    return LiveDuel.of(game, msgspec.convert(duel, Duel))
