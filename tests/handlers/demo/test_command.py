"""`duelbot demo`, from the shell."""

import socket

import urllib3
from click.testing import CliRunner

from handlers.cli import main
from tests.handlers.demo.running import running_demo


def test_it_prints_its_address_and_ignores_every_setting(tmp_path):
    settings = {
        "DUELBOT_STORE": str(tmp_path / "real.db"),
        "DUELBOT_SLACK_BOT_TOKEN": "half",
        "DUELBOT_PUBLIC_URL": "?",
    }
    with running_demo("--empty", **settings) as address:
        page = urllib3.request("POST", f"{address}/say", fields={"text": "solo"}).data.decode()
        assert f'href="{address}/pages/' in page
        assert urllib3.request("POST", f"{address}/webhooks/slack").status == 404
    assert not list(tmp_path.iterdir())


def test_a_port_that_is_taken_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(main, ["demo", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Cannot listen on 127.0.0.1:{port}" in result.output


def test_a_group_challenge_passes_to_each_player_who_has_not_answered():
    with running_demo("--empty", "--game", "skirmish") as address:

        def next_after(name, text):
            said = urllib3.request("POST", f"{address}/say?as={name}", fields={"text": text}, redirect=False)
            return said.headers["Location"].removeprefix("/?as=")

        assert next_after("alice", "challenge @bob @carol skirmish") == "bob"
        assert next_after("bob", "accept") == "carol"
