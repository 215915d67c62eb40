"""A command that meets a bug holds up no chat, and both its sender and the operator are told."""

from dataclasses import replace

import pytest

from adapters.chat.telegram import Telegram
from engine.games.dragons.game import Dragons
from engine.referee import Referee
from engine.text.words import DAY
from handlers import wiring
from tests.support.deployment import OnLambda, OnOneMachine


@pytest.fixture
def bug(monkeypatch):
    return lambda: monkeypatch.setattr(Dragons, "narrate", lambda *_: 1 / 0)


def a_move(community):
    duel = community.start()
    user, move, _ = community.next_move(duel)
    return duel, community.stand_in.say(user, move)


@pytest.mark.parametrize("platform", ["telegram", "slack"])
def test_a_command_that_crashes_again_gets_an_apology_and_raises_an_alarm(platform, bug, capsys):
    with OnLambda(platform) as deployed:
        duel, delivery = a_move(deployed[platform])
        bug()
        assert deployed.post(delivery)[0] == 500
        wiring.on_lambda.cache_clear()  # another container gets it next
        assert "through a fault of my own" in deployed[platform].deliver(delivery)
        assert deployed.duel(duel).steps == 0
        metric = deployed.aws.stack["GivenUpAlarm"]["MetricName"]
    assert f'"{metric}":[1.0]' in capsys.readouterr().out


@pytest.mark.parametrize(("sender", "is_held"), [("awaited", True), ("carol", False)])
def test_a_crash_gives_its_sender_one_new_clock_and_gives_nobody_else_any(sender, is_held, monkeypatch):
    with OnOneMachine("slack") as deployed:
        slack = deployed["slack"]
        awaited, move, _ = slack.next_move(slack.start())
        slack.wait(DAY)
        with monkeypatch.context() as broken:
            broken.setattr(Referee, "handle", lambda *_: 1 / 0)
            assert deployed.post(slack.stand_in.say(awaited if is_held else sender, move))[0] == 500
        assert ("ran out of time" not in slack.wait(2 * DAY)) == is_held
        assert ("ran out of time" in slack.wait(3 * DAY)) == is_held


def test_a_command_that_crashed_once_counts_when_it_is_sent_again(bug, monkeypatch):
    with OnOneMachine("telegram") as deployed:
        duel, delivery = a_move(deployed["telegram"])
        bug()
        assert deployed.post(delivery)[0] == 500
        monkeypatch.undo()
        assert deployed.post(delivery)[0] == 200
        assert deployed.duel(duel).steps == 1


@pytest.mark.parametrize("broken", [(Telegram, "parse"), (Referee, "apologise")])
def test_a_webhook_that_crashes_again_is_dropped_when_no_apology_can_be_made(broken, bug, monkeypatch):
    with OnOneMachine("telegram") as deployed:
        _, delivery = a_move(deployed["telegram"])
        bug()
        monkeypatch.setattr(*broken, lambda *_: 1 / 0)
        assert [deployed.post(delivery)[0] for _ in range(2)] == [500, 200]
        assert [(incident.what, incident.code) for incident in deployed.incidents] == [
            ("given up", "ZeroDivisionError")
        ]


def test_a_second_crash_is_known_though_the_retry_is_spelt_differently(monkeypatch):
    with OnOneMachine("bridge") as deployed:
        forum = deployed["bridge"]
        monkeypatch.setattr(deployed.referee, "handle", lambda _: 1 / 0)
        first = forum.stand_in.say("alice", "help")
        body = first.body + b" "
        again = replace(first, headers=forum.stand_in.bridge.headers(first.headers["webhook-id"], body), body=body)
        assert deployed.post(first)[0] == 500
        assert "fault of my own" in forum.deliver(again)
