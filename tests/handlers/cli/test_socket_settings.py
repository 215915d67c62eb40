"""`setup` and `doctor` choose between a socket and webhooks."""

import json
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from handlers.cli.setup_settings import Given
from tests.support.discord import APPLICATION, KEY
from tests.support.discord_gateway import DiscordGatewayStandIn
from tests.support.operator import Shell, lines
from tests.support.over_sockets import SOCKET_STAND_INS
from tests.support.slack_socket import SlackSocketStandIn

URL, ENDPOINT = "https://duels.example.org", "https://old.example.org/a-secret-path"
PUBLIC_KEY = KEY.verify_key.encode().hex()


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def discord():
    with DiscordGatewayStandIn() as discord:
        yield discord


@pytest.mark.parametrize("platform", SOCKET_STAND_INS)
def test_tokens_are_enough_and_neither_command_opens_a_socket(platform):
    with SOCKET_STAND_INS[platform]() as stand_in:
        stand_in.greet = lambda _: stand_in.rejected.append("it connected")
        results = [Shell(stand_in.environment()).run(command) for command in (f"setup {platform}", "doctor")]
    assert ([each.exit_code for each in results], stand_in.rejected) == ([0, 0], [])
    assert "PUBLIC_URL" not in results[0].output + results[1].output


def test_an_endpoint_gives_way_to_the_gateway_only_on_request(discord):
    discord.endpoint, shell = ENDPOINT, Shell(discord.environment())
    for result in (shell.run("setup discord"), shell.run("doctor")):
        assert "--remove-webhook" in lines(result, "FAIL")
        assert (result.exit_code, "secret-path" in result.output) == (1, False)
    assert (discord.endpoint, discord.commands) == (ENDPOINT, [])
    result = shell.run("setup discord --remove-webhook")
    assert (result.exit_code, discord.endpoint, f"client_id={APPLICATION}&" in result.output) == (0, None, True)


def test_webhook_settings_without_a_public_url_keep_their_endpoint(discord):
    discord.endpoint, shell = ENDPOINT, Shell(discord.environment()).export(DISCORD_PUBLIC_KEY=PUBLIC_KEY, STORE="a.db")
    assert [shell.run(command).exit_code for command in ("setup discord", "doctor")] == [0, 0]
    assert discord.endpoint == ENDPOINT


def test_an_endpoint_that_is_replaced_is_named(discord):
    discord.endpoint = ENDPOINT
    result = Shell(discord.environment()).export(DISCORD_PUBLIC_KEY=PUBLIC_KEY, PUBLIC_URL=URL).run("setup discord")
    assert (discord.endpoint, "old.example.org" in result.output) == (f"{URL}/webhooks/discord", True)


@pytest.mark.parametrize(
    ("settings", "opens_a_socket"),
    [
        ({"SLACK_SIGNING_SECRET": "s"}, False),
        ({"SLACK_SIGNING_SECRET": "s", "PUBLIC_URL": URL}, False),
        ({"SLACK_SIGNING_SECRET": "s", "PUBLIC_URL": URL, "SLACK_APP_TOKEN": "xapp-1"}, False),
        ({"SLACK_SIGNING_SECRET": "s", "SLACK_APP_TOKEN": "xapp-1"}, True),
        ({"PUBLIC_URL": URL, "SLACK_APP_TOKEN": "xapp-1"}, True),
        ({"PUBLIC_URL": URL, "DISCORD_PUBLIC_KEY": PUBLIC_KEY}, False),
        ({"PUBLIC_URL": URL, "DISCORD_MOD_ROLES": "1"}, True),
    ],
)
def test_which_settings_open_a_socket(settings, opens_a_socket):
    platform = "slack" if "SLACK" in str(settings) else "discord"
    shell = Shell().export(**settings, **{f"{platform.upper()}_BOT_TOKEN": "t"}, DISCORD_APPLICATION_ID="1")
    assert bool(Given(shell.settings).installer(platform).start(print)) == opens_a_socket


def test_without_a_public_url_slacks_link_makes_an_app_in_socket_mode():
    link = re.search(r"https://\S+new_app\S+", Shell().run("setup slack").output)[0]
    (manifest,) = parse_qs(urlsplit(link).query)["manifest_json"]
    assert (json.loads(manifest)["settings"]["socket_mode_enabled"], "url" in manifest) == (True, False)


@pytest.mark.parametrize(("token", "told"), [("xapp-revoked", "connections:write"), ("xoxb-other", "xapp-")])
def test_a_bad_app_token_is_named(token, told):
    with SlackSocketStandIn() as slack:
        failures = lines(Shell(slack.environment()).export(SLACK_APP_TOKEN=token).run("doctor"), "FAIL")
    assert ("DUELBOT_SLACK_APP_TOKEN" in failures, told in failures) == (True, True)
