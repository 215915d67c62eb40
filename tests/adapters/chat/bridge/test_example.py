"""The example client and the documented events, against the real adapter."""

import json
import re
import subprocess
import sys
import time
from urllib.error import HTTPError

import pytest

from adapters.chat.platform import Webhook
from engine.ports.chat import Request
from engine.text.messages import Button, Mention, Time, line, message
from engine.text.people import Person, Place
from examples import bridge_client
from tests.support.adapters import NOW
from tests.support.bridge import SECRET, BridgeStandIn
from tests.support.paths import ROOT

HELP = bridge_client.read_command("alice: /duel help")


@pytest.fixture
def service(bot):
    """A server that takes webhooks as the handler does, and keeps the requests in `taken`."""

    class Service(BridgeStandIn):
        def serve(self, call):
            webhook = Webhook(call.headers, call.body, bot.now)
            if not bot.adapter.verify(webhook):
                return 401, {}, b""
            result = bot.adapter.parse(webhook)
            if isinstance(result, Request):
                self.taken.append(result)
                result = bot.adapter.respond(result, None, more_follows=True)
            return result.status, {}, result.body

    with Service() as service:
        service.taken = []
        yield service


def documented(kind):
    blocks = re.findall(r"```json\n(.*?)```", (ROOT / "docs/platforms/bridge.md").read_text(), re.DOTALL)
    return next(event for event in map(json.loads, blocks) if event["type"] == kind)


def test_the_example_relays_a_command_and_shows_the_answer_with_only_the_standard_library(bot, service):
    bot.now = int(time.time())
    command = [sys.executable, "-I", "-S", bridge_client.__file__, service.url, "--port", "0", "--admin", "maude"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    with subprocess.Popen(command, env={"DUELBOT_BRIDGE_SECRET": SECRET}, **pipes) as client:
        bot.adapter = bot.configured(callback_url=client.stdout.readline().split()[-1])
        client.stdin.write("maude (private): /duel sheet @bobby\nhello\n")
        assert client.stdout.readline().startswith("Type a name and a command")
        (request,) = service.taken
        bot.post(request.reply, message(line("Try `help`.")))
        assert client.stdout.readline() == "[to maude alone] Try /duel help.\n"
    assert (request.parts[1].id, request.is_admin, client.returncode) == ("terminal/bobby", True, 0)


def test_the_example_retries_a_passing_fault_under_the_same_id(forum, service):
    service.faults += [(503, {}, b""), (429, {}, b"")]
    pauses = []
    assert forum.bridge.send(service.url, "post-7", HELP, pauses.append) == {"accepted": True}
    assert (pauses, [call.headers["webhook-id"] for call in service.calls]) == ([1, 5], ["post-7"] * 3)


def test_the_example_does_not_retry_with_a_wrong_secret(service):
    with pytest.raises(HTTPError, match="401"):
        bridge_client.Bridge("whsec_AAAA", None, lambda: NOW).send(service.url, "post-7", HELP, pytest.fail)


def test_the_example_refuses_a_changed_or_stale_event(bot, forum):
    body = json.dumps(documented("post")).encode()
    headers = forum.bridge.headers("p-1", body)
    assert forum.bridge.receive(headers, body + b" ") == (401, {})
    bot.now += 301
    assert (forum.bridge.receive(headers, body), forum.seen) == ((401, {}), [])


def test_a_forum_need_not_mute(bot, forum):
    forum.bridge.forum = bridge_client.TerminalForum()
    assert bot.adapter.mute("wings", Person("bridge", "wings/42"), NOW + 60, "Lost") == "unsupported"


def test_the_documented_events_are_the_real_ones(bot, forum):
    request = bot.read(forum.signed(json.dumps(documented("command")).encode()))
    bob = request.parts[1]
    assert request.place == Place("bridge", "wings", "arena", "310")
    news = line("{bob}, `accept` by {then}", bob=Mention("Bob", (bob,)), then=Time(NOW))
    bot.post(request.place, message(news, buttons=[Button("Accept", "accept d7k2")]), id="k3x9", in_series=True)
    bot.adapter.mute("wings", bob, NOW + 7 * 86_400, "Lost a duel")
    assert [call.json() for call in forum.calls] == [documented("post"), documented("mute")]
