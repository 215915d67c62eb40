"""`duelbot setup aws`, against moto."""

import json
import os
import re
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from werkzeug import Request, Response

from adapters.secrets import secrets_reader
from handlers.settings import read_settings
from tests.support.aws import Aws, error
from tests.support.operator import Shell, lines, without_aws_credentials
from tests.support.paths import ROOT
from tests.support.slack import SlackStandIn
from tests.support.telegram import TOKEN, TelegramStandIn

SLACK = {"DUELBOT_SLACK_BOT_TOKEN": "xoxb-private", "DUELBOT_SLACK_SIGNING_SECRET": "signing-private"}


class Account(Aws):
    """It also answers STS, which takes forms and not JSON, and renews a session that `aws login` began."""

    def __init__(self):
        super().__init__()
        self.signers = set()
        """The access key and the Region of each signed call."""
        self.renews = True

    def _renewal(self, request):
        assert (request.headers["DPoP"].count("."), request.json["refreshToken"]) == (2, "refresh")
        if not self.renews:
            return Response('{"error":"TOKEN_EXPIRED"}', 401, {"X-Amzn-ErrorType": "AccessDeniedException"})
        keys = {"accessKeyId": "RENEWED", "secretAccessKey": "testing", "sessionToken": "testing"}
        return Response(json.dumps({"accessToken": keys, "expiresIn": 900, "refreshToken": "refresh"}))

    def _application(self, environ, start_response):
        if environ["PATH_INFO"] == "/v1/token":
            return self._renewal(Request(environ))(environ, start_response)
        self.signers.add(re.search(r"Credential=(\w+)/\d+/([\w-]+)", environ["HTTP_AUTHORIZATION"]).groups())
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
    told = " ".join(result.output.split())
    assert all(step in told for step in ("Free plan", "aws login", "sam deploy", "sam delete", "delete-table"))
    assert "IAM" not in told


def test_without_credentials_it_explains_and_never_falls_through_to_instance_metadata():
    with without_aws_credentials() as switches:
        result = Shell(SLACK | {"AWS_EC2_METADATA_DISABLED": "false"}).run("setup aws --yes")
    assert (result.exit_code, switches, "no AWS credentials" in result.output) == (1, ["true"], True)


@pytest.mark.parametrize(("typing", "exit_code", "stored"), [("y\n", 0, SLACK), ("n\n", 1, {}), ("", 1, {})])
def test_it_shows_the_account_region_and_names_and_asks(path, typing, exit_code, stored):
    result = Shell(SLACK).export(STORE="laptop.db").run(f"setup aws --path {path}", typing)
    shown = result.output.partition("[y/N]")[0]
    assert all(fact in shown for fact in ("123456789012", "us-east-1", f"{path}/DUELBOT_SLACK_BOT_TOKEN"))
    assert (result.exit_code, secrets_reader(path)()) == (exit_code, stored)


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
        stored = read_settings(secrets_reader(path)() | {"DUELBOT_STORE": "table"}).platforms["telegram"]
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
    assert (result.exit_code, told in result.output, secrets_reader(path)()) == (1, True, {})


@pytest.mark.parametrize("allowed", [0, 1])
def test_a_refusal_by_aws_is_named(aws, path, allowed):
    aws.faults += [*[lambda serve: serve()] * allowed, error("AccessDeniedException")]
    result = Shell(SLACK).run(f"setup aws --yes --path {path}")
    assert (result.exit_code, "AccessDeniedException" in result.output) == (1, True)


@pytest.mark.parametrize("option", ["--stack a;b", "--stack aws-duels"])
def test_a_bad_name_is_refused(option):
    assert Shell().run(f"setup aws {option}").exit_code == 2


@pytest.mark.parametrize(
    ("path", "is_good"),
    [
        *((path, True) for path in ("/duelbot", "/duels/aws", "/a" * 14)),
        *((path, False) for path in ("duelbot", "/duelbot/", "/aws/duels", "/AWSome", "/ssm", "/SSM-1", "/a" * 15)),
    ],
)
def test_a_path_that_ssm_would_refuse_is_refused_first(path, is_good):
    assert Shell().run(f"setup aws --path {path}").exit_code == (0 if is_good else 2)


