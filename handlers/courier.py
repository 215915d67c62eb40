"""The Lambda on the table's stream. A record is only a wake-up call: the queue itself says what to send."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from engine.storage.outbox_items import OUTBOX, is_alarm_queue
from handlers import telemetry, wiring


def handler(event: dict[str, Any], context: object) -> dict[str, Any]:
    referee = wiring.on_lambda(arms_alarms=True).referee
    first_records: dict[str, str | None] = {}
    for queue, sequence_number in _wake_up_calls(event):
        first_records.setdefault(queue, sequence_number)
    queues = sorted(first_records, key=lambda queue: not is_alarm_queue(queue))
    with ThreadPoolExecutor(max(len(queues), 1)) as pool:  # a thread each, so that one that hangs delays no other
        survived = list(pool.map(lambda queue: telemetry.survives(queue, partial(referee.deliver, queue)), queues))
    failed = (queue for queue, has_survived in zip(queues, survived, strict=True) if not has_survived)
    return {"batchItemFailures": [{"itemIdentifier": first_records[queue]} for queue in failed]}


def _wake_up_calls(event: dict[str, Any]) -> Iterator[tuple[str, str | None]]:
    """A record that cannot be read would fail on every retry, so it is passed over. The sweep stands behind it."""
    for record in event["Records"]:
        try:
            if (queue := record["dynamodb"]["Keys"]["pk"]["S"]).startswith(OUTBOX):
                yield queue, record["dynamodb"].get("SequenceNumber")
        except Exception as fault:
            telemetry.report_crash("stream record", fault)


wiring.during_init(lambda: wiring.on_lambda(arms_alarms=True))
