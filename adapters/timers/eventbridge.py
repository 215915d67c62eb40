"""Alarms as one-time EventBridge schedules, which invoke the timeout function and then delete themselves."""

import hashlib
import threading
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cached_property
from typing import Any

import msgspec
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.session import Session
from msgspec import Struct

from engine.ports.chat import TryLater
from engine.ports.timers import Alarm

SOONEST = 10
"""Seconds ahead. The Scheduler may refuse a time that has passed when the request arrives."""

RETRY_POLICY = {"MaximumRetryAttempts": 5, "MaximumEventAgeInSeconds": 900}
"""By then the sweep has found the item."""


class Settings(Struct, frozen=True, kw_only=True):
    group: str
    role_arn: str
    target_arn: str
    dead_letter_arn: str = ""


class EventBridgeTimers:
    def __init__(self, settings: Settings, clock: Callable[[], int], session: Session | None = None) -> None:
        self._settings = settings
        self._clock = clock
        self._session = session or Session()
        self._connecting = threading.Lock()

    def arm(self, alarm: Alarm) -> None:
        try:
            with self._connecting:  # or each of the courier's threads would build a client
                client = self._client
            client.create_schedule(**self._schedule(alarm))
        except ClientError as error:
            code = error.response["Error"]["Code"]
            if code != "ConflictException":  # which means that it is armed already
                raise TryLater(f"scheduler:{code}") from error
        except BotoCoreError as error:
            raise TryLater(f"scheduler:{type(error).__name__}") from error

    def _schedule(self, alarm: Alarm) -> dict[str, Any]:
        settings = self._settings
        at = datetime.fromtimestamp(max(alarm.at, self._clock() + SOONEST), UTC)
        dead_letters = {"DeadLetterConfig": {"Arn": settings.dead_letter_arn}} if settings.dead_letter_arn else {}
        return {
            "Name": _name(alarm),
            "GroupName": settings.group,
            "ScheduleExpression": f"at({at:%Y-%m-%dT%H:%M:%S})",
            "ScheduleExpressionTimezone": "UTC",
            "FlexibleTimeWindow": {"Mode": "OFF"},
            "ActionAfterCompletion": "DELETE",
            "Target": {
                "Arn": settings.target_arn,
                "RoleArn": settings.role_arn,
                "Input": msgspec.json.encode(alarm).decode(),
                "RetryPolicy": RETRY_POLICY,
                **dead_letters,
            },
        }

    @cached_property
    def _client(self) -> Any:
        config = Config(connect_timeout=2, read_timeout=3, retries={"mode": "standard", "total_max_attempts": 2})
        return self._session.create_client("scheduler", config=config)


def _name(alarm: Alarm) -> str:
    """A schedule's name has at most 64 letters, digits and `-_.`, and a key can hold anything."""
    return f"{alarm.at}-{hashlib.sha256(msgspec.json.encode(alarm.key)).hexdigest()[:32]}"
