"""What each function asked of AWS, and what AWS does in its name, as IAM actions on resources."""

import os
from collections import defaultdict
from fnmatch import fnmatchcase
from functools import cache
from importlib import import_module
from unittest import mock

from handlers import wiring
from tests.deployed.template import ACCOUNT, REGION, Stack
from tests.support.deployment import OnLambda

FUNCTIONS = [name.removesuffix("Function").lower() for name in Stack().of_type("AWS::Serverless::Function")]


class Recorded(OnLambda):
    """Each function starts cold in its own environment, and its calls are put down to it."""

    def _start(self):
        super()._start()
        self.needs = defaultdict(set)
        self._cold_start = wiring.on_lambda.__wrapped__
        for function in FUNCTIONS:
            module = import_module(f"handlers.{function}")
            self._stack.enter_context(mock.patch.object(module, "handler", self._recording(function, module.handler)))

    def _recording(self, function, handler):
        own_service = cache(self._cold_start)

        def recording(event, context):
            first = len(self.aws.calls)
            inherited = {name: value for name, value in os.environ.items() if not name.startswith("DUELBOT_")}
            with (
                mock.patch.dict(os.environ, inherited | self.aws.environment(function), clear=True),
                mock.patch.object(wiring, "on_lambda", own_service),
            ):
                answer = handler(event, context)
            self.needs[function].update(need for call in self.aws.calls[first:] for need in needed_for(call))
            return answer

        return recording


def needed_for(call):
    """A call that is not known here fails the test, so that no new one can go unchecked."""

    def arn(resource):
        return f"arn:aws:{call.service}:{REGION}:{ACCOUNT}:{resource}"

    match call.service, call.operation, call.body:
        case "dynamodb", "TransactWriteItems", {"TransactItems": actions}:  # IAM judges each action in it
            return {
                (f"dynamodb:{name}Item", arn(f"table/{how['TableName']}"))
                for action in actions
                for name, how in action.items()
            }
        case "dynamodb", operation, {"RequestItems": tables}:
            return {(f"dynamodb:{operation}", arn(f"table/{table}")) for table in tables}
        case "dynamodb", operation, {"TableName": table, "IndexName": index}:
            return {(f"dynamodb:{operation}", arn(f"table/{table}/index/{index}"))}
        case "dynamodb", operation, {"TableName": table}:
            return {(f"dynamodb:{operation}", arn(f"table/{table}"))}
        case "ssm", operation, {"Path": path, "Recursive": True}:
            return {(f"ssm:{operation}", arn(f"parameter{path}{below}")) for below in ("", "/DUELBOT_ANY")}
        case "scheduler", "POST /schedules", {"GroupName": group, "Target": target}:
            return {("scheduler:CreateSchedule", arn(f"schedule/{group}/any")), ("iam:PassRole", target["RoleArn"])}
    raise AssertionError(f"which permission does {call.service} {call.operation} need?")


def needed_by_lambda(stack, function):
    """Lambda itself uses a function's role: to write its log, to poll its stream and to file what it gave up on."""
    properties = stack.function(function)
    (logs,) = (
        stack.arn(group)
        for group in stack.of_type("AWS::Logs::LogGroup")
        if stack.ref(group) == properties["LoggingConfig"]["LogGroup"]
    )
    needs = {("logs:CreateLogStream", logs), ("logs:PutLogEvents", logs)}
    events = [event["Properties"] for event in properties.get("Events", {}).values()]
    for source in [*events, properties.get("EventInvokeConfig", {})]:
        if stream := source.get("Stream"):
            needs |= {(f"dynamodb:{action}", stream) for action in ("DescribeStream", "GetRecords", "GetShardIterator")}
            needs.add(("dynamodb:ListStreams", "*"))
        if "DestinationConfig" in source:
            needs.add(("sqs:SendMessage", source["DestinationConfig"]["OnFailure"]["Destination"]))
    return needs


def denied(needs, grants):
    return {need for need in needs if not any(_allows(grant, need) for grant in grants)}


def unused(needs, grants):
    return {grant for grant in grants if not any(_allows(grant, need) for need in needs)}


def _allows(grant, need):
    return all(map(fnmatchcase, need, grant))
