import pytest

from engine.text.words import DAY
from tests.engine.league.results.tables import Meddled, beat, crowd, draw, rows, table
from tests.support.club import Club


def test_the_table_shows_rank_rating_record_and_streak(club):
    beat(club, "alice", "bob")
    beat(club, "alice", "bob")
    draw(club, "carol", "dave")
    first, *level, last = table(club)
    assert (first, last) == (["1", "alice", "1720?", "2-0-0-0", "W2"], ["4", "bob", "1280?", "0-2-0-0", "L2"])
    assert sorted(level) == [["2", "carol", "1500?", "0-0-1-0"], ["2", "dave", "1500?", "0-0-1-0"]]


def test_it_fits_a_phone_whatever_the_names(club):
    name = "a" * 30
    beat(club, name, "bob")
    crowd(club, range(1700, 1850))
    heard = club.say(name, "standings")
    assert rows(heard)[-1][:2] == ["100+", "aaaaaaaaaaa…"]
    assert max(map(len, heard.text.splitlines()[1:13])) <= 40


def test_each_page_has_the_askers_own_row_once_and_in_order(club):
    beat(club, "alice", "bob")
    crowd(club, [*range(1700, 1712), *range(1400, 1412)])
    first = club.say("alice", "standings")
    second = club.press("alice", first, "Next page")
    third = club.press("alice", second, "Next page")
    assert [[int(row[0]) for row in rows(page)] for page in (first, second, third)] == [
        [*range(1, 11), 13],
        [*range(11, 21)],
        [13, *range(21, 27)],
    ]
    assert not third.buttons
    assert "no page 4" in club.say("alice", "standings 4")
    assert "at most 1,000" in club.refused("alice", "standings 1001")


@pytest.mark.parametrize(("above", "rank"), [(99, "100"), (100, "100+"), (250, "100+")])
def test_the_askers_rank_is_sought_in_the_top_100(club, above, rank):
    beat(club, "alice", "bob")
    crowd(club, range(1700, 1700 + above))
    assert table(club, "alice")[-1] == [rank, "alice", "1662?", "1-0-0-0", "W1"]
    assert [str(above + 1), "alice"] in [row[:2] for row in table(club, "alice", f"standings {above // 10 + 1}")]


def test_the_askers_row_is_right_while_the_index_lags_and_the_rest_say_that_they_may_lag(club):
    crowd(club, range(1400, 1420))
    beat(club, "bob", "alice")
    club.store.freeze_index()
    beat(club, "alice", "bob")
    beat(club, "carol", "dave")
    assert table(club, "carol")[0] == ["1", "carol", "1662?", "1-0-0-0", "W1"]
    assert table(club, "alice")[0] == ["1", "alice", "1567?", "1-1-0-0", "W1"]
    assert "can lag a result by a moment" in club.say("alice", "standings")


@pytest.mark.parametrize("command", ["standings", "stats"])
def test_reads_do_not_grow_with_the_league(command):
    def items_read(players):
        club = Club(Meddled())
        beat(club, "bob", "alice")
        crowd(club, range(1400, 1400 + players - 2))
        club.store.items_read = 0
        club.say("alice", command)
        return club.store.items_read

    assert items_read(3_000) <= 1.02 * items_read(100)


def test_an_idle_player_drops_off_until_they_return(club):
    beat(club, "alice", "bob")
    club.wait("30d")
    beat(club, "carol", "bob")
    club.wait(60 * DAY - 1)
    assert [row[1] for row in table(club)] == ["alice", "carol", "bob"]
    assert not club.wait(1).shown
    assert [row[:2] for row in table(club)] == [["1", "carol"], ["2", "bob"]]
    own = club.say("alice", "standings")
    assert rows(own)[-1] == ["idle", "alice", "1662?", "1-0-0-0", "W1"]
    assert "unranked until your next rated duel" in own
    assert "alice 1662 → " in beat(club, "alice", "bob")
    assert table(club)[0][:2] == ["1", "alice"]


def test_a_mod_sees_the_idle_too_on_screen_and_in_the_file(club):
    beat(club, "alice", "bob")
    club.wait("90d")
    assert "no rated duel for 90 days" in club.say("maude", "standings")
    beat(club, "carol", "bob")
    heard = club.say("maude", "mod standings")
    assert [row[:2] for row in rows(heard)] == [["1", "carol"], ["2", "bob"], ["idle", "alice"]]
    assert heard.files[0].text.splitlines()[-1] == "idle,alice,1662,307,1,0,0,0,W1,2027-01-15 08:00 UTC,"


def test_going_idle_does_not_overwrite_a_result_of_the_same_instant(club):
    beat(club, "alice", "bob")
    club.wait(90 * DAY - 1)
    duel = club.start("alice", "bob")
    club.store.before_writing("standing", lambda: club.say("bob", f"yield {duel}"))
    club.wait(1)
    assert [row[:2] for row in table(club)] == [["1", "alice"], ["2", "bob"]]


def test_an_erased_player_keeps_their_row_and_loses_their_name(club):
    beat(club, "alice", "bob")
    club.say("maude", "mod erase @alice confirm=yes")
    assert table(club)[0][-3:] == ["1662?", "1-0-0-0", "W1"]
    for command in ("standings", "stats", "stats @bob"):
        assert "alice" not in club.say("bob", command)
    assert "lost to Player " in club.say("bob", "stats")
