"""The stand-in platforms, reached in-process in place of a socket, over a network that fails."""

from contextlib import contextmanager, nullcontext
from importlib import import_module
from io import BytesIO
from itertools import count
from types import SimpleNamespace
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

import msgspec
import urllib3
from urllib3.exceptions import NewConnectionError, ReadTimeoutError

from adapters.chat import PLATFORMS, downloads, http
from engine.text.words import DAY, HOUR, MINUTE
from tests.faults.ledger import Member
from tests.support import bridge, discord, matrix, slack, slack_display, stand_in, telegram
from tests.support.stand_in import Call

NAMES = ("alice", "bobby", "carol", "maude")
ADMIN = "maude"
RATE_LIMIT, RATE_WINDOW = 10, 20

_FOR_GOOD = {
    "slack": (200, {}, {"ok": False, "error": "channel_not_found"}),
    "telegram": (403, {}, {"ok": False, "error_code": 403, "description": "Forbidden: bot was kicked"}),
    "discourse": (404, {}, {"errors": ["The requested URL or resource could not be found."]}),
    "discord": (403, {}, {"code": 50001, "message": "Missing Access"}),
    "bridge": (410, {}, {}),
    "matrix": matrix.error(403, "M_FORBIDDEN"),
}


class Platforms:
    """It stands where the adapters' connection pool does."""

    def __init__(self, timeline, weather, ledger, interleave):
        self.stand_ins = {name: _stand_in(name, port, timeline.clock) for port, name in enumerate(PLATFORMS, 1)}
        self.posting = None
        """What the running handler is sending."""
        self._timeline = timeline
        self._weather = weather
        self._ledger = ledger
        self._interleave = interleave
        self._down_until = dict.fromkeys(PLATFORMS, 0)
        self.hangs_until = dict.fromkeys(PLATFORMS, 0)
        self.rate_limited = {}
        """For each platform that takes `RATE_LIMIT` calls in `RATE_WINDOW` seconds, the times of those that it took."""
        self.deafness = []
        """The start and the end of each time for which Telegram cannot be polled."""
        self._members = self._members_by_account()

    @contextmanager
    def reachable(self):
        """It takes the place of the sockets, and of a download's thread.

        slack_sdk is slow, so it judges one Slack block in ten.
        """
        blocks, checked = count(), slack_display.checked
        pool = nullcontext(SimpleNamespace(request=self._download))
        with (
            mock.patch.multiple(http, _pool=lambda: self),
            mock.patch.multiple(
                downloads,
                urllib3=SimpleNamespace(PoolManager=lambda **_: pool, exceptions=urllib3.exceptions),
                threading=SimpleNamespace(Thread=lambda target, **_: SimpleNamespace(start=target)),
                time=SimpleNamespace(monotonic=self._timeline.clock),
            ),
            mock.patch.multiple(slack_display, checked=lambda block: block if next(blocks) % 10 else checked(block)),
        ):
            yield

    def environment(self):
        return {name: value for each in self.stand_ins.values() for name, value in each.environment().items()}

    def member(self, person):
        """Who is behind a stored `Person`."""
        return self._members.get((person["platform"], person.get("id"))) or Member(person["platform"], person["handle"])

    def is_down(self, platform):
        return self._down_until[platform] > self._timeline.now

    def deaf_for(self, platform):
        """The seconds until its commands can reach us again."""
        return max(self.deafness[-1][1] - self._timeline.now, 0) if self.deafness and platform == "telegram" else 0

    def is_silenced(self, member):
        return self.stand_ins[member.platform].muted.get(member.name, 0) > self._timeline.now

    def go_down(self, platform):
        self._down_until[platform] = self._timeline.now + self._weather.span(10 * MINUTE, 4 * DAY)
        self._timeline.note(f"{platform} is down")
        self._weather.fired["platform outage of a day or more"] += (
            self._down_until[platform] >= self._timeline.now + DAY
        )

    def answer(self, command, delivery, status, body):
        """Hand a platform the HTTP response to its webhook."""
        self._watching(delivery.platform, lambda site: site.answered(delivery, status, body), None, command)

    def request(self, method, url, *, headers, body, timeout=None, **_):
        url = urlsplit(url)
        platform, weather = PLATFORMS[url.port - 1], self._weather
        if weather.strikes("slow platform"):
            self._timeline.pass_time(weather.span(1, 10))
            self._interleave()
        weather.may_crash("before a send")
        if self.is_down(platform):
            raise NewConnectionError(None, "the platform is down")
        if self.posting and self.hangs_until[platform] > self._timeline.now:
            self._timeline.pass_time(timeout.total)
            raise ReadTimeoutError(None, None, "the platform hangs")
        if url.path.endswith("/getUpdates") and self.deaf_for(platform):
            return SimpleNamespace(status=409, headers={}, data=b'{"ok": false, "description": "Conflict"}')
        headers = {name.lower(): value for name, value in headers.items()}
        call = Call(method, url.path, dict(parse_qsl(url.query)), headers, body or b"")
        status, extra, content = self._refusal(platform) or self._watching(
            platform, lambda site: site.serve(call), self.posting, None
        )
        weather.may_crash("after a send")
        if weather.strikes("platform's answer lost"):
            raise ReadTimeoutError(None, None, "no answer came")
        data = content if isinstance(content, bytes) else msgspec.json.encode(content)
        return SimpleNamespace(status=status, headers=extra, data=data)

    def _download(self, method, url, *, headers, **_):
        answer = self.request(method, url, headers=headers, body=None)
        return urllib3.HTTPResponse(BytesIO(answer.data), answer.headers, answer.status, preload_content=False)

    def _refusal(self, platform):
        weather = self._weather
        if self.posting and self.posting.is_doomed:
            return _FOR_GOOD[platform]
        if self.posting and platform in self.rate_limited:
            taken = self.rate_limited[platform]
            if len(taken) >= RATE_LIMIT and (wait := taken[-RATE_LIMIT] + RATE_WINDOW - self._timeline.now) > 0:
                return 429, {"Retry-After": str(wait)}, b""
            taken.append(self._timeline.now)
        if weather.strikes("platform 429"):
            return 429, {"Retry-After": str(weather.span(1, HOUR))}, b""
        if weather.strikes("platform 5xx"):
            return weather.random.choice((500, 502, 503)), {}, b"<html>Something went wrong</html>"
        return None

    def _watching(self, platform, action, posting, command):
        site = self.stand_ins[platform]
        before = len(site.seen)
        outcome = action(site)
        for seen in site.seen[before:]:
            self._ledger.show(platform, seen, posting, command)
        return outcome

    def _members_by_account(self):
        ids = {
            "slack": slack.USERS,
            "telegram": telegram.IDS,
            "discourse": self.stand_ins["discourse"].users,
            "discord": discord.USERS,
            "bridge": {name: f"{bridge.COMMUNITY}/{name}" for name in NAMES},
            "matrix": matrix.USERS,
        }
        return {(platform, str(ids[platform][name])): Member(platform, name) for platform in ids for name in NAMES}


def _stand_in(platform, port, clock):
    """It opens no socket: its port only tells its calls from the others'."""
    kind = getattr(import_module(f"tests.support.{platform}"), f"{platform.title()}StandIn")
    with mock.patch.multiple(stand_in, ThreadingHTTPServer=lambda *_: SimpleNamespace(server_port=port)):
        return kind(clock)
