"""The built artifact on the real template. No test wakes the courier or rings an alarm: the emulator does."""

import subprocess

import pytest
import urllib3

from engine.league.duels.heartbeat import Heartbeat
from engine.league.model.leagues import League
from engine.league.model.page_links import page_path
from tests.support.deployment import eventually
from tests.support.ministack import PYTHON, STACK, OnMiniStack, megabytes
from tests.support.stand_in import Delivery

pytestmark = pytest.mark.stack

USE_EVERYTHING = """
import importlib, pkgutil
from botocore.session import get_session
from handlers import courier, telemetry, timeout, web, webhook

FOR_THE_COMMAND_LINE = (  # they need the socket library, which is not shipped
    "sockets", "slack.socket_mode", "slack.installer", "discord.gateway", "discord.gateway_session", "discord.installer"
)
for package in ("engine", "adapters"):
    for module in pkgutil.walk_packages([package], f"{package}."):
        if module.name.removeprefix("adapters.chat.") not in FOR_THE_COMMAND_LINE:
            importlib.import_module(module.name)
telemetry.logger().warning("logged")
telemetry.count("Counted")
for service in ("dynamodb", "scheduler", "ssm"):
    print(get_session().create_client(service).meta.endpoint_url)
"""


@pytest.fixture(scope="module")
def deployed(tmp_path_factory):
    with OnMiniStack("slack", "telegram", folder=tmp_path_factory.mktemp("stack")) as deployed:
        yield deployed
        print(deployed.aws.log.read_text()[-5000:])


def alarms(deployed):
    schedules = deployed.aws.client("scheduler").list_schedules(GroupName=STACK)["Schedules"]
    return {schedule["Name"] for schedule in schedules} - {"sweep"}


def test_the_artifact_needs_nothing_that_it_does_not_ship(deployed):
    """The emulator's own packages could hide a missing one, so this runs without them."""
    ran = subprocess.run([PYTHON, "-S", "-c", USE_EVERYTHING], cwd=deployed.artifact, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.split()[-3:] == [deployed.aws.url] * 3


def test_the_artifact_is_small(deployed):
    assert megabytes(deployed.artifact) <= 40


def test_the_api_answers_a_health_check_and_refuses_an_unsigned_webhook(deployed):
    assert urllib3.request("GET", f"{deployed.url}/health", timeout=60).json() == {"status": "ok"}
    assert deployed.post(Delivery("slack", {}, b"{}"))[0] == 401


@pytest.mark.parametrize("method", ["POST", "PUT"])
def test_a_path_below_a_webhook_reaches_its_function(deployed, method):
    assert deployed.post(Delivery("slack", {}, b"{}", method=method, below="/_matrix/app/v1/transactions/1"))[0] == 401


def test_the_web_function_serves_a_leagues_pages(deployed):
    deployed["slack"].say("maude", "mod pages on")
    (league,) = (league for league in map(League.from_item, deployed.items("league")) if league.pages_token)
    page = urllib3.request("GET", deployed.url + page_path(league), timeout=60)
    assert (page.status, page.headers["content-type"]) == (200, "text/html; charset=utf-8")


def test_a_schedule_forfeits_a_player_who_never_moves(deployed):
    telegram = deployed["telegram"]
    duel = telegram.start("clock=10s")
    telegram.move(duel)
    armed = alarms(deployed)
    eventually(lambda: deployed.duel(duel).ending, patience=120)
    deployed.settle()
    news = telegram.news()
    assert "ran out of time" in news
    assert "Dice seed:" in news
    assert eventually(lambda: armed - alarms(deployed)), "a schedule that has fired deletes itself"
    sweeps = [Heartbeat.from_item(item).at for item in deployed.items("heartbeat")]
    assert [at for at in sweeps if at >= deployed.duel(duel).deadline] == [], "it was the sweep that forfeited"


def test_the_stream_wakes_the_courier_for_every_move_of_a_whole_duel(deployed):
    slack = deployed["slack"]
    duel = slack.start()
    assert len(slack.move(duel).public) == 1
    assert "is over" in slack.play_out(duel)
    assert deployed.items("set-aside") == []