def test_every_command_uses_the_region_that_the_aws_cli_would(aws, path):
    shell = Shell(SLACK | {"AWS_REGION": "eu-west-1"}).export(SECRETS_PATH=path)
    aws.signers.clear()
    assert "--region eu-west-1" in shell.run("setup aws --yes").output
    shell.export(STORE=f"dynamodb://{aws.table}").run("outbox")
    assert {call.service for call in aws.calls} == {"ssm", "dynamodb"}
    assert {region for _, region in aws.signers} == {"eu-west-1"}
    assert "--region eu-north-1" in shell.run("setup aws --yes --region eu-north-1").output


def logged_in(folder, monkeypatch, expires):
    """Leave what `aws login` leaves, and no other credentials."""
    session = "arn:aws:iam::123456789012:root"
    key = ec.generate_private_key(ec.SECP256R1())
    keys = {"accessKeyId": "CACHED", "secretAccessKey": "testing", "sessionToken": "testing"}
    token = {
        "accessToken": keys | {"accountId": "123456789012", "expiresAt": f"{expires}-01-01T00:00:00Z"},
        "refreshToken": "refresh",
        "clientId": "arn:aws:signin:::devtools/same-device",
        "dpopKey": key.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode(),
    }
    (folder / f"{sha256(session.encode()).hexdigest()}.json").write_text(json.dumps(token))
    (folder / "config").write_text(f"[default]\nlogin_session = {session}\n")
    monkeypatch.setenv("AWS_CONFIG_FILE", str(folder / "config"))
    monkeypatch.setenv("AWS_LOGIN_CACHE_DIRECTORY", str(folder))
    monkeypatch.delenv("AWS_ACCESS_KEY_ID")
    monkeypatch.delenv("AWS_SECRET_ACCESS_KEY")
    assert os.environ["AWS_ENDPOINT_URL"].startswith("http://127.0.0.1:")


@pytest.mark.parametrize(("expires", "key"), [(2999, "CACHED"), (2001, "RENEWED")])
def test_credentials_from_aws_login_serve_setup_and_the_doctor(aws, path, tmp_path, monkeypatch, expires, key):
    logged_in(tmp_path, monkeypatch, expires)
    aws.signers.clear()
    with SlackStandIn() as slack:
        assert Shell(slack.environment()).run(f"setup aws --yes --path {path}").exit_code == 0
        checked = Shell().export(SECRETS_PATH=path, STORE=f"dynamodb://{aws.table}").run("doctor").output
    assert ("It can be written" in checked, "The Guild" in checked) == (True, True)
    assert {signer for signer, _ in aws.signers} == {key}


@pytest.mark.parametrize("command", ["setup aws --yes", "doctor"])
def test_a_login_that_has_ended_is_named(aws, tmp_path, monkeypatch, command):
    logged_in(tmp_path, monkeypatch, 2001)
    aws.renews = False
    with SlackStandIn() as slack:
        result = Shell(slack.environment()).export(STORE=f"dynamodb://{aws.table}").run(command)
    assert (result.exit_code, "`aws login`" in " ".join(result.output.split())) == (1, True)


def test_the_functions_do_without_the_library_that_aws_login_needs():
    assert ["awscrt" in (ROOT / f"requirements{which}.txt").read_text() for which in ("", "-lambda")] == [True, False]


def test_settings_that_suit_only_a_socket_are_not_stored(path):
    shell = Shell(SLACK).export(SLACK_SIGNING_SECRET=None, SLACK_APP_TOKEN="xapp-private")
    result = shell.run(f"setup aws --path {path} --yes")
    assert (result.exit_code, "DUELBOT_SLACK_SIGNING_SECRET" in result.output, secrets_reader(path)()) == (1, True, {})
