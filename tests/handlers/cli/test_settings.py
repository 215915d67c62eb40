"""A missing or bad setting is named at start-up."""

import os
import subprocess
import sys
from unittest import mock

import pytest
from click.testing import CliRunner

from adapters.settings import BadSetting
from handlers import webhook, wiring
from handlers.cli import main
from tests.support.deployment import OnLambda, http_event


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({}, "DUELBOT_STORE is not set"),
        ({"STORE": "postgres://db"}, "DUELBOT_STORE must be"),
        ({"STORE": "/no/such/folder/duelbot.db"}, "Cannot open the store"),
        ({"STORE": ":memory:", "SLACK_BOT_TOKEN": "xoxb-1"}, "DUELBOT_SLACK_SIGNING_SECRET is not set"),
        (
            {"STORE": ":memory:", "SLACK_BOT_TOKEN": "xoxb-1", "SLACK_SIGNING_SECRT": "s"},
            "Is DUELBOT_SLACK_SIGNING_SECRT a slip",
        ),
        ({"STORE": ":memory:", "ADMINS": "slack:U1,42"}, "Entry 2 of DUELBOT_ADMINS"),
        ({"STORE": ":memory:", "PUBLIC_URL": "example.com"}, "DUELBOT_PUBLIC_URL"),
    ],
)
def test_serve_names_the_setting(settings, named):
    result = CliRunner().invoke(main, ["serve"], env={f"DUELBOT_{name}": value for name, value in settings.items()})
    assert result.exit_code == 1
    assert named in result.stderr
    assert "xoxb-1" not in result.output


def test_a_lambda_names_the_setting():
    wiring.on_lambda.cache_clear()
    with pytest.raises(BadSetting, match="DUELBOT_STORE"):
        webhook.handler(http_event("/health", method="GET"), None)


def test_the_environment_comes_before_ssm():
    with OnLambda("slack"), mock.patch.dict(os.environ, DUELBOT_SLACK_SIGNING_SECRET="own"):
        given = wiring.environment()
    assert (given["DUELBOT_SLACK_SIGNING_SECRET"], given["DUELBOT_SLACK_BOT_TOKEN"]) == ("own", "xoxb-stand-in")


def test_the_webhook_lambda_starts_without_what_a_move_does_not_need():
    unneeded = {"flask", "click", "aws_lambda_powertools", "engine.league.duels.endings", "engine.games.wolves"}
    unneeded |= {"chardet", "jinja2"}
    probe = f"import sys, handlers.webhook; print(sorted({unneeded} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout == "[]\n"
