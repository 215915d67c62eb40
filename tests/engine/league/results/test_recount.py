"""After seeded random play, the tables and head-to-heads equal a recount from the duel records alone."""

from collections import Counter, defaultdict
from itertools import permutations, takewhile

import pytest

from engine.league.model.duels import Duel
from engine.league.results.glicko import NEWCOMER, after_period, after_rest
from engine.text.words import DAY, HOUR
from tests.engine.league.results.tables import table
from tests.support.club import Club

PLAYERS = ("alice", "bob", "carol")


def play(club, duels):
    """Returns how many results were reversed."""
    dice, finished, reversals = club.random, [], 0
    for _ in range(duels):
        club.wait(dice.choice([1, 1, 1, 60, HOUR, DAY]))
        first, second = dice.sample(PLAYERS, 2)
        duel = club.start(first, second, dice.choice(["clock=1h"] * 7 + ["clock=1h rated=no"]))
        how = dice.choice(["yield"] * 5 + ["timeout", "timeout", "draw", "void"])
        for _ in range(dice.randrange(3)):
            club.move(duel)
        if how == "timeout":
            club.wait("1h")
        elif how == "yield":
            club.say(max(first, second), f"yield {duel}")
        else:
            club.say("maude", f"mod end {duel} {how}")
        finished.append((duel, ["void", "draw", f"@{first}", f"@{second}"]))
        if dice.random() < 0.3:
            old, verdicts = dice.choice(finished)
            preview = club.send("maude", f'mod reverse {old} {dice.choice(verdicts)} "why"')
            reversals += not preview.refused and not club.press("maude", preview, "Yes, reverse it").refused
    return reversals


def results(club):
    duels = (Duel.from_item(item) for item in club.store.scan() if item.kind == Duel.stored_as)
    return sorted((duel for duel in duels if duel.rated and duel.ending.reason != "void"), key=lambda d: d.ending.at)


def letter(duel, seat):
    if duel.ending.winner in (None, seat):
        return "D" if duel.ending.winner is None else "W"
    return "F" if duel.ending.reason == "timeout" else "L"


def recounted_ratings(duels):
    """Also how many wins went unpaid."""
    known, paid, unpaid = dict.fromkeys(PLAYERS, (NEWCOMER, 0)), defaultdict(list), 0
    for duel in duels:
        at, winner, names = duel.ending.at, duel.ending.winner, [seat.name for seat in duel.seats]
        if winner is not None:
            earlier = paid[names[winner], names[1 - winner]]
            if sum(at - then < DAY for then in earlier) == 3:
                unpaid += 1
                continue
            earlier.append(at)
        rested = [after_rest(known[name][0], (at - known[name][1]) / DAY) for name in names]
        for seat, name in enumerate(names):
            score = 0.5 if winner is None else winner == seat
            known[name] = after_period(rested[seat], [(rested[1 - seat], score)]), at
    return {name: round(strength.rating) for name, (strength, _) in known.items()}, unpaid


def record_and_streak(letters):
    runs = letters.replace("F", "L")
    record = f"{runs.count('W')}-{runs.count('L')}-{runs.count('D')}-{letters.count('F')}"
    run = len(list(takewhile(lambda one: one == runs[-1], reversed(runs))))
    return [record] if runs[-1] == "D" else [record, f"{runs[-1]}{run}"]


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3))])
def test_the_standings_equal_a_recount(seed):
    club = Club(seed=seed)
    reversals = play(club, 70)
    duels, letters, met = results(club), defaultdict(str), Counter()
    for duel in duels:
        for seat, (own, other) in enumerate(permutations(seat.name for seat in duel.seats)):
            letters[own] += letter(duel, seat)
            met[own, other, letter(duel, seat)] += 1
    ratings, unpaid = recounted_ratings(duels)
    assert min(reversals, unpaid, *map("".join(letters.values()).count, "WLDF")) > 0, "the play covers every case"

    shown = [(name, int(rating.rstrip("?")), rest) for _, name, rating, *rest in table(club)]
    ranked = sorted(PLAYERS, key=ratings.get, reverse=True)
    assert shown == [(name, ratings[name], record_and_streak(letters[name])) for name in ranked]
    for own, other in permutations(PLAYERS, 2):
        score = f"won {met[own, other, 'W']}, lost {met[other, own, 'W']} and drawn {met[own, other, 'D']}."
        assert score in club.say(own, f"stats @{other}")
