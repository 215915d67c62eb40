"""What a duel uses, counted from item sizes. No clock is involved, so the tests hold these to their targets too."""

from dataclasses import dataclass
from statistics import mean
from unittest import mock

from benchmarks.figures import Figure
from benchmarks.meter import MeteredStore, Units
from benchmarks.rehearsal import DRAGONS_FILE, add_game, next_delivery
from engine.league.model import game_files
from engine.text.words import MINUTE
from tests.support.deployment import OnOneMachine

MOVES = 25


@dataclass
class Use:
    """One command, from its webhook to its last message."""

    webhook: Units
    delivery: Units
    platform_calls: int
    """Those made before the webhook answered."""
    schedules: int

    @property
    def reads(self):
        return self.webhook.reads + self.delivery.reads

    @property
    def writes(self):
        return self.webhook.writes + self.delivery.writes


class Metered(OnOneMachine):
    def wrap(self, store):
        self.meter = MeteredStore(store)
        return self.meter

    def use(self, delivery):
        stand_in, armed = self[delivery.platform].stand_in, []
        self.meter.take()
        calls, arm = len(stand_in.calls), self.timers.arm
        self.timers.arm = lambda alarm: (armed.append(alarm), arm(alarm))
        assert self.post(delivery)[0] == 200
        webhook, platform_calls = self.meter.take(), len(stand_in.calls) - calls
        self.settle()
        self.timers.arm = arm
        return Use(webhook, self.meter.take(), platform_calls, len(armed))


def whole_duel(*, pressed):
    """The use of each command of a Dragons duel on Slack that lasts 25 moves, with 50 minutes between them."""
    for seed in range(100):
        with Metered("slack", seed=seed) as deployed:
            slack = deployed["slack"]
            uses = [deployed.use(slack.stand_in.say(*said)) for said in [("alice", "@bobby"), ("bobby", "accept")]]
            duel = slack.news().duel
            while not deployed.duel(duel).ending:
                deployed.wait(50 * MINUTE)
                uses.append(deployed.use(next_delivery(slack, duel, pressed)))
            if deployed.duel(duel).steps == MOVES:
                return uses
    raise AssertionError("no duel lasted 25 moves")


def cold_round_trips(file=None):
    """The round trips of a move from a button, in a process that has read no game file yet."""
    with Metered("slack") as deployed:
        slack = deployed["slack"]
        duel = slack.start(add_game(slack, file) if file else "dragons")
        delivery = next_delivery(slack, duel, pressed=True)
        with mock.patch.dict(game_files._texts, clear=True):
            return deployed.use(delivery).webhook.round_trips


def measure():
    typed, pressed = whole_duel(pressed=False), whole_duel(pressed=True)
    moves = typed[2:-1] + pressed[2:-1]
    return [
        Figure.count(
            "store round trips, a move from a button", max(use.webhook.round_trips for use in pressed[2:-1]), 2
        ),
        Figure.count("store round trips, a typed move", max(use.webhook.round_trips for use in typed[2:-1]), 3),
        Figure.count("more reads for the Dragons file, cold", cold_round_trips(DRAGONS_FILE) - cold_round_trips(), 1),
        Figure.count("platform calls in a move's webhook", max(use.platform_calls for use in moves), 0),
        Figure.count("write units for a move, with indexes and delivery", max(use.writes for use in moves), 13),
        Figure.count("read units for a move, with delivery", mean(use.reads for use in moves)),
        Figure.count("schedules in a 25-move duel played within a day", sum(use.schedules for use in typed), 3),
    ]
