"""Each limit is refused by name, by a real server that has little memory and little processor time to do it in."""

import http.client
import json
import resource
import subprocess
import sys
from contextlib import closing, suppress
from urllib.parse import quote_plus, urlsplit

import pytest

from adapters.chat import PLATFORMS
from examples.bridge_client import user
from tests.engine.bouts.bout_files import EXAMPLE
from tests.scenarios.failures.failing_server import Unlucky, needs_linux
from tests.support.duels import logged_steps
from tests.support.signing import signed, with_body

pytestmark = [needs_linux, pytest.mark.slow]

MEGABYTE = 2**20
MEMORY = 512 * MEGABYTE
"""What the smallest Lambda has. Threads' stacks count, and take about half of it."""
PROCESSOR_SECONDS = 60
"""For all these tests together. One runaway pattern would need hours."""

HOSTILE = [
    "'a ",
    "‘",
    '"',
    "a=",
    "a.",
    "a =",
    " ",
    "<",
    "<@",
    "[",
    "[quote",
    "`",
    "*_",
    "\\",
    "&#",
    "@a",
    "\n>",
    "e\u0301",
]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Unlucky(*PLATFORMS, folder=tmp_path_factory.mktemp("limits")) as served:
        served.limit(resource.RLIMIT_DATA, MEMORY)
        served.limit(resource.RLIMIT_CPU, PROCESSOR_SECONDS)
        yield served
        assert "crashed" not in served.log.read_text()


@pytest.fixture
def forum(served):
    return served["bridge"]


def upload(served, megabytes, *, chunked):
    """The server may answer and hang up long before the end."""
    length = {} if chunked else {"Content-Length": str(megabytes * MEGABYTE)}
    with closing(http.client.HTTPConnection(urlsplit(served.url).netloc, timeout=60)) as connection:
        with suppress(ConnectionError):
            connection.request("POST", "/webhooks/bridge", (b" " * MEGABYTE for _ in range(megabytes)), length)
        response = connection.getresponse()
        return response.status, response.read()


def refusal_of_file(path):
    limits = {"DATA": MEMORY, "CPU": PROCESSOR_SECONDS}
    caps = "".join(f"resource.setrlimit(resource.RLIMIT_{kind}, ({most}, {most}));" for kind, most in limits.items())
    program = f"import resource; {caps} from handlers.cli import main; main()"
    ran = subprocess.run([sys.executable, "-c", program, "referee", path], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr[:7]) == (1, "Error: "), ran.stderr
    return ran.stderr


@pytest.mark.parametrize("chunked", [False, True], ids=["whole", "chunked"])
@pytest.mark.parametrize("megabytes", [2, 4096])
def test_a_body_over_a_megabyte(served, megabytes, chunked):
    status, body = upload(served, megabytes, chunked=chunked)
    assert (status, body) == (413, b'{"error":"A request body can be at most 1 MB."}')


@pytest.mark.parametrize("platform", PLATFORMS)
def test_json_nested_more_than_32_deep(served, platform):
    status, body = served.post(signed(served, platform, b'{"a":' * (MEGABYTE // 5)))
    assert status == 200
    assert b"32 deep" in body


@pytest.mark.parametrize("platform", [platform for platform in PLATFORMS if platform != "discourse"])
def test_a_command_of_more_than_4000_characters(served, platform):
    assert "at most 4,000 characters" in served[platform].say("alice", "help " + "a" * 4000)


def test_a_forum_post_of_more_than_4000_characters_counts_and_its_story_is_cut(served):
    duel = served["discourse"].start("wolves")
    served["discourse"].say("alice", "attack\n" + "a" * 9000)
    assert logged_steps(served.store, served.duel(duel))[-1].say == "a" * (3999 - len("attack\n")) + "…"


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("length", [3900, 100_000])
def test_no_repeated_scrap_makes_a_pattern_run_away(served, platform, length):
    for scrap in HOSTILE:
        delivery = served[platform].stand_in.say("alice", "help PLACEHOLDER")
        text = scrap * (length // len(scrap)) + "!"
        spelt = json.dumps(text, ensure_ascii=False)[1:-1] if delivery.body[:1] == b"{" else quote_plus(text)
        assert served.post(with_body(served, delivery, delivery.body.replace(b"PLACEHOLDER", spelt.encode())))[0] == 200
    served.settle()


def test_a_name_of_more_than_40_characters(forum):
    assert "at most 40" in forum.say("alice", f"create dragons {'A' * 41}")


def test_more_than_100_dice_in_one_attack(forum):
    assert "more than 100 dice" in forum.say("alice", "create angels Stella str=999999 def=8 spd=11 life=250")


def test_more_than_10_open_challenges(forum):
    def challenge(name):
        mentions = [{"text": f"@{name}", "user": user(name)}]
        return forum.deliver(forum.stand_in.say("carol", f"challenge @{name}", mentions=mentions))

    assert all("challenges" in challenge(f"rival{number}") for number in range(10))
    assert "10 open challenges" in challenge("straw")


@pytest.mark.parametrize(("system", "most"), [("knockout", 256), ("round robin", 40)])
def test_more_entrants_than_a_tournament_takes(served, forum, system, most):
    def say(name, text):
        return forum.stand_in.say(name, text, community=f"of{most}")

    forum.deliver(say("maude", f"tournament create dragons {system}"))
    assert {served.post(say(f"entrant{number}", "tournament join"))[0] for number in range(most)} == {200}
    assert f"at most {most} entrants" in forum.deliver(say("latecomer", "tournament join"))


def test_a_bout_file_over_5_megabytes(tmp_path):
    with (tmp_path / "bout.json").open("wb") as file:
        file.truncate(4096 * MEGABYTE)
    assert "limit of 5 MB" in refusal_of_file(file.name)


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (json.dumps(EXAMPLE | {"steps": [{}] * 1_000_000}), "10,000"),
        ("[" * 5 * MEGABYTE, "32 deep"),
    ],
    ids=["steps", "depth"],
)
def test_a_bout_file_with_too_much_in_it(tmp_path, text, limit):
    (tmp_path / "bout.json").write_text(text)
    assert limit in refusal_of_file(tmp_path / "bout.json")
