"""No emulator enforces IAM, so each function's calls are recorded and held against its role in the template."""

import pytest

from engine.league.model.leagues import League
from engine.league.model.page_links import page_path
from handlers import timeout, web
from tests.deployed.permissions import FUNCTIONS, Recorded, denied, needed_by_lambda, unused
from tests.engine.league.linking.clubs import code_in
from tests.support.deployment import http_event

NORTH = {"community": "north"}


def play_a_duel_to_a_forfeit(forum):
    duel = forum.start("clock=1h")
    forum.say("alice", "duels")
    assert "ran out of time" in forum.wait("2h")
    return duel


def join_another_league(forum):
    """Closing the old league is work in steps: the courier takes the first, and alarms the others."""
    code = code_in(forum.say("maude", "mod link"))
    forum.deliver(forum.stand_in.say("maude", f"mod link {code}", pressed=True, **NORTH))
    assert forum.deployed.items("closing")
    forum.wait("1h")
    assert not forum.deployed.items("closing")


def start_a_tournament(forum):
    """The courier starts its duels."""
    forum.say("maude", "tournament create dragons")
    for name in ("alice", "bobby"):
        forum.say(name, "tournament join")
    assert "begins" in forum.say("maude", "tournament start")


def lose_the_stream(deployed):
    """The sweep does the courier's work."""
    forum = deployed["bridge"]
    deployed.post(forum.stand_in.say("maude", "challenge @carol"))
    deployed.now += 300
    timeout.handler({"sweep": True}, None)
    assert "challenges" in forum.news()


def read_the_pages(forum, duel):
    forum.say("maude", "mod pages on")
    (league,) = (league for league in map(League.from_item, forum.deployed.items("league")) if league.pages_token)
    for page in ((), ("duels", duel)):
        event = http_event(page_path(league, *page), {"host": "duel.example"}, method="GET") | {"rawQueryString": ""}
        event["requestContext"]["http"] |= {"sourceIp": "127.0.0.1", "protocol": "HTTP/1.1"}
        assert web.handler(event, None)["statusCode"] == 200


@pytest.fixture(scope="module")
def deployed():
    with Recorded("bridge") as deployed:
        duel = play_a_duel_to_a_forfeit(deployed["bridge"])
        join_another_league(deployed["bridge"])
        read_the_pages(deployed["bridge"], duel)
        start_a_tournament(deployed["bridge"])
        lose_the_stream(deployed)
    return deployed


@pytest.fixture(params=FUNCTIONS)
def function(request):
    return request.param


@pytest.fixture
def needs(deployed, function):
    return deployed.needs[function] | needed_by_lambda(deployed.aws.stack, function)


@pytest.fixture
def grants(deployed, function):
    return deployed.aws.stack.grants(deployed.aws.stack.function(function)["Role"])


def test_a_function_may_make_every_call_that_it_makes(needs, grants):
    assert denied(needs, grants) == set()


def test_a_function_uses_every_permission_that_it_has(needs, grants):
    assert unused(needs, grants) == set()


def test_the_check_fails_without_any_one_permission(needs, grants):
    assert [grant for grant in grants if not denied(needs, grants - {grant})] == []


def test_the_check_fails_with_a_permission_too_many(deployed, needs, grants):
    scan = ("dynamodb:Scan", deployed.aws.stack.arn("Table"))
    assert unused(needs, grants | {scan}) == {scan}
