"""A damaged item, or one from a newer release, stops only what needs it, and someone is told."""

import json

import pytest

from tests.support.damage import spoil
from tests.support.deployment import OnLambda, OnOneMachine

DAMAGES = [{"body": "{"}, {"body": "{}"}, {"format": 99}]


@pytest.mark.parametrize("damage", DAMAGES)
@pytest.mark.parametrize("kind", ["duel", "player", "league"])
def test_a_command_that_meets_an_unreadable_item_is_refused_aloud_and_not_sent_again(kind, damage):
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        duel = telegram.start()
        user, move, _ = telegram.next_move(duel)
        spoilt = deployed.items(kind)
        for item in spoilt:
            spoil(deployed.store, item, **damage)
        assert "Nothing has changed. Ask whoever runs the bot" in telegram.say(user, move)
        (incident,) = deployed.incidents
        assert incident.what == "unreadable"
        assert incident.subject in ["/".join(item.key) for item in spoilt]
        for item in spoilt:
            spoil(deployed.store, item)
        steps = deployed.duel(duel).steps
        telegram.say(user, move)
        assert deployed.duel(duel).steps == steps + 1


def test_an_unreadable_duel_holds_up_no_other_command_or_clock():
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        telegram.start("clock=1h")
        spoil(deployed.store, deployed.items("duel")[0], format=99)
        assert "challenges" in telegram.say("carol", "challenge @maude")
        deployed.now += 7 * 24 * 3600
        deployed.referee.sweep()
        deployed.settle()
        assert "lapsed" in telegram.news()
        assert [(incident.what, incident.code) for incident in deployed.incidents] == [("unreadable", "NewerFormat")]


def test_news_of_a_migration_that_meets_an_unreadable_item_is_not_sent_again():
    with OnOneMachine("telegram") as deployed:
        delivery = deployed["telegram"].stand_in.say("alice", "challenge @bobby")
        deployed["telegram"].deliver(delivery)
        for item in deployed.items():
            spoil(deployed.store, item, format=99)
        update = json.loads(delivery.body)
        update["message"] = {key: update["message"][key] for key in ("message_id", "date", "chat", "from")}
        update["message"]["migrate_to_chat_id"] = -1009
        delivery.body = json.dumps(update).encode()
        assert deployed.post(delivery)[0] == 200
        assert [incident.what for incident in deployed.incidents] == ["unreadable"]


def test_an_unreadable_item_raises_the_operators_alarm_without_showing_its_body(capsys):
    with OnLambda("telegram") as deployed:
        deployed["telegram"].say("alice", "challenge @bobby")
        spoil(deployed.store, deployed.items("duel")[0], body='{"seats": "a secret"}')
        deployed["telegram"].say("bobby", "accept")
        metric = deployed.aws.stack["UnreadableAlarm"]["MetricName"]
    printed = capsys.readouterr().out
    assert f'"{metric}":[1.0]' in printed
    assert "a secret" not in printed


def test_a_damaged_heartbeat_is_replaced_and_counts_as_an_outage():
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        deployed.referee.beat(10)
        telegram.start("clock=1h")
        spoil(deployed.store, deployed.items("heartbeat")[0], body="{")
        deployed.now += 3601
        deployed.referee.beat(10)
        deployed.referee.sweep()
        deployed.settle()
        assert "the clock starts again" in telegram.news()
