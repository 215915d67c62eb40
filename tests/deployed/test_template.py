"""The template's promises. No emulator enforces IAM, so the policies are read here."""

import json
from unittest.mock import ANY

import pytest

from adapters.store.dynamodb import DynamoStore
from engine.ports.store import Conflict, Delete, Put
from tests.adapters.store.items import add, item
from tests.deployed.template import ACCOUNT, REGION, Stack
from tests.support.aws import Aws

STACK = Stack(Admins="slack:U1", Communities="slack:T1")
FUNCTIONS = ["webhook", "courier", "timeout"]
TABLE = STACK.arn("Table")


def grants(function):
    return STACK.grants(STACK.function(function)["Role"])


def who_may(action, resource=None):
    return [name for name in FUNCTIONS if any(a == action and resource in (None, r) for a, r in grants(name))]


def environment(function):
    return STACK.function(function)["Environment"]["Variables"]


def alarm_on(metric, value):
    alarms = [STACK[name] for name in STACK.of_type("AWS::CloudWatch::Alarm")]
    (alarm,) = (each for each in alarms if (each["MetricName"], each["Dimensions"][0]["Value"]) == (metric, value))
    assert alarm["AlarmActions"] == [STACK.ref("Alerts")]
    return alarm


def test_the_table_is_on_demand_recoverable_and_outlives_the_stack():
    assert STACK["Table"]["BillingMode"] == "PAY_PER_REQUEST"
    assert STACK["Table"]["PointInTimeRecoverySpecification"]["PointInTimeRecoveryEnabled"]
    assert STACK["Table"]["TimeToLiveSpecification"]["Enabled"]
    assert STACK.resources["Table"]["DeletionPolicy"] == STACK.resources["Table"]["UpdateReplacePolicy"] == "Retain"


def test_no_body_is_copied_to_the_stream_or_an_index():
    assert STACK["Table"]["StreamSpecification"]["StreamViewType"] == "KEYS_ONLY"
    assert {index["Projection"]["ProjectionType"] for index in STACK["Table"]["GlobalSecondaryIndexes"]} == {
        "KEYS_ONLY"
    }


def test_the_api_is_throttled_and_has_only_its_own_routes():
    assert STACK.routes() == {
        "POST /webhooks/{platform}": "handlers.webhook.handler",
        "POST /webhooks/{platform}/{below+}": "handlers.webhook.handler",
        "PUT /webhooks/{platform}/{below+}": "handlers.webhook.handler",
        "GET /health": "handlers.webhook.handler",
        "GET /pages/{page+}": "handlers.web.handler",
    }
    assert STACK["Stage"]["DefaultRouteSettings"] == {"ThrottlingRateLimit": 50, "ThrottlingBurstLimit": 100}


def _is_for_timers(name):
    return "_SCHEDULE_" in name or name == "DUELBOT_HEALTH_URL"


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_gets_its_settings_and_no_secret(function):
    assert STACK.function(function)["Handler"] == f"handlers.{function}.handler"
    assert {name: value for name, value in environment(function).items() if not _is_for_timers(name)} == {
        "DUELBOT_STORE": "dynamodb://duelbot-Table",
        "DUELBOT_ADMINS": "slack:U1",
        "DUELBOT_COMMUNITIES": "slack:T1",
        "DUELBOT_SECRETS_PATH": "/duelbot",
        "DUELBOT_PUBLIC_URL": f"https://{STACK.ref('Api')}.execute-api.{REGION}.amazonaws.com",
        "POWERTOOLS_SERVICE_NAME": "duelbot",
        "POWERTOOLS_METRICS_NAMESPACE": "duelbot",
    }


def test_a_custom_domain_replaces_the_apis_own_address():
    stack = Stack(CustomUrl="https://duel.example.org")
    told = {stack.function(name)["Environment"]["Variables"]["DUELBOT_PUBLIC_URL"] for name in [*FUNCTIONS, "web"]}
    assert told == {"https://duel.example.org"}


@pytest.mark.parametrize("parameters", [{}, {"CustomUrl": "https://duel.example.org"}])
def test_the_sweep_checks_the_address_that_webhooks_come_to(parameters):
    told = Stack(**parameters).function("timeout")["Environment"]["Variables"]
    assert told["DUELBOT_HEALTH_URL"] == f"{told['DUELBOT_PUBLIC_URL']}/health"


def test_this_api_alone_may_invoke_the_functions_behind_its_routes():
    api = f"arn:aws:execute-api:{REGION}:{ACCOUNT}:{STACK.ref('Api')}/*"
    permissions = [STACK[name] for name in STACK.of_type("AWS::Lambda::Permission")]
    allowed = {(each["FunctionName"], each["SourceArn"]) for each in permissions}
    assert allowed == {(STACK.ref("WebhookFunction"), api), (STACK.ref("WebFunction"), api)}


def test_the_pages_can_only_read_the_table_and_get_no_secret():
    assert {grant for grant in grants("web") if not grant[0].startswith("logs:")} == {
        ("dynamodb:BatchGetItem", TABLE),
        ("dynamodb:Query", TABLE),
        ("dynamodb:Query", f"{TABLE}/index/listing"),
    }
    assert environment("web")["DUELBOT_SECRETS_PATH"] == ""


