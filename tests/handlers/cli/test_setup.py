"""`duelbot setup <platform>`. `Shell.run` also fails any test in which a given secret is printed."""

import json
import re
import subprocess
import sys
from urllib.parse import parse_qs, urlsplit

import msgspec
import pytest
from click.testing import CliRunner

from adapters.chat import PLATFORMS, platform_named
from adapters.chat.slack.manifest import manifest
from handlers.cli import main
from handlers.cli.setup_settings import known_names
from tests.support.discord import APPLICATION, BOT_PERMISSIONS
from tests.support.operator import Shell, exports, lines, stand_in_for
from tests.support.over_sockets import SOCKET_STAND_INS
from tests.support.paths import ROOT
from tests.support.telegram import SECRET

URL = "https://duels.example.org"


@pytest.fixture
def stand_in(platform):
    with stand_in_for(platform) as stand_in:
        yield stand_in


@pytest.fixture
def newcomers_stand_in(platform):
    with SOCKET_STAND_INS[platform]() if platform in SOCKET_STAND_INS else stand_in_for(platform) as stand_in:
        yield stand_in


@pytest.fixture
def shell(stand_in):
    return Shell(stand_in.environment()).export(PUBLIC_URL=URL)


def on(*platforms):
    return pytest.mark.parametrize("platform", platforms)


@on(*PLATFORMS)
def test_a_newcomer_who_follows_the_steps_ends_up_connected(platform, newcomers_stand_in):
    stand_in = newcomers_stand_in
    real = {name.removeprefix("DUELBOT_"): value for name, value in stand_in.environment().items()}
    guide = Shell().run(f"setup {platform}")
    asked = {name: real.get(name, URL) for name in exports(guide)}
    shell = Shell().export(**asked, **{name: url for name, url in real.items() if name.endswith("API_URL")})
    result = shell.run(f"setup {platform}")
    assert (guide.exit_code, result.exit_code, stand_in.rejected) == (0, 0, [])
    assert "What is left for you" in result.output


@on("telegram", "discourse", "bridge")
def test_an_offered_secret_is_valid_and_new_each_time(platform, shell):
    (name,) = [name for name in shell.settings if name.endswith("SECRET")]
    del shell.settings[name]
    first, second = (exports(shell.run(f"setup {platform}")) for _ in range(2))
    shell.export(**first)
    prefix = f"DUELBOT_{platform.upper()}_"
    own = {name.removeprefix(prefix).lower(): it for name, it in shell.settings.items() if name.startswith(prefix)}
    settings = msgspec.structs.asdict(platform_named(platform).settings_type(**own))
    assert shell.settings[name] in settings.values()
    assert (first != second, len(shell.settings[name]) > 40) == (True, True)


@on("telegram")
def test_telegram_gets_its_webhook_and_menu(shell, stand_in):
    result = shell.export(TELEGRAM_BOT_USERNAME=None).run("setup telegram")
    kinds = ["message", "callback_query", "my_chat_member"]
    assert stand_in.webhook == {"url": f"{URL}/webhooks/telegram", "allowed_updates": kinds}
    assert (stand_in.webhook_secret, stand_in.menu[:2]) == (SECRET, ["duel", "help"])
    assert "https://t.me/RefBot?startgroup" in result.output


@on("telegram")
def test_an_address_that_telegram_refuses_is_explained(shell):
    result = shell.export(PUBLIC_URL=f"{URL}:8000").run("setup telegram")
    assert (result.exit_code, "port 443" in lines(result, "FAIL")) == (1, True)


@on("telegram")
def test_a_webhook_gives_way_to_polling_only_on_request(shell, stand_in):
    stand_in.webhook = {"url": "https://old.example.org/a-secret-path"}
    result = shell.export(PUBLIC_URL=None, TELEGRAM_WEBHOOK_SECRET=None).run("setup telegram")
    assert (result.exit_code, "--remove-webhook" in result.output, "secret-path" in result.output) == (1, True, False)
    assert stand_in.webhook["url"]
    assert (shell.run("setup telegram --remove-webhook").exit_code, stand_in.webhook["url"]) == (0, "")


