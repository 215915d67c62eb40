"""Logs and metrics. They hold ids, codes and counts, and never a secret, a token or what anyone wrote.

A command that goes well logs nothing, so Powertools is imported on first use and a cold start does without it.
"""

import traceback
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from engine.ports.world import Incident

if TYPE_CHECKING:
    from aws_lambda_powertools import Logger

SERVICE = "duelbot"
METRICS = {"set aside": "SetAside", "unreadable": "Unreadable", "given up": "GivenUp"}


@cache
def logger() -> "Logger":
    from aws_lambda_powertools import Logger

    return Logger(service=SERVICE)


def report(incident: Incident) -> None:
    logger().warning(incident.what, subject=incident.subject, code=incident.code)


def report_with_metric(incident: Incident) -> None:
    report(incident)
    if incident.what in METRICS:
        count(METRICS[incident.what])


def report_crash(where: str, fault: BaseException) -> None:
    """An exception's text can quote a payload, so only its type and its frames are logged."""
    frames = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in traceback.extract_tb(fault.__traceback__)]
    logger().error("crashed", subject=where, code=type(fault).__name__, frames=frames)


def survives(where: str, work: Callable[[], object]) -> bool:
    """Do work that nobody waits on. A crash is logged, and is not raised."""
    try:
        work()
    except Exception as fault:
        report_crash(where, fault)
        return False
    return True


def count(name: str) -> None:
    from aws_lambda_powertools.metrics import MetricUnit, single_metric

    with single_metric(name, MetricUnit.Count, 1, namespace=SERVICE, default_dimensions={"service": SERVICE}):
        pass
