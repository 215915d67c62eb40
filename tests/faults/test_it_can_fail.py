"""With any one safeguard taken out of the product, the simulation fails, and names the promise that broke."""

import re

import pytest
from msgspec.structs import replace

from adapters.chat.discord import markdown
from adapters.store.sqlite import SqliteStore
from engine import clock_jumps
from engine.commands import gifts, open_challenges, safety
from engine.commands.core.budgets import Budget
from engine.file_hooks import stakes
from engine.file_hooks.kept import KeptValues
from engine.game_files import FileGame
from engine.games.warlords.game import Warlords
from engine.games.warlords.league import wagers
from engine.league.duels import challenge_limits, clocks, held_clocks, outages, play, timeouts
from engine.league.model.context import LeagueContext
from engine.league.results import counting, weng_lin
from engine.league.tournaments import prizes
from engine.outbox import courier
from engine.outbox.attempts import Attempt
from engine.outbox.pacing import Pacing
from engine.ports.chat import TryLater
from engine.referee import Referee
from engine.rules.dice import SeededDice
from engine.text.messages import Code, line
from tests.faults.simulation import Failure, simulate
from tests.faults.weather import CHANCES
from tests.faults.workload import WEIGHTS, duelling, manners
from tests.faults.workload.crowd import Crowd

SEEDS_ALLOWED = 12


def assert_caught(symptom, commands=150, stall=None):
    for seed in range(1, SEEDS_ALLOWED + 1):
        try:
            simulate(seed, commands, stall=stall)
        except Failure as failure:
            if re.search(symptom, str(failure)):
                return str(failure)
    raise AssertionError(f"no run showed: {symptom}")


@pytest.fixture
def wrap(monkeypatch):
    """Replace a function by one that is given the real one first."""

    def wrapping(owner, name, wrapper):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *args, **options: wrapper(real, *args, **options))

    return wrapping


def test_without_the_version_check_a_move_is_lost(wrap):
    def last_writer_wins(commit, store, writes):
        versions = {key: item.version for key, item in store.get([write.key for write in writes]).items()}
        commit(store, [replace(write, expected=versions.get(write.key)) for write in writes])

    wrap(SqliteStore, "commit", last_writer_wins)
    assert_caught("promise 1: .* it has lost some")


def test_without_the_duplicate_check_a_command_counts_twice_and_the_failure_says_how_to_repeat_it(wrap):
    def without_receipts(commit, store, writes):
        commit(store, [write for write in writes if not write.key.partition.startswith("receipt#")])

    wrap(SqliteStore, "commit", without_receipts)
    failure = assert_caught("promise 1: .* was carried out twice")

    seed, commands = re.search(r"python -m tests.faults --seed (\d+) --commands (\d+)$", failure).groups()
    with pytest.raises(Failure, match=re.escape(failure)):
        simulate(int(seed), int(commands))


@pytest.mark.slow
def test_without_the_sweep_a_duel_never_ends(wrap, monkeypatch):
    monkeypatch.setitem(CHANCES, "lost alarm", 0.5)
    wrap(Referee, "sweep", lambda *_, **__: None)
    assert_caught("promise 3: a duel never ended", commands=60)


