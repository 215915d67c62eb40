"""Seeded random duels in every game. A failing test's id holds the game and the seed that repeat it."""

import json
import random
from functools import partial
from itertools import product

import msgspec
import pytest

from engine.bouts.marks import first_mark, next_mark
from engine.bouts.verification import verify
from engine.league.model.duel_log import LogEntry, LoggedStep
from engine.league.model.duels import Duel, Ending, Seat
from engine.league.model.live_duels import pairing_of
from engine.league.results.duel_records import record_of
from engine.rules.dice import SeededDice, seed_hash
from engine.rules.parts import SEATS
from engine.rules.registry import GAMES, game_named
from engine.text.people import Place
from engine.text.plain import plain_text
from engine.text.refusals import Refusal
from tests.support.club import Club
from tests.support.duels import game_and_state, live

LOWEST = {"wolves": -4 - 34}
"""A mortal wolf can take a whole blow while it is still standing. Other games stop at 0."""
VARIETY = {
    "dragons": [{"tribe": tribe, "leader": True} for tribe in ("seawing", "hivewing", "nightwing", "rainwing")],
    "warlords": [{"skills": ["maul", "crush", "scare", "shout", "parry", "counter", "recover"], "drunk": True}],
    "zoids": [{"speed": 40}, {"speed": 100, "hp": 300}],
    "angels": [{"spd": 4}, {"spd": 10, "life": 900}],
    "wolves": [{"strength": 30}, {"agility": 25, "defense": 30}],
}
OPTIONS = {
    "dragons": {"tiebreak": True},
    "warlords": {"half_bp": True, "max_rounds": 3},
    "angels": {"rounds": 7},
    "wolves": {"hit_test": "raw_roll"},
}
HOUSE_RULES = {"clock": 600, "names.yield": "concede"}


def random_duel(name, chance):
    sheets = map(msgspec.to_builtins, chance.sample(game_named(name).ready_made, 2))
    seats = [
        Seat(
            player=sheet["name"],
            name=sheet["name"],
            people=[],
            place=Place("", "", ""),
            sheet={**sheet, **chance.choice([{}, *VARIETY.get(name, [])])},
        )
        for sheet in sheets
    ]
    return Duel(
        league="league",
        id="d2aa",
        game=name,
        seats=seats,
        options=chance.choice([{}, OPTIONS.get(name, {})]),
        house_rules=chance.choice([{}, HOUSE_RULES]),
        seed=chance.randbytes(32).hex(),
        created_at=0,
        clock=600,
    )


def conceivable_moves(game, chance):
    """Every verb, bare and with arguments that some fighter could use at some time."""
    sheets = [msgspec.to_builtins(fighter) for fighter in game.fighters]
    arguments = [{}]
    for field in ("weapon", "special"):
        arguments += [{field: item["name"]} for sheet in sheets for item in sheet.get(f"{field}s", ())]
    if "picks" in game.move_type.__struct_fields__:
        arguments += [{"picks": (part,)} for part in game.secret_parts]
        arguments += [{"picks": tuple(chance.choices(game.secret_parts, k=size))} for size in [2, 4, *[3] * 15]]
    return [game.move_type(verb, **given) for verb, given in product(game.verbs, arguments)]


def check_legal_moves(game, state, chance):
    for seat in SEATS:
        listed = game.legal_moves(state, seat)
        assert listed or seat not in game.waiting(state)
        assert not game.secret_verb or game.private_view(state, seat)
        for move in listed[:1] + listed[-1:]:
            verb, *words = game.spell(seat, move).split()
            assert game.read_move(state, seat, verb, words, {}) == move
        for move in [*chance.sample(listed, min(len(listed), 20)), *conceivable_moves(game, chance)]:
            dice = SeededDice("00", 0)
            if move in listed:
                game.play(state, seat, move, dice)
                continue
            with pytest.raises(Refusal):
                game.play(state, seat, move, dice)
            assert not dice.rolled


def public_view(game, state, events=()):
    return plain_text([*game.narrate(events), *game.situation(state), *game.bars(state)]), game.waiting(state)


def seat_view(game, state, seat):
    return game.private_view(state, seat), game.legal_moves(state, seat)


