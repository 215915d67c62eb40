"""The monthly AWS bill, from counted units and us-east-1 list prices, before any free tier."""

from adapters.store.dynamodb_items import DUE_SHARDS
from benchmarks.units import whole_duel
from handlers.timeout import SWEEP_EVERY
from tests.deployed.template import Stack

MILLION = 1_000_000
PRICES = {
    "write units": 0.625 / MILLION,
    "read units": 0.125 / MILLION,
    "requests": 1 / MILLION,
    "invocations": 0.2 / MILLION,
    "GB-seconds": 0.0000166667,
    "schedules fired": 1 / MILLION,
    "alarms": 0.1,
    "metrics": 0.3,
}

DUELS_A_PLAYER = 8
"""A month. Each has two players, so a league plays half as many as its players do."""
BILLED_SECONDS = {"webhook": 0.1, "courier": 0.5, "timeout": 0.2}
"""Assumed, since only real AWS and a real platform could show them."""
METRICS = 2
"""The sweep's, and one for faults. A metric is billed only for the hours in which it is sent."""
LEAGUES = {"idle": 0, "100 players": 100, "100,000 players": 100_000}


def monthly_use(players, duel):
    stack, sweeps, duels = Stack("benchmark"), 30 * 86_400 / SWEEP_EVERY, players * DUELS_A_PLAYER / 2
    alarms = duels * sum(use.schedules for use in duel)
    calls = {"webhook": duels * len(duel), "courier": duels * len(duel), "timeout": sweeps + alarms}
    return {
        "write units": sweeps + duels * sum(use.writes for use in duel),
        "read units": sweeps * (1 + DUE_SHARDS / 2) + 2 * alarms + duels * sum(use.reads for use in duel),
        "requests": calls["webhook"],
        "invocations": sum(calls.values()),
        "GB-seconds": sum(
            count * BILLED_SECONDS[name] * stack.function(name)["MemorySize"] / 1024 for name, count in calls.items()
        ),
        "schedules fired": calls["timeout"],
        "alarms": len(stack.of_type("AWS::CloudWatch::Alarm")),
        "metrics": METRICS,
    }


def rows():
    duel = whole_duel(pressed=True)
    uses = [monthly_use(players, duel) for players in LEAGUES.values()]
    yield f"| A month | {' | '.join(LEAGUES)} |"
    yield "| --- " * (len(LEAGUES) + 1) + "|"
    for name, price in PRICES.items():
        yield f"| {name} | {' | '.join(f'{use[name]:,.0f} (${use[name] * price:,.2f})' for use in uses)} |"
    totals = (sum(use[name] * price for name, price in PRICES.items()) for use in uses)
    yield f"| total | {' | '.join(f'${total:,.2f}' for total in totals)} |"
