"""One fresh Lambda container. For each line of events on standard input, it prints a line of what they cost."""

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


def cost_of(module, event, in_botocore):
    """The first event's includes the import."""
    in_botocore.clear()
    wall, cpu = time.perf_counter(), time.process_time()
    answer = import_module(module).handler(event, CONTEXT)
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    assert answer["statusCode"] == 200, answer
    return {"wall": wall, "cpu": cpu, "botocore": sum(in_botocore)}


def time_botocore(calls):
    """Note the CPU time of each call to AWS."""
    client = import_module("botocore.client").BaseClient
    call = client._make_api_call

    def timed(*arguments):
        started = time.process_time()
        answer = call(*arguments)
        calls.append(time.process_time() - started)
        return answer

    client._make_api_call = timed


def main():
    module, in_botocore = sys.argv[1], []
    if "--profile" in sys.argv:
        time_botocore(in_botocore)
    for row in sys.stdin:
        costs = [cost_of(module, event, in_botocore) for event in json.loads(row)]
        print(json.dumps({"costs": costs, "memory": peak_megabytes()}), flush=True)


if __name__ == "__main__":
    main()
