"""duelbot deployed in each of its ways, with stand-in platforms in front of it.

with OnLambda("slack") as deployed:
    slack = deployed["slack"]
    slack.say("alice", "challenge @bobby")
"""

import base64
import os
import random
import re
import subprocess
import sys
import time
from collections import deque
from contextlib import ExitStack
from importlib import import_module
from types import SimpleNamespace
from unittest import mock

import urllib3

from adapters.store.sqlite import SqliteStore
from adapters.store.watched import WatchedStore
from adapters.timers.local import LocalTimers
from engine.league.model.duels import Duel
from engine.text.words import read_duration
from handlers import courier, timeout, webhook, wiring
from handlers.settings import read_settings
from handlers.web import create_app
from tests.support.club import START
from tests.support.duels import league_in


class News(list):
    """The `Seen` messages that one command or wait brought. `"words" in news` searches them all."""

    def to(self, name):
        return "\n".join(visible(seen.text) for seen in self if seen.to == name)

    @property
    def text(self):
        return "\n".join(visible(seen.text) for seen in self)

    @property
    def public(self):
        return [seen for seen in self if seen.to == "public"]

    @property
    def pings(self):
        return {name for seen in self.public for name in seen.pings}

    @property
    def duel(self):
        return re.search(r"\bd[2-9][a-z0-9]{2,6}\b", self.text)[0]

    def __contains__(self, words):
        return words in self.text


def visible(text):
    """Without the unseen characters that keep user text from pinging or reordering."""
    return re.sub("[\u200b\u2060\u2066-\u2069]", "", text)


class Venue:
    """One platform's community, as its members use it."""

    def __init__(self, deployed, stand_in):
        self.deployed = deployed
        self.stand_in = stand_in
        self._read = 0

    def say(self, user, text, *, private=False):
        return self.deliver(self.stand_in.say(user, text, private=private))

    def press(self, user, message, label):
        return self.deliver(self.stand_in.press(user, message, label))

    def deliver(self, delivery):
        status, body = self.deployed.post(delivery)
        assert status == 200, body
        self.stand_in.answered(delivery, status, body)
        self.deployed.settle()
        return self.news()

    def wait(self, time):
        self.deployed.wait(read_duration(time) if isinstance(time, str) else time)
        return self.news()

    def news(self):
        """What has been seen since the last look."""
        seen = self.stand_in.seen[self._read :]
        self._read += len(seen)
        return News(seen)

    def start(self, challenge=""):
        duel = self.say("alice", f"challenge @bobby {challenge}").duel
        assert "begins" in self.say("bobby", "accept")
        return duel

    def next_move(self, duel, prefer=()):
        """The awaited player, a legal move of theirs (the first of `prefer` that is one), and whether it is secret."""
        stored = self.deployed.duel(duel)
        live = league_in(self.deployed.store, stored.league).live(stored)
        game, state = live.game, live.state
        seat = game.waiting(state)[0]
        moves = game.turn_moves(state, seat)
        preferred = [move for verb in prefer for move in moves if move.move == verb]
        move = preferred[0] if preferred else self.deployed.random.choice(moves)
        return ("alice", "bobby")[seat], game.spell(seat, move), move.move == game.secret_verb

    def move(self, duel, prefer=()):
        user, words, secret = self.next_move(duel, prefer)
        return self.say(user, words, private=secret)

    def play_out(self, duel, prefer=()):
        for _ in range(400):
            news = self.move(duel, prefer)
            if "Dice seed:" in news:
                return news
        raise AssertionError(f"the duel never ended: {news.text}")


class Deployment:
    """Its clock stands still until `wait`, and its dice follow from `seed`."""

    def __init__(self, *platforms, seed=0, **settings):
        self.now = START
        self.random = random.Random(seed)
        self.settings = {f"DUELBOT_{name}": value for name, value in settings.items()}
        self._platforms = platforms
        self._venues = {}
        self._stack = ExitStack()

    def __enter__(self):
        with self._stack:
            for name in self._platforms:
                stand_in = self._stack.enter_context(self.stand_in_for(name))
                self._venues[name] = Venue(self, stand_in)
                self.settings = stand_in.environment() | self.settings
            self._start()
            self._stack = self._stack.pop_all()
        return self

    def __exit__(self, failure, *_):
        self._stack.close()
        if not failure:
            assert [venue.stand_in.rejected for venue in self._venues.values()] == [[]] * len(self._venues)

    def __getitem__(self, platform):
        return self._venues[platform]

    def stand_in_for(self, name):
        return getattr(import_module(f"tests.support.{name}"), f"{name.title()}StandIn")(self.clock)

    def clock(self):
        return self.now

    def duel(self, duel):
        return next(Duel.from_item(item) for item in self.items("duel") if item.key.partition.endswith(f"#{duel}"))

    def items(self, kind=None):
        return [item for item in self.store.scan() if kind in (None, item.kind)]

    def _simulate_time_and_chance(self):
        entropy = SimpleNamespace(token_hex=lambda size: self.random.randbytes(size).hex())
        self._stack.enter_context(mock.patch.multiple(wiring, now=self.clock, secrets=entropy))


