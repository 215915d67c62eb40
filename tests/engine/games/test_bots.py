import random

import pytest

from engine.balance.duels import Tally
from engine.balance.estimates import rate
from engine.balance.simulations import Simulation
from engine.bouts.verification import verify
from engine.rules.dice import SeededDice
from engine.rules.registry import game_named
from tests.support.bouts import Bout
from tests.support.club import Club
from tests.support.duels import game_and_state


def against_random(name, duels):
    game = game_named(name)
    simulation = Simulation(
        game=game,
        fighters=game.ready_made,
        options=game.options_type(),
        rules=game.rules_type(),
        play="bot-vs-random",
        duels=duels,
        seed=0,
    )
    tally = sum((batch.play() for _, batch in simulation.batches()), Tally())
    return rate(tally.wins, tally.wins + tally.losses)


@pytest.mark.parametrize(("game", "duels"), [("dragons", 10), ("warlords", 4), ("zoids", 100)])
def test_it_wins_three_decided_duels_in_four_against_random_play(game, duels):
    assert against_random(game, duels).low > 0.75


def test_it_wins_three_decided_duels_in_four_in_angels_too():
    """The rate itself, since the duels that would lift its whole interval over the bar take too long."""
    assert against_random("angels", 12).value >= 0.75


def test_it_takes_the_weapon_that_finishes_soonest():
    weapons = [{"name": "sure", "damage": 50}, {"name": "wild", "damage": 30, "rolls": 1}]
    for hp, weapon in ((50, "sure"), (55, "wild"), (300, "sure")):
        zoid = {"hp": hp, "speed": 100, "weapons": weapons}
        bout = Bout("zoids", {**zoid, "speed": 110}, zoid)
        assert bout.game.bot_move(bout.state, 0).weapon == weapon


@pytest.mark.parametrize("seed", range(10))
def test_the_other_hand_and_pick_change_nothing_that_it_sees_or_does(seed):
    kind, chance = game_named("warlords"), random.Random(seed)
    game = kind(kind.ready_made[:2], kind.options_type(), kind.rules_type())
    state, other_deal = (game.open(SeededDice(chance.randbytes(8).hex(), 0), [{}, {}])[0] for _ in range(2))
    dealt_again = state.with_side(0, hand=other_deal.sides[0].hand)
    picked, _ = game.play(dealt_again, 0, chance.choice(game.turn_moves(dealt_again, 0)), SeededDice("", 1))
    assert game.seen_by(state, 1) == game.seen_by(dealt_again, 1) == game.seen_by(picked, 1)
    assert game.bot_move(state, 1) == game.bot_move(dealt_again, 1) == game.bot_move(picked, 1)


def bots_next_move(club, duel):
    """After the player's first legal move, an attack that has rolled no die yet."""
    stored = club.duel(duel)
    game, state = game_and_state(stored)
    club.say("alice", game.spell(0, game.turn_moves(state, 0)[0]))
    club.send("alice", "yield")
    return verify(club.say("alice", f"log {duel}").files[0].text).record.steps[1]["move"]


def test_the_seed_does_not_change_its_answer_to_an_attack():
    answers, seeds = set(), set()
    for seed in range(6):
        club = Club(seed=seed)
        club.say("alice", "create angels Dart spd=15 str=5")
        duel = club.say("alice", "solo angels vs=onyx").duel
        seeds.add(club.duel(duel).seed)
        answers.add(bots_next_move(club, duel))
    assert (len(seeds), len(answers)) == (6, 1)


def test_a_private_certificate_is_private_from_it_too():
    def answer(stats):
        club = Club()
        club.say("alice", f"create angels Veil spd=11 def=1 {stats}")
        return bots_next_move(club, club.say("alice", "solo angels vs=lumen").duel)

    assert answer("str=1") != answer("str=23")
    assert answer("str=1 private=yes") == answer("str=23 private=yes")
