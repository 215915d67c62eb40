"""The stack's table, stream, schedules and secrets, on moto behind a loopback server.

Nothing happens by itself: a test hands `stream_event()` to the courier, and `fire(schedule)` to the timeout function.
"""

import json
import os
import re
import socket
import threading
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from itertools import count
from unittest import mock

from botocore.awsrequest import AWSPreparedRequest
from botocore.config import Config
from botocore.loaders import create_loader
from botocore.session import get_session
from moto.core.botocore_stubber import BotocoreStubber
from moto.dynamodb.models import dynamodb_backends
from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server

from tests.deployed.template import ACCOUNT, REGION, Stack

_LOCK = threading.RLock()
"""moto loses writes when requests overlap."""
_STACK_NUMBERS = count(1)
_session = cache(get_session)
_shared_loader = cache(create_loader)
_PATIENT = Config(connect_timeout=30, read_timeout=30)


@dataclass
class Call:
    service: str
    operation: str
    """Such as `PutItem`. The Scheduler's is its method and collection, such as `POST /schedules`."""
    body: dict


@dataclass
class Schedule:
    name: str
    at: int
    input: dict
    definition: dict


def key_attributes(key):
    return {"pk": {"S": key.partition}, "sk": {"S": key.name}}


def error(code, status=400, **fields):
    """An answer for `Aws.faults`, as AWS would word it."""
    return lambda _: (status, {"x-amzn-ErrorType": code}, json.dumps({"__type": code, "message": code, **fields}))


def cancelled(*reasons):
    return error("TransactionCanceledException", CancellationReasons=[{"Code": reason} for reason in reasons])


def lost_answer(serve):
    """A fault in which the request takes effect, and the caller is told that it failed."""
    serve()
    return error("InternalServerError", 500)(serve)


def hang_up(_):
    """A fault in which the connection closes with no answer."""
    raise ConnectionAbortedError


