import random
from collections import Counter
from itertools import combinations

import pytest

from engine.brackets import knockout, round_robin, swiss
from engine.brackets.formats import FORMATS, ROUND_ROBIN, SWISS
from engine.brackets.scores import MatchResult, add_up
from engine.brackets.series import series_of


def played(pair, size, rounds, winner=min):
    results = []
    while len(results) < rounds and (pairs := pair(size, results, ())):
        results.append([MatchResult(two, winner(two) if len(two) == 2 else two[0]) for two in pairs])
    return results


def pairs_in(results):
    return [result.pair for each_round in results for result in each_round]


def test_a_knockout_keeps_the_top_seeds_apart_and_gives_them_the_byes():
    assert knockout.pair(8, [], ()) == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert knockout.pair(5, [], ()) == [(1,), (4, 5), (2,), (3,)]


def test_favourites_meet_in_the_final_of_a_knockout_of_any_size():
    for size in range(2, 257):
        results = played(knockout.pair, size, 99)
        assert len(results) == knockout.round_count(size)
        assert results[-1] == [MatchResult((1, 2), 1)]
        assert sum(len(pair) == 2 for pair in pairs_in(results)) == size - 1


def test_everyone_meets_everyone_once_in_a_round_robin_and_the_top_seeds_last():
    for size in range(2, 41):
        results = played(round_robin.pair, size, round_robin.round_count(size))
        assert sorted(pairs_in(results)) == list(combinations(range(1, size + 1), 2))
        assert all(len({seed for pair, _ in each for seed in pair}) == size // 2 * 2 for each in results)
        assert results[-1][0].pair == (1, 2)


def test_swiss_pairs_the_upper_half_of_each_score_with_the_lower():
    assert pairs_in(played(swiss.pair, 8, 2)) == [(1, 5), (2, 6), (3, 7), (4, 8), (1, 3), (2, 4), (5, 7), (6, 8)]


def test_the_swiss_bye_goes_to_the_lowest_who_has_had_none():
    assert [pair for pair in pairs_in(played(swiss.pair, 5, 2)) if len(pair) == 1] == [(5,), (4,)]


@pytest.mark.parametrize("size", [*range(2, 34), 255, 256])
def test_swiss_repeats_no_pairing_and_no_bye(size):
    chance = random.Random(size)
    results = played(swiss.pair, size, swiss.MOST_ROUNDS, lambda two: chance.choice([*two, None]))
    assert max(Counter(pairs_in(results)).values()) == 1
    assert all(sorted(seed for pair, _ in each for seed in pair) == list(range(1, size + 1)) for each in results)
    assert len(results) >= (swiss.MOST_ROUNDS if size >= 20 else knockout.round_count(size))


def can_be_paired(seeds, met):
    """Every way is tried. Seed 0 stands for the bye."""
    if not seeds:
        return True
    first = min(seeds)
    return any((first, other) not in met and can_be_paired(seeds - {first, other}, met) for other in seeds - {first})


def test_swiss_finds_a_pairing_exactly_when_there_is_one():
    chance, found = random.Random(0), Counter()
    for _ in range(500):
        size = chance.randint(2, 9)
        met = {pair for pair in combinations(range(size + 1), 2) if chance.random() < 0.6}
        results = [[MatchResult(tuple(filter(None, pair)), chance.choice(pair) or pair[1]) for pair in sorted(met)]]
        expected = can_be_paired(set(range(1 - size % 2, size + 1)), met)
        assert bool(swiss.pair(size, results, ())) == expected
        found[expected] += 1
    assert min(found[True], found[False]) > 100


def ranked(name, size, *results):
    return [score.seed for score in FORMATS[name].ranking(add_up(size, [[MatchResult(*each) for each in results]]), ())]


def test_a_round_robin_breaks_a_tie_by_head_to_head_before_seed():
    results = ((1, 2), 2), ((1, 3), 1), ((1, 4), 1), ((2, 3), 2), ((2, 4), 4), ((3, 4), 3)
    assert ranked(ROUND_ROBIN, 4, *results) == [2, 1, 3, 4]


def test_a_round_robin_breaks_a_drawn_head_to_head_by_sonneborn_berger():
    results = ((1, 2), None), ((1, 3), 3), ((1, 4), 1), ((2, 3), 2), ((2, 4), 4), ((3, 4), 3)
    assert ranked(ROUND_ROBIN, 4, *results) == [3, 2, 1, 4]


def test_swiss_breaks_a_tie_by_the_opponents_points_and_last_by_seed():
    assert ranked(SWISS, 5, ((1, 4), 1), ((2, 3), 2), ((3, 5), 3)) == [2, 3, 1, 4, 5]


@pytest.mark.parametrize(
    ("outcomes", "best_of", "needs_winner", "score"),
    [
        ("draw lower", 1, True, (0, 1)),
        ("draw draw", 1, True, (1, 0)),
        ("void void", 1, True, (1, 0)),
        ("draw void draw", 1, True, (1, 0)),
        ("draw", 1, False, (0, 0)),
        ("void void", 1, False, (0, 0)),
        ("lower lower", 3, True, (0, 2)),
        ("lower draw draw draw lower", 3, True, (1, 2)),
        ("higher draw lower", 3, False, (1, 1)),
        ("draw draw lower", 3, False, (0, 1)),
    ],
)
def test_a_match_ends_with_its_last_duel_and_no_sooner(outcomes, best_of, needs_winner, score):
    duels = outcomes.split()
    *earlier, last = (series_of(duels[:n], best_of, needs_winner=needs_winner) for n in range(len(duels) + 1))
    assert not any(series.is_over for series in earlier)
    assert (last.is_over, last.higher, last.lower) == (True, *score)
