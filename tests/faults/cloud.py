"""What AWS does around the three real Lambda handlers: invoke them, stream the table to one, and ring another."""

import sys
import traceback
from contextlib import ExitStack, contextmanager, nullcontext
from functools import partial
from types import SimpleNamespace
from unittest import mock

import msgspec

from engine import alarms, referee
from engine.commands.core.requests import handle
from engine.game_checks import trials
from engine.league.duels.heartbeat import Heartbeat
from engine.league.model import game_files
from engine.ports.chat import TryLater
from engine.ports.store import Put, Unavailable
from engine.referee import Referee
from engine.text.words import DAY, HOUR, MINUTE
from handlers import courier, telemetry, timeout, webhook, wiring
from tests.faults.ledger import Broken, Oracle
from tests.faults.weather import Crash
from tests.support.deployment import http_event

STREAM_BATCH = 10
STREAM_RETRIES = 3
ALARM_RETRIES = 2
NEVER = 2**62


class Cloud(Oracle):
    """It listens to the ledger as the table's stream does."""

    def __init__(self, simulation):
        self.timeline, self.ledger, self.platforms = simulation.timeline, simulation.ledger, simulation.platforms
        self.weather, self.store = simulation.weather, simulation.store
        self.depth = 0
        """How many handlers are under way."""
        self.outages = []
        self.unswept_until = 0
        """The end of an outage that came before the first sweep, and so left no gap in the heartbeat."""
        self.skew = 0
        """By how much the functions' clock is ahead."""
        self.schedules = set()
        self.commands = {}
        """Each command on the forum by the id of its post, since the referee can also fetch it from there."""
        self._entropy = simulation.chance("entropy")
        self._records = []
        self.timeline.after(0, self._sweep)

    @contextmanager
    def deployed(self):
        """Only the outermost things are replaced: the clock, entropy, the two AWS clients, threads and logs.

        For speed, a game file also has fewer trial duels before its preview.
        """
        clock = self.timeline.clock
        replaced = {
            wiring: {
                "_given": lambda: {"DUELBOT_STORE": "simulated", **self.platforms.environment()},
                "open_store": lambda *_: self.store,
                "_scheduler": lambda *_: self,
                "now": lambda: clock() + self.skew,
                "time": SimpleNamespace(sleep=self.timeline.pass_time),
                "secrets": SimpleNamespace(token_hex=lambda size: self._entropy.randbytes(size).hex()),
                "Referee": partial(_watched_referee, self),
            },
            referee: {"handle": self._handle},
            alarms: {"handle": self._handle},
            trials: {"MOST_DUELS": 3},
            timeout: {"time": SimpleNamespace(monotonic=clock), "ThreadPoolExecutor": _one_by_one},
            courier: {"ThreadPoolExecutor": _one_by_one},
            telemetry: {"logger": lambda: SimpleNamespace(warning=self._log, error=self._log), "count": lambda _: None},
        }
        with ExitStack() as stack:
            for module, names in replaced.items():
                stack.enter_context(mock.patch.multiple(module, **names))
            _start_cold()
            stack.callback(_start_cold)
            yield

    @property
    def is_down(self):
        return bool(self.outages) and self.timeline.now < self.outages[-1][1]

    @property
    def next_due(self):
        return next(self.store.sqlite.due(NEVER), (NEVER,))[0]

    def go_down(self):
        """Every function fails for a while, as after a bad deployment. Returns for how long."""
        seconds = self.weather.span(MINUTE, 2 * DAY)
        if not any(item.kind == "heartbeat" for item in self.ledger.items.values()):
            self.unswept_until = self.timeline.now + seconds
        self.outages.append((self.timeline.now, self.timeline.now + seconds))
        self.timeline.note(f"we are down for {seconds}")
        return seconds

    def post(self, command, delivery):
        event = http_event(delivery.path, delivery.headers, delivery.body, delivery.method)
        response = self.invoke(webhook.handler, event, command) or {"statusCode": 502, "body": ""}
        return response["statusCode"], response["body"].encode()

    def arm(self, alarm):
        weather = self.weather
        if weather.strikes("alarm refused"):
            raise TryLater("scheduler:ThrottlingException")
        if alarm in self.schedules or weather.strikes("lost alarm"):
            return
        self.schedules.add(alarm)
        wait = max(alarm.at - self.timeline.now, 10)
        wait = weather.random.randrange(wait) if weather.strikes("early alarm") else wait + weather.random.randrange(60)
        self.timeline.after(wait, partial(self._fire, alarm))
        if weather.strikes("repeated alarm"):
            self.timeline.after(wait + weather.span(1, DAY) - 1, partial(self._ring, alarm))

    def committed(self, commit):
        weather = self.weather
        for key, old, _ in commit.of("letter"):
            if old or weather.strikes("lost stream record"):
                continue
            if weather.strikes("repeated stream record"):
                self.timeline.after(weather.span(1, HOUR) - 1, partial(self._stream, [key]))
            if weather.strikes("late stream record"):
                self.timeline.after(weather.span(1, HOUR), partial(self._stream, [key]))
                continue
            if not self._records:
                self.timeline.after(weather.random.randrange(2), self._flush)
            self._records.append(key)

    def _flush(self):
        keys, self._records = self._records, []
        for start in range(0, len(keys), STREAM_BATCH):
            self.timeline.after(0, partial(self._stream, keys[start : start + STREAM_BATCH]))

    def _stream(self, keys, retries=STREAM_RETRIES):
        records = [
            {"dynamodb": {"Keys": {"pk": {"S": key.partition}, "sk": {"S": key.name}}, "SequenceNumber": str(number)}}
            for number, key in enumerate(keys)
        ]
        report = self.invoke(courier.handler, {"Records": records})
        failed = [int(failure["itemIdentifier"]) for failure in report["batchItemFailures"]] if report else [0]
        if failed and retries:
            self.timeline.after(1, partial(self._stream, keys[min(failed) :], retries - 1))

    def _fire(self, alarm):
        self.schedules.discard(alarm)
        self._ring(alarm)

    def _ring(self, alarm, retries=ALARM_RETRIES):
        if not self.invoke(_time_out, msgspec.to_builtins(alarm)) and retries:
            self.timeline.after(MINUTE, partial(self._ring, alarm, retries - 1))

    def _sweep(self):
        """In a quiet stretch, a sweep does nothing but move the heartbeat on. For speed, that is done in one step."""
        timeline, every, started = self.timeline, timeout.SWEEP_EVERY, self.timeline.now
        quiet_for = min(timeline.horizon, timeline.next_at) - started
        went_well = self.invoke(_time_out, {"sweep": True})
        if went_well and quiet_for > 3 * every:
            quiet_for = min(timeline.horizon, timeline.next_at, self.next_due) - timeline.now
            if (idle := quiet_for // every - 1) > 0:
                timeline.after(idle * every, self._beat_for_idle_sweeps)
                return
        timeline.after(max(started + every - timeline.now, 1), self._sweep)

    def _beat_for_idle_sweeps(self):
        key, sqlite = Heartbeat.key_of(), self.store.sqlite
        item = sqlite.get([key])[key]
        beaten = msgspec.structs.replace(Heartbeat.from_item(item), at=self.timeline.now)
        sqlite.commit([Put(beaten.to_item(item.version), item.version)])
        self.timeline.after(timeout.SWEEP_EVERY, self._sweep)

    def invoke(self, handler, event, command=None):
        """What the handler returns, or None if it failed in a way that the faults explain."""
        if self.is_down:
            return None
        ledger, platforms = self.ledger, self.platforms
        outer = ledger.cause, ledger.invoked_at, platforms.posting
        ledger.cause, ledger.invoked_at, platforms.posting = command, self.timeline.now, None
        self.depth += 1
        try:
            return handler(event, None)
        except Crash as crash:
            self.timeline.note(f"crash {crash}")
            _start_cold()
        except (Unavailable, TryLater) as fault:
            ledger.tell("logged", repr(fault))
        finally:
            self.depth -= 1
            ledger.cause, ledger.invoked_at, platforms.posting = outer
        return None

    def _handle(self, world, request):
        """Note which command a commit belongs to, whether it came by webhook or was fetched before a forfeit."""
        outer = self.ledger.cause
        command = self.ledger.cause = outer or self.commands[int(request.delivery.rpartition(":")[2])]
        try:
            outcome = handle(world, request)
        finally:
            self.ledger.cause = outer
        command.refused |= outcome.refused
        return outcome

    def _log(self, what, *, subject, code, frames=()):
        fault = sys.exception()
        if fault and code == type(fault).__name__ and not isinstance(fault, Unavailable | TryLater):
            raise Broken(f"the product crashed on {self.ledger.cause or subject}\n{traceback.format_exc(limit=-8)}")
        self.ledger.tell("logged", f"{what} {subject} {code}")


def _start_cold():
    wiring.on_lambda.cache_clear()
    game_files._texts.clear()


def _one_by_one(threads):
    return nullcontext(SimpleNamespace(map=map))


def _time_out(event, context):
    timeout.handler(event, context)
    return True


def _watched_referee(cloud, world):
    """The real one. Its chats only note which outbox item a message belongs to."""
    chats = {name: _WatchedChat(cloud, chat) for name, chat in world.chats.items()}
    return Referee(msgspec.structs.replace(world, chats=chats))


class _WatchedChat:
    def __init__(self, cloud, chat):
        self._cloud = cloud
        self._chat = chat

    def __getattr__(self, name):
        return getattr(self._chat, name)

    def send(self, post, memo):
        platforms, posting = self._cloud.platforms, self._cloud.ledger.postings[post.id]
        posting.is_doomed |= not post.is_retry and self._cloud.weather.strikes("place refuses for good")
        platforms.posting = posting
        try:
            self._chat.send(post, memo)
        finally:
            platforms.posting = None
