"""Cold start, warm CPU and memory, beside the peer: fresh processes, interleaved, on one loopback store."""

import json
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import contextmanager
from statistics import median

from adapters.store.dynamodb import DynamoStore
from benchmarks.figures import Figure
from benchmarks.rehearsal import copy_into, rehearse
from benchmarks.tables import fresh_table
from engine.league.model.duels import Duel
from engine.storage.unit_of_work import UnitOfWork

ROUNDS = 30
PROFILED_ROUNDS = 9
MOVES = 20
CONTENDERS = {
    "peer": ("benchmarks.bolt_app", False),
    "button": ("handlers.webhook", True),
    "typed": ("handlers.webhook", False),
}
WARM_TARGETS = {"button": ("a move from a button", 1.5), "typed": ("a typed move", 2)}


def measure():
    _back_to_back(1)  # it writes the bytecode
    runs = _back_to_back(ROUNDS)
    cold = {name: 1000 * median(run["costs"][0]["wall"] for run in runs[name]) for name in runs}
    memory = {name: median(run["memory"] for run in runs[name]) for name in runs}
    yield Figure.ratio("cold: import, set-up and first answer", cold["typed"], cold["peer"], "ms", at_most=0.85)
    warm = _warm(runs)
    for name, (move, target) in WARM_TARGETS.items():
        yield Figure.ratio(f"warm CPU, {move}, back to back", warm[name], warm["peer"], "ms", at_most=target)
    yield Figure.ratio("peak memory", max(memory["typed"], memory["button"]), memory["peer"], "MB", at_most=1)
    profiled = _back_to_back(PROFILED_ROUNDS, "--profile")
    whole, botocore = _warm(profiled), _warm(profiled, "botocore")
    shares = ", ".join(f"{name} {botocore[name] / whole[name]:.0%}" for name in whole)
    yield Figure("botocore's share of warm CPU, back to back", shares)


def _back_to_back(rounds, *flags):
    """One contender after another answers a whole duel's requests, with no pause between them."""
    runs = defaultdict(list)
    for number in range(rounds):
        for name in _rotated(number):
            with _container(name, number, flags) as (answer, events):
                runs[name].append(answer(events))
    return runs


def _warm(runs, part="cpu"):
    return {name: 1000 * median(cost[part] for run in runs[name] for cost in run["costs"][1:]) for name in CONTENDERS}


def _rotated(number):
    names, first = list(CONTENDERS), number % len(CONTENDERS)
    return names[first:] + names[:first]


@contextmanager
def _container(name, seed, flags=()):
    """A fresh process on a fresh table: a function that has it answer events, and all the events that it must."""
    module, pressed = CONTENDERS[name]
    rehearsal = rehearse(MOVES, pressed=pressed, seed=seed)
    with fresh_table() as table:
        store = DynamoStore(table)
        copy_into(store, rehearsal.items)
        settings = rehearsal.settings | {"DUELBOT_STORE": f"dynamodb://{table}", "PYTHONDONTWRITEBYTECODE": ""}
        command, pipe = [sys.executable, "-m", "benchmarks.function", module, *flags], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=os.environ | settings, text=True) as process:

            def answer(events):
                print(json.dumps(events), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield answer, rehearsal.events
        if name != "peer":
            assert UnitOfWork(store).need(Duel, rehearsal.duel.key).steps == len(rehearsal.events), "a move was refused"