@pytest.mark.slow
class TestEachOtherOracle:
    def test_a_result_that_is_counted_twice(self, wrap):
        wrap(counting, "_tally", lambda tally, *args: [tally(*args), tally(*args)])
        assert_caught("promise 2: the standings have")

    def test_a_wager_that_is_never_taken_from_the_purses(self, wrap):
        wrap(wagers, "hold", lambda *_: [])
        assert_caught("promise 2: the purses have", commands=400)

    def test_a_gift_that_never_leaves_the_giver(self, wrap):
        wrap(gifts, "remove_goods", lambda _, player, purse, goods: goods)
        assert_caught("promise 2: a gift made or lost", commands=400)

    def test_a_prize_that_is_paid_twice(self, wrap):
        def twice(pay, league, tournament):
            pay(league, tournament)
            tournament.paid_to = None
            return pay(league, tournament)

        wrap(prizes, "pay", twice)
        assert_caught("promise 2: the prize's payments", commands=400)

    def test_a_clock_that_ignores_a_late_notice(self, wrap):
        wrap(timeouts, "_notice_arrival", lambda _, league, duel, seat: duel.clock_started_at)
        assert_caught("promise 3: .* ran out of time")

    def test_a_clock_that_ignores_our_own_outage(self, wrap, monkeypatch):
        monkeypatch.setitem(CHANCES, "our own outage", 0.03)
        wrap(outages, "downtime_since", lambda *_: 0)
        assert_caught("promise 3: .* the referee up")

    def test_a_member_without_a_budget(self, wrap):
        wrap(Budget, "is_spent", lambda *_: False)
        assert_caught("a spammer caused", stall="spammer")

    def test_a_flood_that_is_as_urgent_as_a_notice(self, wrap):
        wrap(courier, "urgency", lambda *_: 0)
        assert_caught("a notice on .* waited .* for a spammer", stall="spammer")

    def test_queues_that_each_call_a_platform_that_hangs(self, wrap):
        wrap(Pacing, "joins_line", lambda *_: False)
        assert_caught("a notice on .* waited .* for a hung platform", stall="hung platform")

    def test_a_poller_that_does_not_say_that_it_is_deaf(self, wrap):
        wrap(outages, "note_deaf", lambda *_: None)
        assert_caught("promise 3: .* the referee up", stall="deaf poller")

    def test_a_clock_that_is_left_in_the_future(self, wrap):
        wrap(clock_jumps, "rewind", lambda *_: None)
        assert_caught("only a wrong clock showed", stall="jumping clock")

    def test_a_hand_that_goes_to_the_opponent(self, wrap):
        wrap(play, "hand_message", lambda hand_message, live, seat: hand_message(live, 1 - seat))
        assert_caught("promise 4: .* saw another's hand")

    def test_a_pick_that_shows_under_the_round(self, wrap, monkeypatch):
        def telling_picks(situation, game, state):
            return [*situation(game, state), *(line(" ".join(side.picks)) for side in state.sides if side.picks)]

        monkeypatch.setattr(duelling, "KINDS", {"warlords": ("friendly",)})
        wrap(Warlords, "situation", telling_picks)
        assert_caught("promise 4: .* cards")

    def test_a_seed_that_is_posted_early(self, wrap):
        def with_seed(post, league, duel, message, **how):
            post(league, duel, replace(message, blocks=(*message.blocks, line("{x}", x=Code(duel.seed or "-")))), **how)

        wrap(LeagueContext, "post", with_seed)
        assert_caught("promise 4: .* saw the seed")

    def test_dice_that_do_not_follow_from_the_seed(self, wrap):
        wrap(SeededDice, "_face", lambda face, dice, name, index, sides: face(dice, name, index + 1, sides))
        assert_caught("promise 5: .* does not follow from the seed")

    def test_text_that_is_not_escaped(self, wrap):
        wrap(markdown, "_escaped", lambda _, text: text)
        assert_caught("promise 6: discord formatted")

    def test_a_courier_that_takes_a_failed_send_for_a_delivery(self, wrap):
        def careless(carry_out, *args):
            try:
                carry_out(*args)
            except TryLater:
                return

        wrap(Attempt, "_carry_out", careless)
        assert_caught("a message was dropped|was never told")

    def test_a_duel_that_follows_the_latest_file(self, wrap):
        wrap(LeagueContext, "game_of", lambda _, league, duel: league.game(duel.game))
        assert_caught("was played by a file that it did not pin")

    def test_a_files_pick_that_shows_under_the_round(self, wrap):
        def telling_picks(situation, game, state):
            return [*situation(game, state), *(line(side.pick.move) for side in state.sides if side.pick)]

        wrap(FileGame, "situation", telling_picks)
        wrap(Crowd, "player_and_game", lambda choose, crowd, games: (choose(crowd, games)[0], "plot"))
        assert_caught("promise 4: .* saw another's pick")

    def test_kept_values_that_are_not_stored(self, wrap):
        wrap(KeptValues, "change", lambda *_: [])
        assert_caught("promise 2: the kept values have")

    def test_a_holiday_that_holds_no_clock(self, wrap, monkeypatch):
        monkeypatch.setitem(WEIGHTS, manners.take_a_holiday, 8)
        wrap(held_clocks, "held_until", lambda *_: 0)
        assert_caught("promise 3: .* with their holidays")

    def test_time_that_is_given_and_not_added(self, wrap, monkeypatch):
        monkeypatch.setitem(WEIGHTS, manners.give_time, 30)
        wrap(clocks, "extend", lambda *_: None)
        assert_caught("promise 3: .* and the time given")

    def test_an_adjustment_that_is_logged_twice(self, wrap, monkeypatch):
        monkeypatch.setitem(WEIGHTS, manners.adjust, 8)
        wrap(play, "adjust", lambda adjust, *args: adjust(*args) and adjust(*args))
        assert_caught("promise 1: .* counted 2 times")

    def test_a_stake_that_is_paid_twice(self, wrap):
        wrap(stakes, "_pay", lambda pay, *args: pay(*args) and pay(*args))
        assert_caught("promise 2: the payments")

    def test_a_group_that_is_rated_without_its_placings(self, wrap):
        wrap(weng_lin, "after_fight", lambda rate, teams, places: rate(teams, [min(place, 2) for place in places]))
        assert_caught("promise 2: a recount gives .* for the rating")

    def test_a_block_that_holds_only_against_the_challenger(self, wrap):
        for module in (challenge_limits, open_challenges, safety):
            wrap(module, "has_block", lambda *_: False)
        assert_caught("whom they have blocked", commands=300)
