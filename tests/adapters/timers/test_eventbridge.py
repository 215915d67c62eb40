import time
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import msgspec
import pytest
from botocore.session import Session

from adapters.timers.eventbridge import SOONEST, EventBridgeTimers, Settings
from engine.ports.chat import TryLater
from engine.ports.store import Key
from engine.ports.timers import Alarm
from tests.support.aws import Aws, error, hang_up, lost_answer

NOW = 1_799_990_000
ALARM = Alarm(1_800_000_000, Key("partition", "name"))


@pytest.fixture
def aws(monkeypatch):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with Aws() as aws:
        yield aws


def timers(aws, now=NOW, **changes):
    environment = aws.environment("courier")
    settings = {field: environment[f"DUELBOT_SCHEDULE_{field.upper()}"] for field in Settings.__struct_fields__}
    return EventBridgeTimers(Settings(**settings | changes), lambda: now)


def test_an_alarm_is_a_schedule_that_hands_it_to_the_timeout_function_once(aws):
    timers(aws).arm(ALARM)
    (schedule,) = aws.schedules()
    target = schedule.definition["Target"]
    assert schedule.at == ALARM.at
    assert schedule.input == {"at": 1800000000, "key": ["partition", "name"]}
    assert target["Arn"] == aws.stack.arn("TimeoutFunction")
    assert target["RoleArn"] == aws.stack.arn("ScheduleRole")
    assert target["DeadLetterConfig"] == {"Arn": aws.stack.arn("TimeoutDeadLetters")}
    assert msgspec.convert(aws.fire(schedule), Alarm) == ALARM
    assert aws.schedules() == []


def test_arming_twice_makes_one_schedule(aws):
    aws.faults = [lost_answer]
    timers(aws).arm(ALARM)
    timers(aws, now=ALARM.at + 60).arm(ALARM)
    assert [schedule.at for schedule in aws.schedules()] == [ALARM.at]


def test_each_key_and_time_has_its_own_schedule_whatever_the_key_holds(aws):
    keys = [Key("ab", "c"), Key("a", "bc"), Key("duel#Zoë 🐉/" * 100, '"')]
    alarms = {Alarm(at, key) for at in (ALARM.at, ALARM.at + 1) for key in keys}
    scheduler = timers(aws)
    for alarm in alarms:
        scheduler.arm(alarm)
    assert {msgspec.convert(schedule.input, Alarm) for schedule in aws.schedules()} == alarms


def test_an_overdue_alarm_rings_soon_and_keeps_its_own_time(aws):
    timers(aws, now=ALARM.at + 500).arm(ALARM)
    (schedule,) = aws.schedules()
    assert (schedule.at, schedule.input["at"]) == (ALARM.at + 500 + SOONEST, ALARM.at)


def test_the_dead_letter_queue_is_optional(aws):
    timers(aws, dead_letter_arn="").arm(ALARM)
    assert "DeadLetterConfig" not in aws.schedules()[0].definition["Target"]


@pytest.mark.parametrize(
    ("code", "status"), [("ThrottlingException", 429), ("InternalServerException", 500), ("ValidationException", 400)]
)
def test_a_refusal_is_named_and_tried_later(aws, code, status):
    aws.faults = [error(code, status)] * 2
    with pytest.raises(TryLater, match=f"^scheduler:{code}$"):
        timers(aws).arm(ALARM)


def test_a_network_fault_is_tried_later(aws):
    aws.faults = [hang_up] * 2
    with pytest.raises(TryLater, match="ConnectionClosedError"):
        timers(aws).arm(ALARM)


def test_the_threads_of_a_cold_courier_share_one_client(aws):
    alarms = [Alarm(ALARM.at + number, ALARM.key) for number in range(8)]
    counting = mock.patch.object(Session, "create_client", autospec=True, side_effect=Session.create_client)
    with counting as create_client, ThreadPoolExecutor(8) as pool:
        list(pool.map(timers(aws).arm, alarms))
    assert (create_client.call_count, len(aws.schedules())) == (1, 8)
