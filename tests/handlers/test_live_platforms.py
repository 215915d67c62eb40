"""A function that is already warm when its settings are stored or changed."""

import os
import subprocess
import sys

import pytest

from handlers import courier, wiring
from handlers.live_platforms import ABSENCE_KEPT, SETTINGS_KEPT
from tests.support.aws import error
from tests.support.deployment import OnLambda


@pytest.fixture
def deployed():
    """Its functions have started with nothing in SSM."""
    with OnLambda("slack", ADMINS="slack:U0CAROL") as deployed:
        path = deployed.aws.stack.ref("SecretsPath")
        deployed.aws.client("ssm").delete_parameters(Names=[f"{path}/{name}" for name in deployed.settings])
        wiring.on_lambda.cache_clear()
        wiring.on_lambda(arms_alarms=False)
        courier.handler({"Records": []}, None)
        deployed.aws.calls.clear()
        yield deployed


def status_of(deployed):
    return deployed.post(deployed["slack"].stand_in.say("alice", "help"))[0]


def test_settings_that_are_stored_later_are_used_at_once(deployed):
    deployed.aws.put_secrets(deployed.settings)
    assert deployed["slack"].say("alice", "challenge @bobby").public
    assert "carol turned the spectator pages on" in deployed["slack"].say("carol", "mod pages on")


def test_calls_for_a_platform_that_is_not_configured_seldom_reach_ssm(deployed):
    assert [status_of(deployed) for _ in range(5)] == [404] * 5
    assert [call.service for call in deployed.aws.calls] == ["ssm"]
    deployed.aws.put_secrets(deployed.settings)
    deployed.now += ABSENCE_KEPT
    assert status_of(deployed) == 200


def test_a_message_waits_while_its_platforms_settings_are_half_stored(deployed):
    deployed.aws.put_secrets({"DUELBOT_SLACK_BOT_TOKEN": deployed.settings["DUELBOT_SLACK_BOT_TOKEN"]})
    assert status_of(deployed) == 503
    deployed.aws.put_secrets(deployed.settings)
    deployed.now += ABSENCE_KEPT
    assert deployed.post(deployed["slack"].stand_in.say("alice", "challenge @bobby"))[0] == 200

    deployed.aws.put_secrets({"DUELBOT_TELEGRAM_WEBHOOK_SECRET": "half"})
    deployed.settle()
    assert not deployed["slack"].news().public
    deployed.aws.client("ssm").delete_parameter(
        Name=f"{deployed.aws.stack.ref('SecretsPath')}/DUELBOT_TELEGRAM_WEBHOOK_SECRET"
    )
    assert deployed["slack"].wait("5m").public


def test_a_replaced_secret_stops_working_unless_ssm_is_down(deployed):
    deployed.aws.put_secrets(deployed.settings)
    assert status_of(deployed) == 200
    deployed.aws.put_secrets({"DUELBOT_SLACK_SIGNING_SECRET": "another"})
    deployed.now += SETTINGS_KEPT
    deployed.aws.faults.append(error("AccessDeniedException"))
    assert status_of(deployed) == 200
    deployed.now += SETTINGS_KEPT
    assert status_of(deployed) == 401


@pytest.mark.parametrize(("faults", "logged"), [([], ""), ([error("AccessDeniedException")], "AwsFault")])
def test_on_lambda_the_import_reads_the_settings_and_survives_a_failure(deployed, faults, logged):
    deployed.aws.faults.extend(faults)
    lambdas = os.environ | {"AWS_LAMBDA_FUNCTION_NAME": "webhook"}
    printed = subprocess.check_output([sys.executable, "-c", "import handlers.webhook"], env=lambdas, text=True)
    assert {call.service for call in deployed.aws.calls} == {"ssm"}
    assert logged in printed if logged else not printed
