"""One fresh Lambda container. It answers the events on standard input, and prints what each of them cost."""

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


def cost_of(module, event):
    """The first event's includes the import, which is Lambda's init phase."""
    started, cpu = time.monotonic(), time.process_time()
    answer = import_module(module).handler(event, CONTEXT)
    wall, cpu = time.monotonic() - started, time.process_time() - cpu
    assert answer.get("statusCode") == 200 or answer == {"batchItemFailures": []}, answer
    return {"started": started, "wall": wall, "cpu": cpu}


if __name__ == "__main__":
    sys.modules["awscrt"] = None  # only our command line needs it, and importing it would slow the peer
    costs = [cost_of(sys.argv[1], event) for event in json.load(sys.stdin)]
    print(json.dumps({"costs": costs, "memory": peak_megabytes()}))
