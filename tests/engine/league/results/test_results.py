"""What one result does to the ratings."""

import json

import pytest

from engine.league.model.duels import TOURNAMENT, Duel, duel_key
from engine.storage.transaction import transact
from engine.text.words import DAY
from tests.engine.commands.mod.steps import reverse, won
from tests.engine.games.dragons.league.steps import force, seawings
from tests.engine.league.results.tables import beat, draw, table


def test_a_result_shows_both_ratings_and_marks_the_uncertain(club):
    assert "Ratings: alice 1500 → 1662? · bob 1500 → 1338? (? means uncertain)" in beat(club, "alice", "bob").public
    assert "alice 1662 → 1720? · bob 1338 → 1280?" in beat(club, "alice", "bob").public


def test_each_game_has_its_own_rating(club):
    beat(club, "alice", "bob")
    assert "alice 1500 → 1662?" in beat(club, "alice", "bob", "zoids")


def test_an_unrated_duel_shows_none(club):
    assert "Ratings" not in beat(club, "alice", "bob", "rated=no")


def test_play_makes_a_rating_certain_and_rest_makes_it_uncertain_again(club):
    for _ in range(8):
        heard = draw(club, "alice", "bob")
    assert "Ratings: alice 1500 → 1500 · bob 1500 → 1500\n" in heard
    assert [row[2] for row in table(club)] == ["1500", "1500"]
    club.wait("80d")
    assert [row[2] for row in table(club)] == ["1500?", "1500?"]


def test_a_result_after_a_long_rest_moves_a_rating_further(club):
    for first, second in (("alice", "bob"), ("carol", "dave")):
        draw(club, first, second)
    beat(club, "alice", "bob")
    club.wait("60d")
    beat(club, "carol", "dave")
    assert [row[1] for row in table(club)] == ["carol", "alice", "bob", "dave"]


def test_the_fourth_win_in_a_day_over_one_opponent_counts_but_does_not_pay(club):
    for _ in range(3):
        beat(club, "alice", "bob")
    heard = beat(club, "alice", "bob")
    assert "only 3 wins a day over the same opponent pay" in heard.public
    assert "For alice, beating bob pays again from 2027-01-16 08:00 UTC" in heard.public
    assert table(club) == [["1", "alice", "1753?", "4-0-0-0", "W4"], ["2", "bob", "1247?", "0-4-0-0", "L4"]]
    club.wait(DAY - 1)
    assert "Ratings are unchanged" in beat(club, "alice", "bob")
    club.wait(1)
    assert "alice 1753 → " in beat(club, "alice", "bob")


def test_the_limit_binds_one_winner_against_one_opponent(club):
    for _ in range(3):
        beat(club, "alice", "bob")
    assert "alice 1753 → " in beat(club, "alice", "carol")
    assert "bob 1247 → " in beat(club, "bob", "alice")
    assert "Ratings are unchanged" in beat(club, "alice", "bob")


def test_a_tournament_duel_is_outside_the_limit(club):
    def in_a_tournament():
        key = duel_key(club.league, club.start("alice", "bob"))
        transact(
            club.sandbox.world, lambda transaction: setattr(transaction.records.need(Duel, key), "kind", TOURNAMENT)
        )
        return club.say("bob", "yield")

    results = [in_a_tournament(), *(beat(club, "alice", "bob") for _ in range(3)), in_a_tournament()]
    assert all("Ratings: alice" in heard for heard in results)


def test_a_duel_that_never_started_is_a_forfeit_that_moves_no_rating():
    club = seawings("alice")
    club.say("alice", "away")
    force(club, "bob", "alice", "throne")
    assert "Ratings are unchanged, since the duel never started" in club.wait("60d").public
    assert table(club) == [["1", "bob", "1500?", "1-0-0-0", "W1"], ["2", "alice", "1500?", "0-1-0-1", "L1"]]


def test_failing_to_turn_up_is_no_return_to_the_table():
    club = seawings("alice")
    beat(club, "alice", "carol")
    club.wait("90d")
    club.say("alice", "away")
    force(club, "bob", "alice", "throne")
    club.wait("60d")
    assert [row[1] for row in table(club)] == ["bob"]


def kept(club):
    kinds = ("standing", "rivalry", "appearance")
    items = (item for item in club.store.scan() if item.kind in kinds)
    unseen = {"voided": 0, "paid_at": {}}
    return {item.key: (json.loads(item.body) | unseen, item.listing, item.due) for item in items}


@pytest.mark.parametrize("earlier_wins", [0, 2, 3])
@pytest.mark.parametrize("pause", ["1h", "100d"])
def test_a_reversal_restores_ratings_streaks_head_to_head_and_history_exactly(club, earlier_wins, pause):
    for _ in range(earlier_wins):
        won(club, "alice", "bob")
    club.wait(pause)
    before = kept(club)
    duel = won(club, "alice", "bob")
    after = kept(club)
    club.wait("2h")
    for verdict in ("@bob", "draw"):
        reverse(club, duel, verdict)
        assert kept(club) not in (before, after)
    reverse(club, duel, "@alice")
    assert kept(club) == after
    reverse(club, duel, "void")
    assert kept(club) == before


def test_a_reversal_ends_by_telling_the_new_ratings(club):
    heard = reverse(club, won(club, "alice", "bob"), "@bob")
    assert "alice 1338? · bob 1662?" in heard.public