@pytest.mark.parametrize("function", [*FUNCTIONS, "web"])
def test_a_function_writes_only_to_its_own_log_which_expires(function):
    logs = f"{function.title()}Logs"
    assert STACK.function(function)["LoggingConfig"]["LogGroup"] == STACK.ref(logs)
    assert STACK[logs]["RetentionInDays"] == 30
    assert {resource for action, resource in grants(function) if action.startswith("logs:")} == {STACK.arn(logs)}


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_function_reads_only_its_own_secrets(function):
    path = f"arn:aws:ssm:{REGION}:{ACCOUNT}:parameter/duelbot"
    granted = {grant for grant in grants(function) if grant[0].startswith("ssm:")}
    assert granted == {("ssm:GetParametersByPath", path), ("ssm:GetParametersByPath", f"{path}/*")}


def test_no_grant_is_a_wildcard_where_aws_can_narrow_it():
    granted = {grant for role in STACK.of_type("AWS::IAM::Role") for grant in STACK.grants(STACK.arn(role))}
    assert {action for action, resource in granted if "*" in action or resource == "*"} == {"dynamodb:ListStreams"}


def test_the_webhook_has_nothing_to_do_with_the_scheduler_or_the_stream():
    schedules = f"arn:aws:scheduler:{REGION}:{ACCOUNT}:schedule/{STACK.ref('ScheduleGroup')}/*"
    assert who_may("scheduler:CreateSchedule", schedules) == ["courier", "timeout"]
    assert who_may("iam:PassRole", STACK.arn("ScheduleRole")) == ["courier", "timeout"]
    assert who_may("dynamodb:GetRecords") == ["courier"]
    assert {action.split(":")[0] for action, _ in grants("webhook")} == {"dynamodb", "logs", "ssm"}


def test_a_schedule_can_reach_only_the_timeout_function_and_its_dead_letters():
    target, role, queue = map(STACK.arn, ["TimeoutFunction", "ScheduleRole", "TimeoutDeadLetters"])
    assert STACK.grants(role) == {("lambda:InvokeFunction", target), ("sqs:SendMessage", queue)}
    assert environment("timeout") == environment("courier") | {"DUELBOT_HEALTH_URL": ANY}
    (trust,) = STACK["ScheduleRole"]["AssumeRolePolicyDocument"]["Statement"]
    assert trust["Condition"]["StringEquals"]["aws:SourceArn"] == STACK.arn("ScheduleGroup")


def test_the_sweep_wakes_the_timeout_function_every_five_minutes():
    assert STACK["Sweep"]["ScheduleExpression"] == "rate(5 minutes)"
    assert STACK["Sweep"]["Target"]["Arn"] == STACK.arn("TimeoutFunction")
    assert json.loads(STACK["Sweep"]["Target"]["Input"]) == {"sweep": True}


def test_only_a_new_outbox_item_wakes_the_courier():
    with Aws() as aws:
        store = DynamoStore(aws.table)
        first = add(store, item("item#1", "outbox#d7k2"), item("lease", "outbox#d7k2"), item("item#1", "duel#d7k2"))
        with pytest.raises(Conflict):
            add(store, item("item#2", "outbox#d7k2"), first)
        retried = item("item#1", "outbox#d7k2")
        store.commit([Put(retried, first.version)])
        store.commit([Delete(retried.key, retried.version), Put(item("item#3", "outbox#d7k2"), None)])
        records = aws.stream_event()["Records"]
        assert [record["dynamodb"]["Keys"]["sk"]["S"] for record in records] == ["item#1", "item#3"]
        assert aws.stream_event() is None


def test_a_bad_stream_record_cannot_block_the_courier():
    source = STACK.function("courier")["Events"]["Outbox"]["Properties"]
    assert 0 < source["MaximumRetryAttempts"] <= 5
    assert source["BisectBatchOnFunctionError"]
    assert source["FunctionResponseTypes"] == ["ReportBatchItemFailures"]


@pytest.mark.parametrize(
    ("function", "source"),
    [
        ("courier", STACK.function("courier")["Events"]["Outbox"]["Properties"]),
        ("timeout", STACK.function("timeout")["EventInvokeConfig"]),
    ],
)
def test_what_a_function_gives_up_on_goes_to_a_watched_queue(function, source):
    queue = f"{function.title()}DeadLetters"
    assert source["DestinationConfig"]["OnFailure"]["Destination"] == STACK.arn(queue)
    assert who_may("sqs:SendMessage", STACK.arn(queue)) == [function]
    assert alarm_on("ApproximateNumberOfMessagesVisible", STACK.ref(queue))["Threshold"] == 0


def test_the_operator_hears_of_one_item_set_aside_and_of_a_silent_sweep():
    set_aside, sweeps = alarm_on("SetAside", "duelbot"), alarm_on("Sweeps", "duelbot")
    assert set_aside["Namespace"] == sweeps["Namespace"] == environment("timeout")["POWERTOOLS_METRICS_NAMESPACE"]
    assert (set_aside["ComparisonOperator"], set_aside["Threshold"]) == ("GreaterThanThreshold", 0)
    assert (sweeps["ComparisonOperator"], sweeps["TreatMissingData"]) == ("LessThanThreshold", "breaching")
