"""The threads of `duelbot serve`."""

import threading

from adapters.chat.slack import Slack
from engine.ports.store import Key
from handlers import local, routes
from handlers.settings import read_settings
from handlers.thread_pools import THREADS_A_POOL, ThreadPools
from tests.support.deployment import OnOneMachine, eventually


def test_a_key_that_is_waiting_is_worked_on_once():
    free, done = threading.Event(), []
    pools = ThreadPools(lambda key: (free.wait(), done.append(key.name)))
    for name in [*map(str, range(THREADS_A_POOL)), "again", "again", "again"]:
        pools.add("pool", Key("p", name))
    free.set()
    eventually(lambda: not any(thread.name == "pool" for thread in threading.enumerate()))
    assert sorted(done) == [*map(str, range(THREADS_A_POOL)), "again"]


def test_a_platform_that_hangs_holds_up_neither_another_nor_the_stop(monkeypatch):
    hung, is_over = [], threading.Event()
    monkeypatch.setattr(Slack, "send", lambda _, post, memo: (hung.append(post), is_over.wait()))
    monkeypatch.setattr(local, "STOP_WITHIN", 0)
    with OnOneMachine("slack", "telegram") as deployed:
        slack, telegram = deployed["slack"].stand_in, deployed["telegram"].stand_in
        with local.LocalService(read_settings({"DUELBOT_STORE": ":memory:", **deployed.settings})) as serving:

            def post(delivery):
                assert routes.webhook(serving.service, delivery.platform, delivery.headers, delivery.body).status == 200

            for number in range(3 * THREADS_A_POOL):
                for user in (f"U{number}A", f"U{number}B"):
                    slack.members[user] = {"id": user, "name": user, "profile": {"display_name": user}}
                post(slack.slash("alice", f"challenge <@U{number}B>", user_id=f"U{number}A", user_name=f"U{number}A"))
            eventually(lambda: len(hung) == THREADS_A_POOL)
            post(telegram.say("alice", "challenge @bobby"))
            eventually(lambda: telegram.seen)
        is_over.set()
        eventually(lambda: not any(thread.name.startswith("slack:") for thread in threading.enumerate()))
        assert len(hung) == THREADS_A_POOL
