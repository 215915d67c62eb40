"""Warlords in a few words. A hand is its nine d9 values in a string, and picks are words in a string."""

import random

from engine.games.warlords import GAME
from engine.games.warlords.cards import CARDS, MANEUVERS, SKILLS
from engine.rules.dice import SeededDice
from engine.text.plain import plain_text
from tests.support.bouts import Bout

ONE_OF_EACH = "123456789"


def faces(hand):
    return [int(face) for face in hand]


def duel(ash=None, reef=None, hands=(ONE_OF_EACH, ONE_OF_EACH), **settings):
    """Unless told otherwise, both officers have WAR 100, no bonus and every skill."""
    officers = [{"war": 100, "skills": list(SKILLS), **(officer or {})} for officer in (ash, reef)]
    return Bout("warlords", *officers, hand0=faces(hands[0]), hand1=faces(hands[1]), **settings)


def pick(bout, seat, picks, hands=(ONE_OF_EACH, ONE_OF_EACH), **rolls):
    """`hands` are those of the next round."""
    step = {"move": "pick", "picks": picks.split()}
    return bout.play(seat, step, hand0=faces(hands[0]), hand1=faces(hands[1]), **rolls)


def time_out(bout, **rolls):
    return bout.time_out(hand0=faces(ONE_OF_EACH), hand1=faces(ONE_OF_EACH), **rolls)


def hand_for(picks):
    cards = []
    for name in picks.split():
        cards += [SKILLS[name]] * 3 if name in SKILLS else MANEUVERS.get(name, [name])
    return "".join(str(CARDS.index(card) + 1) for card in cards).ljust(9, "7")


def rounds(*pairs, ash=None, reef=None, options=None, house_rules=None, **rolls):
    """Play rounds of (Ash's picks, Reef's picks), dealing hands that allow them."""
    hands = [tuple(map(hand_for, pair)) for pair in pairs] + [(ONE_OF_EACH, ONE_OF_EACH)]
    bout = duel(ash, reef, hands[0], options=options, house_rules=house_rules)
    for (first, second), following in zip(pairs, hands[1:], strict=True):
        pick(pick(bout, 0, first), 1, second, following, **rolls)
    return bout


def bp(bout):
    return bout.values(0)["bp"], bout.values(1)["bp"]


def view(bout, seat):
    return plain_text(bout.game.private_view(bout.state, seat))


def situation(bout):
    return plain_text(bout.game.situation(bout.state))


def random_states(game, seed):
    """Every state of a duel in which both officers choose evenly among their legal moves."""
    chance = random.Random(seed)
    key = chance.randbytes(32).hex()
    state, _ = game.open(SeededDice(key, 0), [{}, {}])
    states = [state]
    while not state.result:
        seat = game.waiting(state)[0]
        move = chance.choice(game.legal_moves(state, seat))
        state, _ = game.play(state, seat, move, SeededDice(key, len(states)))
        states.append(state)
    return states


def pairing(first, second, rules=None):
    return GAME([first, second], GAME.options_type(), rules or GAME.rules_type())