class OnLambda(Deployment):
    """The real handlers on moto, with the template's table, stream filter and environment."""

    def _start(self):
        from tests.support.aws import Aws

        self.aws = self._stack.enter_context(Aws())
        self.aws.put_secrets(self.settings)
        self._stack.enter_context(mock.patch.dict(os.environ, self.aws.environment("courier")))
        self._simulate_time_and_chance()
        wiring.on_lambda.cache_clear()
        self._stack.callback(wiring.on_lambda.cache_clear)
        self.store = wiring.on_lambda(arms_alarms=False).referee.world.store

    def post(self, delivery):
        response = webhook.handler(http_event(delivery.path, delivery.headers, delivery.body, delivery.method), None)
        return response["statusCode"], response["body"].encode()

    def settle(self):
        while event := self.aws.stream_event():
            assert courier.handler(event, None) == {"batchItemFailures": []}

    def wait(self, seconds):
        until = self.now + seconds
        while (schedules := self.aws.schedules()) and schedules[0].at <= until:
            self.now = max(self.now, schedules[0].at)
            timeout.handler(self.aws.fire(schedules[0]), None)
            self.settle()
        self.now = until

    def ring(self, key):
        timeout.handler({"at": self.now, "key": list(key)}, None)


class OnOneMachine(Deployment):
    """The Flask app on SQLite, with the test in the place of the courier's and the timers' threads."""

    def _start(self):
        self._simulate_time_and_chance()
        self.store, self.timers, self.incidents, self._queues = SqliteStore(":memory:"), LocalTimers(), [], deque()
        settings = read_settings({"DUELBOT_STORE": ":memory:", **self.settings})
        watched = WatchedStore(self.wrap(self.store), self._queues.append)
        self._stack.enter_context(mock.patch.object(wiring, "time", SimpleNamespace(sleep=lambda _: time.sleep(0.001))))
        self.service = wiring.assemble(settings, watched, self.timers, self.incidents.append)
        self.referee = self.service.referee
        self.app = create_app(self.service)

    def wrap(self, store):
        """A subclass can come between the service and its store."""
        return store

    def post(self, delivery):
        response = self.app.test_client().open(
            delivery.path, method=delivery.method, headers=delivery.headers, data=delivery.body
        )
        return response.status_code, response.data

    def settle(self):
        while self._queues:
            self.referee.deliver(self._queues.popleft())

    def wait(self, seconds):
        until = self.now + seconds
        while self.timers._alarms and (at := self.timers._alarms[0][0]) <= until:
            self.now = max(self.now, at)
            for key in self.timers.ringing(self.now):
                self.ring(key)
            self.settle()
        self.now = until

    def ring(self, key):
        self.referee.ring(key)


class InRealTime(Deployment):
    """It runs by itself in other processes, at `url`."""

    def clock(self):
        return time.time()

    def post(self, delivery):
        response = urllib3.request(
            delivery.method,
            self.url + delivery.path,
            headers=delivery.headers,
            body=delivery.body,
            retries=False,
            timeout=60,
        )
        return response.status, response.data

    def settle(self):
        eventually(lambda: not self.items("letter"))


class Served(InRealTime):
    """A real `duelbot serve` process on a SQLite file."""

    prelude = ""
    """Python that the process runs first."""
    port = 0

    def __init__(self, *platforms, folder, **settings):
        super().__init__(*platforms, STORE=str(folder / "duelbot.db"), **settings)
        self.log = folder / "serve.log"

    def stand_in_for(self, name):
        stand_in = super().stand_in_for(name)
        if name == "discord":  # or it would not send webhooks
            stand_in.endpoint = "https://duels.example.org/webhooks/discord"
        return stand_in

    def _start(self):
        self.store = SqliteStore(self.settings["DUELBOT_STORE"])
        self._stack.callback(self.store.close)
        self._stack.callback(self.stop)
        self.launch()

    def launch(self):
        command = [sys.executable, "-c", f"{self.prelude}\nfrom handlers.cli import main; main()", "serve"]
        command += [f"--port={self.port}", "--env-file", os.devnull]  # the benchmarks run it too, without conftest.py
        with self.log.open("w") as log:
            self.process = subprocess.Popen(command, env=os.environ | self.settings, stdout=log, stderr=log)
        self.url = eventually(lambda: re.search(r"http://127.0.0.1:\d+", self.log.read_text()))[0]

    def stop(self):
        self.process.terminate()
        self.process.wait()


def eventually(probe, patience=60):
    """What `probe` returns as soon as that is true. The patience is a guard against hanging, and measures nothing."""
    give_up_at = time.monotonic() + patience
    while not (found := probe()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.005)
    return found


def http_event(path, headers=None, body=b"", method="POST"):
    return {
        "version": "2.0",
        "rawPath": path,
        "headers": {name.lower(): value for name, value in (headers or {}).items()},
        "requestContext": {"http": {"method": method, "path": path}},
        "body": base64.b64encode(body).decode(),
        "isBase64Encoded": True,
    }
