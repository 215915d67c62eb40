"""Whether anything gets slower or dearer as a duel or a league grows. Each pair of sizes is measured in turns."""

import base64
import random
import time
from contextlib import ExitStack
from statistics import median
from unittest import mock

from msgspec.structs import replace

from adapters.store.dynamodb import DynamoStore
from adapters.timers.local import LocalTimers
from benchmarks.figures import Figure
from benchmarks.meter import MeteredStore, item_size
from benchmarks.rehearsal import copy_into, rehearse
from benchmarks.tables import fresh_table
from engine.league.model.duels import Duel, Ending
from engine.league.model.players import Player
from engine.league.results.standings import Standing
from engine.storage.records import short_hash
from engine.text.people import Person
from handlers import routes, telemetry, wiring
from handlers.settings import read_settings
from tests.support.slack import SlackStandIn

FEW, MANY = 100, 100_000
MOVES = 100
FLAT = 1.2


def measure(aws):
    dynamodb = aws.client("dynamodb")
    (early, early_size), (late, late_size) = _timed_moves(dynamodb, [(4, 0), (499, 0)])
    (few, _), (many, _) = _timed_moves(dynamodb, [(4, FEW), (4, MANY)])
    reads = _reads(dynamodb, MANY), _reads(dynamodb, FEW)
    return [
        Figure.ratio("time for moves from 500 on, against from 5 on", late, early, "ms", FLAT),
        Figure.ratio("the duel's item at move 500, against move 5", late_size, early_size, "bytes", FLAT),
        Figure.ratio(f"time for a move, {MANY:,} finished duels against {FEW}", many, few, "ms", FLAT),
        Figure.ratio(f"read units for standings, {MANY:,} players against {FEW}", *reads, "units", FLAT),
    ]


def _timed_moves(dynamodb, sizes):
    """For each (moves already played, finished duels stored): a move's median time, and the duel's size."""
    with ExitStack() as stack:
        stores = [DynamoStore(stack.enter_context(fresh_table(dynamodb))) for _ in sizes]
        for store, (_, finished) in zip(stores, sizes, strict=True):
            copy_into(store, _finished_duels(rehearse(0).duel, finished))
        rehearsals = [rehearse(MOVES, after=played) for played, _ in sizes]
        services = [_service(store, rehearsal) for store, rehearsal in zip(stores, rehearsals, strict=True)]
        times, duel_sizes = [[] for _ in sizes], []
        for number in range(MOVES):
            for service, rehearsal, store, taken in zip(services, rehearsals, stores, times, strict=True):
                event, started = rehearsal.events[number], time.perf_counter()
                routes.webhook(service, "slack", event["headers"], base64.b64decode(event["body"]))
                taken.append(1000 * (time.perf_counter() - started))
                stored = store.get([rehearsal.duel.key])[rehearsal.duel.key]
                assert Duel.from_item(stored).steps == rehearsal.duel.steps + number + 1, "a move was refused"
                duel_sizes.append(item_size(stored))
    return [(median(taken), size) for taken, size in zip(times, duel_sizes, strict=False)]


def _reads(dynamodb, players):
    """For the first page, asked for by someone at the foot of the table."""
    rehearsal = rehearse(0)
    patient = mock.patch("adapters.store.dynamodb.PATIENCE", 120)  # MiniStack walks the whole table for an index
    with fresh_table(dynamodb) as table, SlackStandIn() as slack, patient:
        store = MeteredStore(DynamoStore(table))
        copy_into(DynamoStore(table), _ranked_players(rehearsal.duel, players))
        service, asked = _service(store, rehearsal), slack.slash("alice", "standings", trigger_id="unheard")
        store.take()
        assert b"Player " in routes.webhook(service, "slack", asked.headers, asked.body).body
        return store.take().reads


def _service(store, rehearsal):
    copy_into(store, rehearsal.items)
    settings = read_settings({"DUELBOT_STORE": "given below", **rehearsal.settings})
    return wiring.assemble(settings, store, LocalTimers(), telemetry.report)


def _finished_duels(duel, count):
    for number in range(count):
        ending = Ending("yield", duel.created_at - number, winner=0)
        yield replace(duel, id=f"d0{number:06d}", phase="over", ending=ending, alarm=None).to_item("seeded")


def _ranked_players(duel, count):
    chance, table = random.Random(0), {"league": duel.league, "game": duel.game, "season": 1}
    yield Standing(**table, player=duel.seats[0].player, rating=100, losses=9).to_item("seeded")
    for number in range(count - 1):
        player, name = short_hash(str(number), length=10), f"Player {number}"
        people = [Person("slack", f"U{number:010d}", name)]
        yield Player(league=duel.league, id=player, name=name, people=people).to_item("seeded")
        yield Standing(**table, player=player, rating=chance.gauss(1500, 150), wins=5, losses=5).to_item("seeded")