def check_secret_move(game, state, seat, chance):
    """Until both have moved, nobody else can tell one secret move from another."""
    if len(game.waiting(state)) < 2:
        return
    secret = [move for move in game.legal_moves(state, seat) if move.move == game.secret_verb]
    outcomes = [
        game.play(state, seat, move, SeededDice("00", 0)) for move in chance.sample(secret, min(len(secret), 2))
    ]
    views = [(public_view(game, *outcome), seat_view(game, outcome[0], 1 - seat)) for outcome in outcomes]
    assert views[0] == views[-1]


class OtherHand(SeededDice):
    """The same dice, but for one seat's hand."""

    def __init__(self, seed, step, seat):
        super().__init__(seed, step)
        self._hand = f"hand{seat}"

    def _face(self, name, index, sides):
        face = super()._face(name, index, sides)
        return face % sides + 1 if name == self._hand else face


def rolled_and_checked(game, duel, step):
    """Take the duel's next step. Had a seat been dealt another hand in it, nobody else could tell."""
    dice = SeededDice(duel.seed, duel.steps)
    state, events = step(dice)
    for seat in SEATS if game.secret_verb else ():
        other, other_events = step(OtherHand(duel.seed, duel.steps, seat))
        assert public_view(game, other, other_events) == public_view(game, state, events)
        assert seat_view(game, other, 1 - seat) == seat_view(game, state, 1 - seat)
    assert set(dice.rolled) <= set(game.die_names)
    for gauge in (gauge for seat in SEATS for gauge in game.gauges(state, seat)):
        assert LOWEST.get(game.name, 0) <= gauge.value <= gauge.maximum
    duel.state = json.loads(msgspec.json.encode(state))
    assert live(duel).state == state
    return dice.rolled


def random_step(game, state, chance):
    if chance.random() < 0.02:
        return chance.choice([(None, game.move_type("timeout")), (chance.choice(SEATS), game.move_type("yield"))])
    return chance.choice([(seat, move) for seat in SEATS for move in game.legal_moves(state, seat)])


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("name", GAMES)
def test_random_play_keeps_every_promise(name, seed):
    chance = random.Random(seed)
    duel = random_duel(name, chance)
    game = pairing_of(game_named(name), duel)
    steps = [LoggedStep({}, rolls=rolled_and_checked(game, duel, partial(game.open, start=[{}, {}])))]
    duel.mark = first_mark(game, [{}, {}], duel.house_rules, seed_hash(duel.seed))
    while not (state := live(duel).state).result:
        game = live(duel).game
        check_legal_moves(game, state, chance)
        check_secret_move(game, state, chance.choice(SEATS), chance)
        seat, move = random_step(game, state, chance)
        duel.steps += 1
        rolls = rolled_and_checked(game, duel, partial(game.play, state, seat, move))
        steps.append(LoggedStep(msgspec.to_builtins(move), seat, rolls))
        duel.mark = next_mark(duel.mark, seat, steps[-1].move)
        duel = Duel.from_item(duel.to_item("1"))
    duel.ending = Ending(state.result.reason, 0, state.result.winner)
    record = record_of(
        Club().sandbox.league(), duel, [LogEntry(league=duel.league, duel=duel.id, first=0, steps=steps)]
    )
    assert verify(record.text).state == state


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", GAMES)
def test_random_play_by_chat_shows_no_secret_and_leaves_a_record_that_verifies(name, seed):
    club = Club(seed=seed)
    duel = club.start("alice", "bob", name)
    while not (stored := club.duel(duel)).ending:
        game, state = game_and_state(stored)
        watched = [club.say("maude", f"{command} {duel}") for command in ("status", "log")]
        moved = club.move(duel)
        seen = "\n".join([*(heard.text for heard in watched), "" if club.duel(duel).ending else moved.public])
        secrets = [plain_text(game.private_view(state, seat)[:1]) for seat in SEATS]
        assert not any(secret in seen for secret in [stored.seed, *filter(None, secrets)])
        assert not any(heard.files for heard in watched)
    (record,) = club.say("carol", f"log {duel}").files
    assert verify(record.text).state == live(stored).state
