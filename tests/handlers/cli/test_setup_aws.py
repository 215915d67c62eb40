"""`duelbot setup aws`, against moto."""

import pytest
from werkzeug import Request, Response

from adapters.secrets import read_secrets
from handlers.settings import read_settings
from tests.support.aws import Aws, error
from tests.support.operator import Shell, lines, without_aws_credentials
from tests.support.telegram import TOKEN, TelegramStandIn

SLACK = {"DUELBOT_SLACK_BOT_TOKEN": "xoxb-private", "DUELBOT_SLACK_SIGNING_SECRET": "signing-private"}


class Account(Aws):
    """It also answers STS, which takes forms and not JSON."""

    def _application(self, environ, start_response):
        if "/sts/" not in environ["HTTP_AUTHORIZATION"]:
            return super()._application(environ, start_response)
        request = Request(environ)
        request.get_data()  # before it is consumed as a form
        status, headers, body = self._serve("sts", request)
        return Response(body, status, dict(headers))(environ, start_response)


@pytest.fixture
def aws():
    with Account() as aws:
        yield aws


@pytest.fixture
def path(aws):
    return aws.stack.ref("SecretsPath")


def test_a_newcomer_gets_the_whole_way_in_and_out_without_aws_being_asked():
    with without_aws_credentials() as sessions:
        result = Shell().run("setup aws")
    assert (result.exit_code, sessions) == (0, [])
    assert all(step in result.output for step in ("aws configure", "sam deploy", "sam delete", "delete-table"))


def test_without_credentials_it_explains_and_never_falls_through_to_instance_metadata():
    with without_aws_credentials() as switches:
        result = Shell(SLACK | {"AWS_EC2_METADATA_DISABLED": "false"}).run("setup aws --yes")
    assert (result.exit_code, switches, "no AWS credentials" in result.output) == (1, ["true"], True)


@pytest.mark.parametrize(("typing", "exit_code", "stored"), [("y\n", 0, SLACK), ("n\n", 1, {}), ("", 1, {})])
def test_it_shows_the_account_region_and_names_and_asks(path, typing, exit_code, stored):
    result = Shell(SLACK).export(STORE="laptop.db").run(f"setup aws --path {path}", typing)
    shown = result.output.partition("[y/N]")[0]
    assert all(fact in shown for fact in ("123456789012", "us-east-1", f"{path}/DUELBOT_SLACK_BOT_TOKEN"))
    assert (result.exit_code, read_secrets(path)) == (exit_code, stored)


def test_only_what_changed_is_stored_and_always_encrypted(aws, path):
    aws.put_secrets(SLACK)
    aws.calls.clear()
    result = Shell().export(SLACK_BOT_TOKEN="xoxb-newer").run(f"setup aws --yes --path {path}")
    puts = [(call.body["Name"], call.body["Type"]) for call in aws.calls if call.operation == "PutParameter"]
    assert (puts, "Replace" in result.output) == ([(f"{path}/DUELBOT_SLACK_BOT_TOKEN", "SecureString")], True)


def test_a_telegram_token_alone_becomes_all_that_lambda_and_the_webhook_need(path):
    with TelegramStandIn() as telegram:
        shell = Shell().export(TELEGRAM_BOT_TOKEN=TOKEN, TELEGRAM_API_URL=telegram.url, SECRETS_PATH=path)
        output = shell.run("setup aws --yes").output
        stored = read_settings(read_secrets(path) | {"DUELBOT_STORE": "table"}).platforms["telegram"]
        assert "already holds" in shell.run("setup aws --yes").output
        Shell().export(SECRETS_PATH=path, PUBLIC_URL="https://duels.example.org").run("setup telegram")
    assert (stored.handle, stored.webhook_secret in output) == ("RefBot", False)
    assert telegram.webhook_secret == stored.webhook_secret


def test_the_doctor_misses_a_username_that_lambda_cannot_ask_for(aws, path):
    with TelegramStandIn() as telegram:
        aws.put_secrets({name: it for name, it in telegram.environment().items() if "USERNAME" not in name})
        result = Shell().export(SECRETS_PATH=path, STORE=f"dynamodb://{aws.table}").run("doctor")
    assert "The stack needs DUELBOT_TELEGRAM_BOT_USERNAME" in lines(result, "FAIL")
    assert "It can be written" in result.output


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ({}, "No platform's"),
        ({"DUELBOT_SLACK_BOT_TOKEN": "xoxb-private"}, "DUELBOT_SLACK_SIGNING_SECRET is not set"),
        (SLACK | {"DUELBOT_COMUNITIES": "slack:T1"}, "Did you mean DUELBOT_COMMUNITIES"),
    ],
)
def test_settings_that_would_break_the_stack_are_not_stored(path, settings, told):
    result = Shell(settings).run(f"setup aws --yes --path {path}")
    assert (result.exit_code, told in result.output, read_secrets(path)) == (1, True, {})


@pytest.mark.parametrize("allowed", [0, 1])
def test_a_refusal_by_aws_is_named(aws, path, allowed):
    aws.faults += [*[lambda serve: serve()] * allowed, error("AccessDeniedException")]
    result = Shell(SLACK).run(f"setup aws --yes --path {path}")
    assert (result.exit_code, "AccessDeniedException" in result.output) == (1, True)


@pytest.mark.parametrize("option", ["--path duelbot", "--stack a;b"])
def test_a_bad_name_is_refused(option):
    assert Shell().run(f"setup aws {option}").exit_code == 2
