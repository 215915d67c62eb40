"""A league whose mistakes are mended ends just as one in which every result was right in the first place."""

import json
import random
from itertools import count

import pytest

from engine import alarms
from engine.league.results.recounts import Recount
from engine.ports.store import Unavailable
from engine.text.words import DAY, HOUR
from tests.engine.commands.mod.steps import reverse, tallies
from tests.engine.league.results.tables import Meddled, close_season, table
from tests.support.club import Club
from tests.support.game_files import MELEE

PLAYERS = ("alice", "bob", "carol", "dave", "erin")


class SlowClub(Club):
    """Its recount takes a step only when the test says so."""

    def __init__(self, monkeypatch):
        super().__init__(Meddled())
        self.key, self._wake = Recount.key_of(league=self.league), alarms.wake
        held = (self.sandbox.world, self.key)
        monkeypatch.setattr(alarms, "wake", lambda *alarm: alarm == held or self._wake(*alarm))

    def step(self):
        self._wake(self.sandbox.world, self.key)

    def finish(self):
        while self.store.get([self.key]):
            self.step()


def record(club, winner, loser, verb="beats"):
    return club.say("maude", f"mod record @{winner} {verb} @{loser}").duel


def counted(club):
    """All that is stored of results, but for what names or numbers a duel, and paid wins that limit nothing now."""
    kept = []
    for item in sorted(club.store.scan(), key=lambda item: item.key):
        if item.kind in ("standing", "appearance", "rivalry", "draft-standing"):
            body = json.loads(item.body) | {"duel": "", "number": 0, "voided": 0}
            paid = ((player, at) for player, times in body.pop("paid_at", {}).items() for at in times)
            kept.append((body, sorted(win for win in paid if win[1] > club.now - DAY), item.listing, item.due))
    return kept


def rule(club, players, verdict):
    if len(players) > 2:
        duel = club.start_group(players[0], players[1:], "melee")
        club.say("maude", f"mod end {duel} {verdict}")
        return duel
    winner, loser = players[::-1] if verdict == f"@{players[1]}" else players
    if verdict != "void":
        return club.say(
            "maude", f"mod record @{winner} {'draws' if verdict == 'draw' else 'beats'} @{loser} melee"
        ).duel
    return None


def some_result(dice):
    """Its players, the right verdict, and the one that a careless mod gives. Few players reach the daily limit."""
    players = dice.sample(PLAYERS[: dice.choice([3, 5])], dice.choice([2, 2, 2, 3]))
    truth = dice.choice([f"@{min(players)}"] * 5 + [f"@{max(players)}", "draw", "void"])
    wrong = [f"@{name}" for name in players if f"@{name}" != truth]
    if len(players) > 2 and truth.startswith("@"):
        wrong = ["draw"]  # a wrong winner would stay second
    return players, truth, dice.choice(wrong) if truth == "void" or dice.random() < 0.2 else truth


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 9))])
def test_it_is_exact_though_results_and_further_mistakes_come_between_its_steps(monkeypatch, seed):
    dice, right, mended = random.Random(seed), Club(), SlowClub(monkeypatch)
    mistakes, overlaps = [], 0
    for club in (right, mended):
        club.install("melee", MELEE)
    right.say("maude", "mod opening @alice melee wins=7 rating=1800")
    mended.say("maude", "mod opening @alice melee wins=70 rating=1300")
    for turn in range(70):
        pause, (players, truth, given) = dice.choice([0, 0, 60, HOUR]), some_result(dice)
        for club in (right, mended):
            club.wait(pause)
        rule(right, players, truth)
        duel = rule(mended, players, given)
        mistakes += [(duel, truth)] if given != truth else []
        overlaps += bool(mended.store.get([mended.key]))
        if turn == 40:
            mended.say("maude", "mod opening @alice melee wins=7 rating=1800")
        if mistakes and dice.random() < 0.15:
            reverse(mended, *mistakes.pop(dice.randrange(len(mistakes))))
        for _ in range(dice.randrange(3)):
            mended.step()
    for mistake in mistakes:
        reverse(mended, *mistake)
        mended.step()
    for _ in range(8):
        mended.step()
        players = dice.sample(PLAYERS, 2)
        for club in (right, mended):
            rule(club, players, f"@{players[0]}")
    mended.finish()
    assert overlaps > 10
    assert counted(mended) == counted(right)


def test_a_result_that_races_a_step_or_a_crash_in_one_loses_nothing(monkeypatch):
    right, mended = Club(), SlowClub(monkeypatch)
    record(right, "bob", "alice")
    duel = record(mended, "alice", "bob")
    reverse(mended, duel, "@bob")
    mended.step()
    mended.store.fail_writing("standing")
    with pytest.raises(Unavailable):
        mended.step()
    mended.store.before_writing("standing", lambda: record(mended, "carol", "alice"))
    mended.finish()
    record(right, "carol", "alice")
    assert counted(mended) == counted(right)


