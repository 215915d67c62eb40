"""Cold start, warm CPU and memory: duelbot beside the peer, and a game from a file beside the built-in one.

The contenders take turns in each round, and a ratio is the median of the rounds' own, so a busy spell slows both sides.
"""

import sys
from collections import defaultdict
from statistics import median

from benchmarks.containers import Containers
from benchmarks.figures import Figure
from benchmarks.rehearsal import DRAGONS_FILE, rehearsed
from tests.support.ministack import build, megabytes

MOVES = 20
ROUNDS_A_REHEARSAL = 5
"""A rehearsal's signatures go stale within ten minutes."""


def measure(aws, rounds):
    artifact = aws.folder / "artifact"
    build(artifact, sys.executable)
    runs = _take_turns(Containers(aws, artifact), rounds)

    def compared(measure, ours, theirs, cost, unit="ms", at_most=None):
        pairs = [(getattr(own, cost), getattr(other, cost)) for own, other in zip(ours, theirs, strict=True)]
        return Figure.paired(measure, pairs, unit, at_most)

    peer, button, typed, file = runs["peer"], runs["button"], runs["typed"], runs["file"]
    webhooks, couriers = zip(*runs["posting"], strict=True)
    until_posted = [
        (webhook.cold + courier.posted, saying.posted)
        for webhook, courier, saying in zip(webhooks, couriers, runs["peer saying"], strict=True)
    ]
    cpu = [median(run.cold_cpu for run in each) for each in (webhooks, couriers)]
    return [
        compared("cold: first answer, SSM included", typed, peer, "cold", at_most=0.85),
        compared("cold: the same, in CPU time", typed, peer, "cold_cpu"),
        Figure.paired("cold: until the channel has the post", until_posted, "ms"),
        Figure("cold: CPU time of each function", "webhook {:.0f} ms, courier {:.0f} ms".format(*cpu)),
        compared("warm CPU, a move from a button", button, peer, "warm_cpu", at_most=1.9),
        compared("warm CPU, a typed move", typed, peer, "warm_cpu"),
        compared("peak memory", typed, peer, "memory", "MB", at_most=1),
        Figure.count("the artifact, unpacked, in MB", megabytes(artifact), 40),
        compared("the Dragons file against built-in, cold CPU", file, button, "cold_cpu", at_most=1.1),
        compared("the Dragons file against built-in, warm CPU", file, button, "warm_cpu", at_most=1.3),
    ]


def _take_turns(containers, rounds):
    runs = defaultdict(list)
    for first in range(0, rounds, ROUNDS_A_REHEARSAL):
        with (
            rehearsed(MOVES, seed=first) as typed,
            rehearsed(MOVES, seed=first, pressed=True) as pressed,
            rehearsed(MOVES, seed=first, pressed=True, file=DRAGONS_FILE) as from_file,
        ):
            contenders = [
                ("peer", containers.peer, typed),
                ("typed", containers.webhook, typed),
                ("button", containers.webhook, pressed),
                ("file", containers.webhook, from_file),
                ("posting", containers.webhook_and_courier, typed),
                ("peer saying", lambda rehearsal: containers.peer(rehearsal, says=True), typed),
            ]
            if not first:
                containers.peer(typed, says=True)  # this writes its bytecode
            for number in range(first, min(first + ROUNDS_A_REHEARSAL, rounds)):
                for name, run, rehearsal in contenders[:: -1 if number % 2 else 1]:
                    runs[name].append(run(rehearsal))
    return runs
