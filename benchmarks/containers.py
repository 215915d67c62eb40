"""Fresh processes that stand for Lambda's containers, each on a fresh table. Ours run the built artifact."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median
from unittest import mock

from adapters.store.dynamodb import DynamoStore
from benchmarks.rehearsal import copy_into
from benchmarks.tables import fresh_table
from engine.league.model.duels import Duel
from engine.storage.outbox_items import OutboxItem
from engine.storage.unit_of_work import UnitOfWork
from tests.deployed.template import Stack
from tests.support.aws import key_attributes
from tests.support.paths import ROOT

FUNCTION = ROOT / "benchmarks/function.py"


@dataclass
class Run:
    """What one container's work cost. Times are in milliseconds."""

    cold: float
    cold_cpu: float
    warm_cpu: float | None
    memory: float
    posted: float | None
    """From its start until Slack had a post, if it made one."""


class Containers:
    def __init__(self, aws, artifact):
        self._artifact = artifact
        self._dynamodb, self._ssm, self._stack = aws.client("dynamodb"), aws.client("ssm"), Stack("benchmark")

    def peer(self, rehearsal, *, says=False):
        """Its settings are in its environment, so it reads no SSM."""
        with fresh_table(self._dynamodb) as table:
            settings = rehearsal.settings | {"DUELBOT_STORE": f"dynamodb://{table}", "PEER_SAYS": "yes" if says else ""}
            return _run([FUNCTION, "bolt_app"], settings, rehearsal.events[: 1 if says else None], rehearsal.slack)

    def webhook(self, rehearsal):
        with self._deployed(rehearsal) as (store, run):
            answering = run("webhook", rehearsal.events)
            assert UnitOfWork(store).need(Duel, rehearsal.duel.key).steps == len(rehearsal.events), "a move was refused"
            return answering

    def webhook_and_courier(self, rehearsal):
        """One move, and its post."""
        with self._deployed(rehearsal) as (store, run):
            answering = run("webhook", rehearsal.events[:1])
            keys = [item.key for item in store.scan() if item.kind == OutboxItem.stored_as]
            records = [{"dynamodb": {"Keys": key_attributes(key), "SequenceNumber": "1"}} for key in keys]
            return answering, run("courier", [{"Records": records}])

    @contextmanager
    def _deployed(self, rehearsal):
        for name, value in rehearsal.settings.items():
            path = f"{self._stack.ref('SecretsPath')}/{name}"
            self._ssm.put_parameter(Name=path, Value=value, Type="SecureString", Overwrite=True)
        with fresh_table(self._dynamodb) as table:
            store = DynamoStore(table)
            copy_into(store, rehearsal.items)

            def run(name, events):
                variables = self._stack.function(name)["Environment"]["Variables"]
                own = {"DUELBOT_STORE": f"dynamodb://{table}", "AWS_LAMBDA_FUNCTION_NAME": name}
                own["PYTHONPATH"] = str(self._artifact)  # and with -S, it finds no other package
                return _run(["-S", FUNCTION, f"handlers.{name}"], variables | own, events, rehearsal.slack)

            yield store, run


def _run(arguments, variables, events, slack):
    posts, serve = [], slack.serve

    def noting_posts(call):
        answer = serve(call)
        if call.path.endswith("chat.postMessage") and answer[2]["ok"]:
            posts.append(time.monotonic())
        return answer

    with mock.patch.object(slack, "serve", noting_posts):
        printed = subprocess.check_output(
            [sys.executable, *arguments],
            input=json.dumps(events),
            env=os.environ | variables | {"PYTHONDONTWRITEBYTECODE": ""},
            text=True,
        )
    report = json.loads(printed)
    first, *rest = report["costs"]
    return Run(
        cold=1000 * first["wall"],
        cold_cpu=1000 * first["cpu"],
        warm_cpu=1000 * median(cost["cpu"] for cost in rest) if rest else None,
        memory=report["memory"],
        posted=1000 * (posts[0] - first["started"]) if posts else None,
    )
