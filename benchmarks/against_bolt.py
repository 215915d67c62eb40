"""Cold start, warm CPU and memory, beside the peer: fresh processes, interleaved, on one loopback store."""

import json
import os
import subprocess
import sys
from statistics import median

from adapters.store.dynamodb import DynamoStore
from benchmarks.figures import Figure
from benchmarks.rehearsal import copy_into, rehearse
from benchmarks.tables import fresh_table
from engine.books import Books
from engine.league.duelling.duels import Duel

ROUNDS = 15
MOVES = 20
CONTENDERS = {
    "peer": ("benchmarks.bolt_app", False),
    "typed": ("handlers.webhook", False),
    "button": ("handlers.webhook", True),
}


def measure():
    for module, pressed in CONTENDERS.values():
        _run(module, pressed, seed=0)  # it writes the bytecode
    runs = {name: [] for name in CONTENDERS}
    for number in range(ROUNDS):
        names = list(CONTENDERS)
        for name in names[number % 3 :] + names[: number % 3]:
            runs[name].append(_run(*CONTENDERS[name], seed=number))
    cold = {name: 1000 * median(run["cold"] for run in runs[name]) for name in runs}
    warm = {name: 1000 * median(cpu for run in runs[name] for cpu in run["warm"]) for name in runs}
    memory = {name: median(run["memory"] for run in runs[name]) for name in runs}
    return [
        Figure.ratio("cold: import, set-up and first answer", cold["typed"], cold["peer"], "ms", at_most=0.85),
        Figure.ratio("warm CPU, a move from a button", warm["button"], warm["peer"], "ms", at_most=1.5),
        Figure.ratio("warm CPU, a typed move", warm["typed"], warm["peer"], "ms", at_most=2),
        Figure.ratio("peak memory", max(memory["typed"], memory["button"]), memory["peer"], "MB", at_most=1),
    ]


def _run(module, pressed, seed):
    rehearsal = rehearse(MOVES, pressed=pressed, seed=seed)
    with fresh_table() as table:
        store = DynamoStore(table)
        copy_into(store, rehearsal.items)
        finished = subprocess.run(
            [sys.executable, "-m", "benchmarks.function", module],
            input=json.dumps(rehearsal.events),
            env=os.environ
            | rehearsal.settings
            | {"DUELBOT_STORE": f"dynamodb://{table}", "PYTHONDONTWRITEBYTECODE": ""},
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        if module.startswith("handlers"):
            assert Books(store).need(Duel, rehearsal.duel.key).steps == len(rehearsal.events), "a move was refused"
    return json.loads(finished.stdout.splitlines()[-1])
