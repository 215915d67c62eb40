"""One fresh Lambda container: it imports a handler, gives it the events on standard input, and prints the costs."""

import json
import sys
import time
from importlib import import_module
from types import SimpleNamespace

CONTEXT = SimpleNamespace(
    function_name="benchmark", invoked_function_arn="arn", aws_request_id="1", log_stream_name="1", log_group_name="1"
)


def peak_megabytes():
    """Linux's figure for this program alone: `getrusage` would count the parent's memory from before the fork."""
    with open("/proc/self/status") as status:  # noqa: PTH123  importing pathlib here would flatter a handler
        return next(int(row.split()[1]) for row in status if row.startswith("VmHWM")) / 1024


def main():
    first, *rest = json.load(sys.stdin)
    started = time.perf_counter()
    handler = import_module(sys.argv[1]).handler
    answers = [handler(first, CONTEXT)]
    cold = time.perf_counter() - started
    warm = []
    for event in rest:
        started = time.process_time()
        answers.append(handler(event, CONTEXT))
        warm.append(time.process_time() - started)
    assert {answer["statusCode"] for answer in answers} == {200}, answers
    print(json.dumps({"cold": cold, "warm": warm, "memory": peak_megabytes()}))


if __name__ == "__main__":
    main()