@on("discord")
def test_discord_gets_its_command_and_endpoint_and_the_operator_an_invitation(shell, stand_in):
    result = shell.run("setup discord")
    assert ([each["name"] for each in stand_in.commands], stand_in.endpoint) == (["duel"], f"{URL}/webhooks/discord")
    assert f"client_id={APPLICATION}&scope=bot+applications.commands&permissions={BOT_PERMISSIONS}" in result.output


@on("discord")
def test_an_endpoint_that_is_not_up_yet_is_left_as_a_step(shell, stand_in):
    stand_in.endpoint_answers = False
    result = shell.run("setup discord")
    assert (result.exit_code, bool(stand_in.commands)) == (0, True)
    assert "does not take it as the interactions endpoint yet" in lines(result, "warn")
    assert re.search(r"1\. Start duelbot.*DUELBOT_STORE.*\n +2\. Run this command again", result.output)


@on("telegram")
def test_a_public_url_that_names_the_webhook_is_refused_before_it_is_registered(shell, stand_in):
    result = shell.export(PUBLIC_URL=f"{URL}/webhooks/telegram").run("setup telegram")
    assert (result.exit_code, "must stop before /webhooks" in result.output, stand_in.calls) == (1, True, [])


def test_lines_that_were_pasted_without_being_filled_in_are_asked_for_again():
    asked = CliRunner().invoke(main, ["setup", "discord"])
    pasted = {f"DUELBOT_{name}": value for name, value in exports(asked).items()}
    assert len(pasted) == 1
    assert CliRunner().invoke(main, ["setup", "discord"], env=pasted).output == asked.output


@on("discord")
def test_nothing_is_registered_under_another_applications_key(shell, stand_in):
    result = shell.export(DISCORD_PUBLIC_KEY="ab" * 32).run("setup discord")
    assert (result.exit_code, stand_in.commands, stand_in.endpoint) == (1, [], None)


def test_slacks_manifest_is_ready_to_open_before_any_token_exists():
    output = Shell().export(PUBLIC_URL=URL).run("setup slack").output
    (linked,) = parse_qs(urlsplit(re.search(r"https://\S+new_app\S+", output)[0]).query)["manifest_json"]
    assert json.loads(linked) == manifest(URL)


@on("bridge")
def test_a_bridge_that_is_not_up_yet_is_no_failure(shell):
    result = shell.export(BRIDGE_CALLBACK_URL="http://127.0.0.1:9/").run("setup bridge")
    assert (result.exit_code, "does not answer yet" in lines(result, "warn")) == (0, True)


@on("telegram")
@pytest.mark.parametrize(("token", "told"), [("1:revoked", "refuses"), ("no token at all", "must be the token")])
def test_a_bad_token_is_named_and_not_shown(shell, token, told):
    result = shell.export(TELEGRAM_BOT_TOKEN=token, TELEGRAM_BOT_USERNAME=None).run("setup telegram")
    assert (result.exit_code, told in result.output, "DUELBOT_TELEGRAM_BOT_TOKEN" in result.output) == (1, True, True)


def test_a_misspelt_name_is_pointed_out():
    result = Shell().export(TELEGRAM_TOKEN="1:abcdef").run("setup telegram")
    assert "Did you mean DUELBOT_TELEGRAM_BOT_TOKEN?" in result.output


def test_the_docs_list_every_setting():
    page = (ROOT / "docs/deploying.md").read_text()
    assert sorted(re.findall(r"^\| `(DUELBOT_\w+)`", page, re.MULTILINE)) == sorted(known_names())


def test_the_webhooks_path_imports_no_installer():
    probe = (
        "import sys, handlers.webhook, adapters.chat as chat; list(map(chat.platform_named, chat.PLATFORMS));"
        "print([name for name in sys.modules if name.endswith(('.installer', '.installing', '.polling'))])"
    )
    assert subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True).stdout == "[]\n"
