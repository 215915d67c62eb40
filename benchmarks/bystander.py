"""A real `duelbot serve` process: what a bystander waits while one member floods and one platform hangs."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles

from benchmarks.figures import Figure
from tests.support.deployment import Served, eventually

BYSTANDERS, FLOODING_CLIENTS, HUNG_CHANNELS = 200, 16, 16
MEASURE = "`serve`: a bystander's p99 answer while one member floods and one platform hangs"


def measure(folder):
    """The bystanders share the flooder's Telegram group. Each wait ends when Telegram has the answer."""
    folder.mkdir()
    is_over = threading.Event()
    with Served("slack", "telegram", folder=folder) as deployed, ThreadPoolExecutor(FLOODING_CLIENTS) as pool:
        slack, telegram, typing = deployed["slack"].stand_in, deployed["telegram"].stand_in, threading.Lock()
        answers = _hear_answers(telegram)

        def say(text, **fields):
            with typing:
                return telegram.write("carol", f"/duel {text}", **fields)

        def flood():
            sent = 0
            while not is_over.is_set():
                sent += deployed.post(say("help"))[0] == 200
            return sent

        def wait_of(number):
            sender = {"id": 10**6 + number, "is_bot": False, "first_name": f"Member {number}"}
            delivery, started = say("status", **{"from": sender}), time.perf_counter()
            assert deployed.post(delivery)[0] == 200
            eventually(lambda: len(answers) > number)
            return answers[number] - started

        try:
            _hang_with_posts_waiting(deployed, slack, is_over)
            floods, started = [pool.submit(flood) for _ in range(FLOODING_CLIENTS)], time.perf_counter()
            percentiles = quantiles([wait_of(number) for number in range(BYSTANDERS)], n=100)
            took = time.perf_counter() - started
        finally:
            is_over.set()
        rate = sum(each.result() for each in floods) / took
    shown = f"{percentiles[98]:.2f} s (p50 {percentiles[49]:.2f} s, under {rate:.0f} commands a second)"
    return [Figure(MEASURE, shown, percentiles[98], 1)]


def _hear_answers(telegram):
    """The times at which the answers to `status` arrive."""
    arrivals, serve = [], telegram.serve

    def noting(call):
        if b"no open duel" in call.body:
            arrivals.append(time.perf_counter())
        return serve(call)

    telegram.serve = noting
    return arrivals


def _hang_with_posts_waiting(deployed, slack, is_over):
    serve = slack._answer

    def hanging(call):
        if call.path.endswith("chat.postMessage"):
            is_over.wait()
            return 503, {}, b""
        return serve(call)

    slack._answer = hanging
    for number in range(HUNG_CHANNELS):
        first, second = f"U{number}A", f"U{number}B"
        for user in (first, second):
            slack.members[user] = {"id": user, "name": user, "profile": {"display_name": user}}
        where = {"user_id": first, "user_name": first, "channel_id": f"C{number}"}
        assert deployed.post(slack.slash("alice", f"challenge <@{second}>", **where))[0] == 200
