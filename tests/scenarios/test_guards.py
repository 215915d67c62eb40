"""What is not an authentic, readable request changes nothing, and gets its stated status."""

import re
from dataclasses import replace

import pytest

from adapters.chat import PLATFORMS
from tests.support.deployment import OnLambda, OnOneMachine
from tests.support.signing import signed
from tests.support.stand_in import Delivery


@pytest.fixture(scope="module", params=[OnLambda, OnOneMachine])
def deployed(request):
    with request.param(*PLATFORMS) as deployed:
        yield deployed
        assert not deployed.items()


def challenge(deployed, platform):
    return deployed[platform].stand_in.say("alice", "challenge @bobby")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_request_without_its_signature_gets_401(deployed, platform):
    delivery = challenge(deployed, platform)
    assert deployed.post(replace(delivery, headers={"content-type": "application/json"}))[0] == 401


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_forged_request_gets_401(deployed, platform):
    delivery = challenge(deployed, platform)
    forged = {
        name: value[:-8] + value[-8:][::-1].swapcase()
        if re.search("signature|secret|authorization", name.lower())
        else value
        for name, value in delivery.headers.items()
    }
    assert deployed.post(replace(delivery, headers=forged))[0] == 401


@pytest.mark.parametrize("platform", ["slack", "discord", "bridge"])
def test_a_stale_request_gets_401(deployed, platform):
    delivery = challenge(deployed, platform)
    deployed.now += 301
    assert deployed.post(delivery)[0] == 401


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_body_that_is_too_large_gets_413(deployed, platform):
    megabytes = 13 if platform == "matrix" else 1
    status, body = deployed.post(signed(deployed, platform, b" " * (megabytes * 2**20 + 1)))
    assert status == 413
    assert b"most %d MB" % megabytes in body


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\x00", b'{"a":' * 5000], ids=range(5))
def test_an_authentic_body_that_cannot_be_read_gets_200_so_that_it_is_not_sent_again(deployed, platform, body):
    assert deployed.post(signed(deployed, platform, body))[0] == 200


def test_json_that_is_nested_too_deeply_is_told_the_limit(deployed):
    assert b"32 deep" in deployed.post(signed(deployed, "telegram", b"[" * 33 + b"]" * 33))[1]


def test_an_unknown_platform_gets_404(deployed):
    assert deployed.post(Delivery("irc", {}, b"{}"))[0] == 404
