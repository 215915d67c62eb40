import asyncio
import json
from contextlib import chdir
from types import SimpleNamespace

import pytest

from tests.support.operator import Shell
from tests.synapse.deployments import BehindGateway, Process
from tests.synapse.homeserver import Homeserver, free_port
from tests.synapse.members import Member


def service(name):
    """The port and the settings of one application service."""
    settings = {"USER": f"@{name}:localhost", "TOKEN": f"{name}-as-token", "HS_TOKEN": f"{name}-homeserver-token"}
    return SimpleNamespace(port=free_port(), settings={f"MATRIX_{key}": value for key, value in settings.items()})


@pytest.fixture(scope="session")
def homeserver(tmp_path_factory):
    """It is given the registration that `duelbot setup` writes, and a copy for the Lambda handlers."""
    server = Homeserver(tmp_path_factory.mktemp("synapse"))
    server.services = {"service": service("duelbot"), "lambda": service("lambda")}
    files = []
    server.start()
    try:
        for name, each in server.services.items():
            shell = Shell().export(MATRIX_URL=server.url, PUBLIC_URL=f"http://127.0.0.1:{each.port}", **each.settings)
            with chdir(server.folder):
                assert shell.run("setup matrix").exit_code == 0
            files.append((server.folder / "duelbot-registration.yaml").rename(server.folder / f"{name}.yaml"))
        files[1].write_text(files[1].read_text().replace(json.dumps("duelbot"), "lambda", 1))
        server.stop()
        server.start(*files)
        yield server
    finally:
        server.stop()


@pytest.fixture
def member(homeserver):
    """Registers someone new."""
    members = []

    def register(name):
        members.append(Member(runner, homeserver, name))
        return members[-1]

    with asyncio.Runner() as runner:
        yield register
        for each in members:
            runner.run(each.client.close())


@pytest.fixture
def deployed(way, homeserver, member, tmp_path):
    if way == "polling":
        account = member("referee")
        settings = {"MATRIX_URL": homeserver.url, "MATRIX_TOKEN": account.client.access_token}
        deployment, user = Process(folder=tmp_path, **settings), account.id
    else:
        own = homeserver.services[way]
        settings, user = {"MATRIX_URL": homeserver.url, **own.settings}, own.settings["MATRIX_USER"]
        deployment = BehindGateway(own.port, **settings) if way == "lambda" else Process(folder=tmp_path, **settings)
        deployment.port = own.port
    with deployment:
        deployment.bot = SimpleNamespace(id=user, name="The Referee")
        if way == "lambda":  # the homeserver may be backing off since the last test
            homeserver.call(settings["MATRIX_TOKEN"], "POST", "v1/appservice/lambda/ping", {})
        yield deployment
    assert way == "lambda" or "crashed" not in deployment.log.read_text()


@pytest.fixture
def club(deployed, member):
    """A room that maude made, with alice, bobby and the bot in it."""
    maude, alice, bobby = map(member, ("maude", "alice", "bobby"))
    room = maude.make_room(alice.id, bobby.id, deployed.bot.id)
    for player in (alice, bobby):
        player.join(room)
    maude.hears(room, "Hello!")
    return SimpleNamespace(room=room, maude=maude, alice=alice, bobby=bobby, bot=deployed.bot, deployed=deployed)
