"""Every file in events/ is run through the handler that its name starts with."""

import json
import logging
from importlib import import_module

import pytest

from adapters.chat import PLATFORMS
from engine.text.words import DAY
from handlers import courier, telemetry, timeout, webhook
from tests.support.deployment import OnLambda
from tests.support.paths import ROOT

EVENTS = {path.stem: json.loads(path.read_text()) for path in (ROOT / "events").glob("*.json")}


@pytest.fixture
def challenged():
    """After the Slack sample, whose duel and lane the courier's and the timeout's samples name."""
    with OnLambda("slack") as deployed:
        webhook.handler(EVENTS["webhook-slack"], None)
        yield deployed


@pytest.mark.parametrize("name", [name for name in sorted(EVENTS) if name.startswith(("webhook-", "web-"))])
def test_each_http_sample_is_answered(name):
    with OnLambda(*PLATFORMS) as deployed:
        response = import_module(f"handlers.{name.partition('-')[0]}").handler(EVENTS[name], None)
        assert response["statusCode"] == 200
        if name.removeprefix("webhook-") in PLATFORMS:
            assert len(deployed.items("duel")) == 1


def test_the_stream_sample_wakes_the_courier(challenged):
    assert courier.handler(EVENTS["courier"], None) == {"batchItemFailures": []}
    assert "challenges" in challenged["slack"].news()


@pytest.mark.parametrize("name", ["timeout-alarm", "timeout-sweep"])
def test_each_timeout_sample_lapses_the_challenge(challenged, name):
    challenged.now += 3 * DAY
    timeout.handler(EVENTS[name], None)
    challenged.settle()
    assert "lapsed" in challenged["slack"].news()


def test_no_sample_is_left_unrun():
    others = {name for name in EVENTS if not name.startswith(("webhook-", "web-"))}
    assert others == {"courier", "timeout-alarm", "timeout-sweep"}
    assert {f"webhook-{platform}" for platform in PLATFORMS} <= EVENTS.keys()


def test_logs_and_metrics_hold_no_secret_and_no_message(capsys, caplog):
    telemetry.logger().addHandler(caplog.handler)
    caplog.set_level(logging.DEBUG, telemetry.SERVICE)
    with OnLambda("slack") as deployed:
        slack = deployed["slack"]
        slack.stand_in.failing["chat.postMessage"] = "channel_not_found"
        slack.say("alice", 'challenge @bobby terms="a private matter"')
        timeout.handler({"sweep": True}, None)
    telemetry.logger().removeHandler(caplog.handler)

    logged = capsys.readouterr().out + "".join(str(vars(record)) for record in caplog.records)
    assert all(word in logged for word in ("channel_not_found", '"SetAside"', '"Sweeps"'))
    assert not [secret for secret in ("a private matter", "xoxb-", "duel-test-secret", "/hooks/") if secret in logged]