@pytest.mark.parametrize("reads", range(1, 7))
def test_a_step_that_another_overtakes_between_two_reads_still_ends(monkeypatch, reads):
    right, mended = Club(), SlowClub(monkeypatch)
    for club, first in ((right, ("bob", "alice")), (mended, ("alice", "bob"))):
        duel = record(club, *first)
        for _ in range(20):
            record(club, "alice", "bob")
    reverse(mended, duel, "@bob")
    mended.step()
    get, numbers = mended.store.get, count()

    def overtaken(keys):
        if next(numbers) == reads:
            mended.step()
        return get(keys)

    monkeypatch.setattr(mended.store, "get", overtaken)
    mended.step()
    mended.finish()
    assert counted(mended) == counted(right)


def test_a_season_closes_only_once_its_recount_is_done(monkeypatch):
    club = SlowClub(monkeypatch)
    duel = record(club, "alice", "bob")
    preview = club.say("maude", f'mod reverse {duel} @bob "why"')
    club.store.before_writing("season", lambda: club.press("maude", preview, "Yes, reverse it"))
    assert club.send("maude", "mod season close season=1 confirm=yes").refused
    club.finish()
    assert "champion: bob" in close_season(club)


def test_the_daily_limit_still_counts_the_last_seasons_wins(club):
    right = Club()
    for league in (club, right):
        for _ in range(3):
            record(league, "alice", "bob")
        close_season(league)
        league.wait("1h")
    record(right, "alice", "bob")
    reverse(club, record(club, "bob", "alice"), "@alice")
    assert [row[2] for row in table(club)] == ["1500?", "1500?"]
    assert counted(club) == counted(right)


def test_results_keep_their_order_though_the_clock_went_back_between_them(club):
    right = Club()
    for league, first in ((right, ("bob", "alice")), (club, ("alice", "bob"))):
        duel = record(league, *first)
        for winner in ("alice", "carol") * 8:
            league.sandbox.now -= 1
            record(league, winner, "bob")
    reverse(club, duel, "@bob")
    assert counted(club) == counted(right)


def test_a_change_reaches_players_who_never_met_either_side_and_goes_through_the_erased(club):
    right = Club()
    for league, first in ((right, ("bob", "alice")), (club, ("alice", "bob"))):
        duel = record(league, *first)
        for winner, loser in (("carol", "bob"), ("dave", "carol"), ("erin", "dave")):
            record(league, winner, loser)
        for erased in ("alice", "carol"):
            league.say("maude", f"mod erase @{erased} confirm=yes")
    assert counted(club) != counted(right)
    reverse(club, duel, "@bob")
    assert counted(club) == counted(right)


def test_a_recorded_duel_is_announced_logged_and_counted_like_any_other(club):
    heard = club.say("maude", 'mod record @alice beats @bob wolves "In the old thread"')
    assert "alice 1500 → 1662?" in heard.public
    assert "In the old thread" in club.say("maude", "mod log")
    assert "by hand" in club.say("bob", f"status {heard.duel}")
    club.say("maude", "mod record @alice draws with @bob wolves")
    club.say("maude", "mod record @bob beats @alice wolves rated=no")
    assert tallies(club, "wolves") == {"alice": (1, 0, 1), "bob": (0, 1, 1)}
    assert table(club, command="standings wolves")[1][3] == "0-1-1-0"
    club.say("bob", f"rematch {heard.duel}")
    assert "The duel begins" in club.say("alice", "accept")


@pytest.mark.parametrize(
    "typed",
    [
        *("record @alice @bob", "record @alice beats", "record @alice beats @alice", "record @alice beats @bob chess"),
        *("record beats @alice @bob", "record @alice @bob beats", "record @alice beats @eve"),
        *("opening @alice", "opening @alice wins=-1", "opening @alice rating=9", "opening @alice forfeits=1"),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(club, typed):
    club.say("maude", "mod ban @eve")
    club.refused("maude", f"mod {typed}")


def test_an_opening_record_keeps_what_is_left_out_and_can_be_taken_away(club):
    club.say("maude", "mod opening @alice wins=12 losses=3 rating=1700")
    heard = club.say("maude", "mod opening @alice wins=21")
    assert "21-3-0" in heard.public
    assert table(club)[0][1:4] == ["alice", "1700?", "21-3-0-0"]
    club.say("maude", "mod opening @alice wins=0 losses=0 rating=none")
    assert table(club) == []


@pytest.mark.parametrize(
    ("typed", "advice"), [("mod reverse", "/duel stats @player"), ("mod record alice beats bob", "Mention both")]
)
def test_a_correction_that_lacks_something_says_what(typed, advice):
    assert advice in Club().refused("maude", typed)
