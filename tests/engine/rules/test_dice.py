from collections import Counter
from unittest import mock

from engine.rules import dice
from engine.rules.dice import SeededDice

SEED = "ab" * 32


def test_a_die_depends_only_on_the_seed_the_step_its_name_and_its_place():
    alone, after_others = SeededDice(SEED, 3), SeededDice(SEED, 3)
    after_others.roll_many("block", 6, 5)
    shown = alone.roll_many("hit", 100, 8)
    assert after_others.roll_many("hit", 100, 8) == shown
    assert SeededDice(SEED, 4).roll_many("hit", 100, 8) != shown
    assert SeededDice("ac" + SEED[2:], 3).roll_many("hit", 100, 8) != shown


def test_every_face_comes_up_about_equally():
    counts = Counter(SeededDice(SEED, 1).roll_many("attack", 30, 30_000))
    chi_squared = sum((counts[face] - 1_000) ** 2 / 1_000 for face in range(1, 31))
    assert counts.keys() == set(range(1, 31))
    assert chi_squared < 58.3  # the 99.9th percentile at 29 degrees of freedom


def test_a_number_that_would_favour_the_low_faces_is_drawn_again():
    first_unfair = 2**32 - 2**32 % 6
    with mock.patch.object(dice.hmac, "digest", side_effect=[first_unfair.to_bytes(4), (first_unfair - 1).to_bytes(4)]):
        assert SeededDice(SEED, 1).roll("hit", 6) == 6
