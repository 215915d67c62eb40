import random
from collections import Counter
from itertools import combinations

import pytest

from engine.games.angels import GAME
from engine.games.angels.rules import AngelsOptions, AngelsRules
from engine.rules.dice import Dice
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal
from tests.engine.games.angels.duels import duel


class QuickDice(Dice):
    def __init__(self, luck):
        super().__init__()
        self._luck = luck

    def _face(self, name, index, sides):
        return int(self._luck.random() * sides) + 1


def certificate(typed):
    return plain_text(GAME.describe(GAME.create("Stella", typed, AngelsRules()), AngelsRules()))


def test_a_name_alone_certifies_an_angel():
    assert certificate({}) == "STR 10, DEF 10, SPD 10, LIFE 250.\nNo specials."


def test_a_deus_chooses_stats_and_specials():
    typed = {"str": ["12"], "def": ["3"], "spd": ["9"], "life": ["99"], "special": ["Moon Fall:15:4", "jab:2:1"]}
    assert certificate(typed).splitlines() == [
        "STR 12, DEF 3, SPD 9, LIFE 99.",
        "No.  Special    Bonus  Repeats on",
        "1    Moon Fall  +15    4+",
        "2    jab        +2     1+",
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"life": ["0"]}, "life: 0 is out of range"),
        ({"luck": ["3"]}, "no option “luck”"),
        ({"def": ["495"]}, "more than 100 dice"),
        ({"special": ["comet:15"]}, "name:bonus:repeat"),
        ({"special": ["comet:big:4"]}, "special.bonus: expected a whole number"),
        ({"special": ["comet:15:7"]}, "from 1 to 6"),
        ({"special": ["1:15:4"]}, "numbers pick specials"),
        ({"special": ["comet:1:1", "COMET:2:2"]}, "Two specials are called"),
        ({"special": [f"kick{n}:1:1" for n in range(9)]}, "room for 8 specials"),
    ],
)
def test_a_bad_certificate_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        certificate(typed)


def test_an_attack_can_have_100_dice_and_no_more():
    assert duel({"str": 499}).waiting == [0]
    with pytest.raises(Illegal, match="more than 100 dice"):
        duel({"str": 500})


@pytest.mark.parametrize("life", [0, 251])
def test_an_angel_cannot_start_beaten_or_above_its_maximum(life):
    with pytest.raises(Illegal, match="from 1 to 250"):
        duel({"start": {"life": life}})


@pytest.mark.parametrize("pair", list(combinations(GAME.ready_made, 2)))
def test_ready_made_angels_are_evenly_matched(pair):
    game, luck, wins = GAME(pair, AngelsOptions(), AngelsRules()), random.Random(1), Counter()
    for _ in range(500):
        dice = QuickDice(luck)
        state, _ = game.open(dice, [{}, {}])
        while not state.result:
            move = luck.choice(game.legal_moves(state, state.awaited))
            state, _ = game.play(state, state.awaited, move, dice)
        wins[state.result.winner] += 1
    assert 0.43 < wins[0] / (wins[0] + wins[1]) < 0.57