class Aws:
    """While it is open, new AWS clients in this process reach it. Keywords are the template's parameters."""

    def __init__(self, **parameters):
        name = f"duelbot-{next(_STACK_NUMBERS)}"
        self.stack = Stack(name, **{"SecretsPath": f"/{name}", **parameters})
        self.table = self.stack.ref("Table")
        self.group = self.stack.ref("ScheduleGroup")
        self.calls = []
        self.faults = []
        """Functions that answer the next calls, one each. Each is given a function that makes the real answer."""
        self._records = []
        self._sequence = count(10**20)
        self._clients = {}

    def __enter__(self):
        self._server = make_server("127.0.0.1", 0, self._application, threaded=True, request_handler=_Quiet)
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        self._patches = [
            mock.patch.dict(os.environ, AWS_ENDPOINT_URL=self.url),
            mock.patch("botocore.session.create_loader", _shared_loader),  # each client would parse its model anew
            mock.patch("adapters.store.dynamodb.PATIENCE", 30),  # on a busy machine, moto is far slower than AWS
            mock.patch("adapters.secrets._HURRIED", _PATIENT),
        ]
        for patch in self._patches:
            patch.start()
        table = dict(self.stack["Table"], TableName=self.table)
        table["StreamSpecification"] = {"StreamEnabled": True, **table["StreamSpecification"]}
        del table["TimeToLiveSpecification"], table["PointInTimeRecoverySpecification"]
        self.client("dynamodb").create_table(**table)
        self.client("scheduler").create_schedule_group(Name=self.group)
        self.calls.clear()
        return self

    def __exit__(self, *_):
        for patch in self._patches:
            patch.stop()
        self._server.shutdown()
        self._server.server_close()
        with _LOCK:
            del dynamodb_backends[ACCOUNT][REGION].tables[self.table]

    def client(self, service):
        with _LOCK:
            if service not in self._clients:
                self._clients[service] = _session().create_client(service, REGION, endpoint_url=self.url)
            return self._clients[service]

    def environment(self, function):
        """What the `webhook`, `courier` or `timeout` function finds in its environment."""
        variables = self.stack.function(function)["Environment"]["Variables"]
        return {**variables, "AWS_ENDPOINT_URL": self.url, "AWS_REGION": REGION, "AWS_DEFAULT_REGION": REGION}

    def put_secrets(self, settings):
        for name, value in settings.items():
            path = f"{self.stack.ref('SecretsPath')}/{name}"
            self.client("ssm").put_parameter(Name=path, Value=value, Type="SecureString", Overwrite=True)

    def stream_event(self):
        """The courier's next batch of the records that pass its filter, or None if there are none."""
        source = self.stack.function("courier")["Events"]["Outbox"]["Properties"]
        patterns = [json.loads(each["Pattern"]) for each in source["FilterCriteria"]["Filters"]]
        with _LOCK:
            wanted = [record for record in self._records if any(_matches(each, record) for each in patterns)]
            batch, self._records = wanted[: source["BatchSize"]], wanted[source["BatchSize"] :]
        return {"Records": [record | {"eventSourceARN": source["Stream"]} for record in batch]} if batch else None

    def schedules(self):
        """The one-time schedules that are waiting, earliest first."""
        scheduler = self.client("scheduler")
        names = scheduler.get_paginator("list_schedules").paginate(GroupName=self.group).search("Schedules[].Name")
        found = [_schedule(scheduler.get_schedule(GroupName=self.group, Name=name)) for name in names]
        return sorted(found, key=lambda schedule: schedule.at)

    def fire(self, schedule):
        """Complete a schedule as the Scheduler would, and give the event that its target receives."""
        if schedule.definition.get("ActionAfterCompletion") == "DELETE":
            self.client("scheduler").delete_schedule(GroupName=self.group, Name=schedule.name)
        return schedule.input

    def _application(self, environ, start_response):
        request = Request(environ)
        service = re.search(r"/(\w+)/aws4_request", request.headers["Authorization"])[1]
        target = request.headers.get("X-Amz-Target")
        operation = target.split(".")[-1] if target else f"{request.method} /{request.path.split('/')[1]}"
        call = Call(service, operation, json.loads(request.data or "{}"))
        with _LOCK:
            self.calls.append(call)
            fault = self.faults.pop(0) if self.faults else lambda serve: serve()
            try:
                status, headers, body = fault(lambda: self._serve(service, request))
            except ConnectionAbortedError:
                environ["werkzeug.socket"].shutdown(socket.SHUT_RDWR)
                raise
        headers = {name: value for name, value in dict(headers).items() if name.lower() != "x-amz-crc32"}
        return Response(body, status, headers)(environ, start_response)

    def _serve(self, service, request):
        host = f"{service}.{REGION}.amazonaws.com"
        url, headers = f"https://{host}{request.full_path.rstrip('?')}", {**request.headers, "Host": host}
        answer = BotocoreStubber().process_request(
            AWSPreparedRequest(request.method, url, headers, request.data, False)
        )
        self._drain_stream()
        return answer

    def _drain_stream(self):
        """moto's stream iterators go wrong after a cancelled transaction, and it copies a long stream very slowly."""
        shard = dynamodb_backends[ACCOUNT][REGION].tables[self.table].stream_shard
        for record in (each.to_json() for each in shard.items):
            record["dynamodb"]["SequenceNumber"] = str(next(self._sequence))
            record["dynamodb"]["ApproximateCreationDateTime"] = int(datetime.now(UTC).timestamp())
            self._records.append(record)
        shard.items.clear()


class _Quiet(WSGIRequestHandler):
    def log_request(self, *_):
        pass


def _matches(pattern, value):
    """Lambda's event filtering, as far as the template uses it."""
    if isinstance(pattern, dict):
        return all(name in value and _matches(rule, value[name]) for name, rule in pattern.items())
    return any(value.startswith(rule["prefix"]) if isinstance(rule, dict) else value == rule for rule in pattern)


def _schedule(definition):
    """moto takes any name and any time, so the Scheduler's rules are checked here."""
    assert re.fullmatch(r"[0-9A-Za-z_.-]{1,64}", definition["Name"])
    assert definition["ScheduleExpressionTimezone"] == "UTC"
    at = datetime.strptime(definition["ScheduleExpression"], "at(%Y-%m-%dT%H:%M:%S)").replace(tzinfo=UTC)
    return Schedule(definition["Name"], int(at.timestamp()), json.loads(definition["Target"]["Input"]), definition)
