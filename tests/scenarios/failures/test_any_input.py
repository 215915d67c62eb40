"""Seeded property tests through the whole route: whatever comes in, nothing crashes and nothing is left stuck."""

import json
from urllib.parse import parse_qsl, urlencode

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adapters.chat import PLATFORMS
from engine.rules.registry import GAMES
from tests.engine.bouts.bout_files import EXAMPLE, played_record, run
from tests.engine.commands.core.test_grammar import VOCABULARY
from tests.support.adapters import damaged
from tests.support.deployment import OnOneMachine
from tests.support.signing import with_body

ODD = ["\0", "\ue000", "\u202e", "😀", "\n", "<@U0BOBBY>", "&amp;", "%", "\\", "```", "@bobby", "mod"]
LINES = st.lists(st.sampled_from(VOCABULARY) | st.sampled_from(ODD) | st.text(max_size=6), max_size=5).map(" ".join)


@pytest.fixture(params=PLATFORMS)
def venue(request):
    with OnOneMachine(request.param) as deployed:
        yield deployed[request.param]


def post_calmly(deployed, delivery):
    status, _ = deployed.post(delivery)
    deployed.settle()
    crashes = [incident for incident in deployed.incidents if incident.code.endswith(("Error", "OverLimit"))]
    assert (status, crashes) == (200, [])


def mangled(body):
    """Bodies like this one, in JSON, in a form, or in JSON in a form, with one part replaced or removed."""
    if body.startswith(b"{"):
        return damaged(json.loads(body)).map(lambda tree: json.dumps(tree).encode())
    form = dict(parse_qsl(body.decode()))
    if "payload" in form:
        return mangled(form["payload"].encode()).map(lambda payload: urlencode({"payload": payload}).encode())
    return damaged(form).map(lambda tree: (urlencode(tree) if isinstance(tree, dict) else str(tree)).encode())


def test_any_authentic_webhook_gets_200(venue):
    stand_in, deployed = venue.stand_in, venue.deployed
    (challenge,) = venue.say("alice", "challenge @bobby").public
    kinds = [lambda: stand_in.say("carol", "challenge @bobby"), lambda: stand_in.say("alice", "status", private=True)]
    if stand_in.has_buttons:
        press = stand_in.press("bobby", challenge, "Accept")
        kinds.append(lambda: press)

    @given(st.data())
    def taken(data):
        delivery = data.draw(st.sampled_from(kinds))()
        cut_short = st.integers(0, 200).map(lambda length: delivery.body[:length])
        body = data.draw(mangled(delivery.body) | mangled(delivery.body) | cut_short | st.text().map(str.encode))
        post_calmly(deployed, with_body(deployed, delivery, body))

    taken()
    stand_in.rejected.clear()  # the bot answered people and places that were made up


def test_any_command_line_gets_200_and_an_answer_that_the_platform_takes(venue):
    venue.start("friendly")

    @settings(max_examples=30)
    @given(st.sampled_from(["alice", "bobby", "maude"]), LINES, st.booleans())
    def taken(name, text, private):
        post_calmly(venue.deployed, venue.stand_in.say(name, text, private=private))

    taken()


@pytest.mark.parametrize("command", ["referee", "verify"])
def test_any_bout_file_is_played_or_refused(command):
    records = [played_record(game) | {"steps": played_record(game)["steps"][:2]} for game in GAMES]
    trees = st.sampled_from([EXAMPLE, *records]).flatmap(damaged).map(json.dumps)
    encoded = st.builds(str.encode, trees, st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]))
    spliced = st.builds(
        lambda data, at, noise: data[:at] + noise + data[at:], encoded, st.integers(0, 300), st.binary()
    )

    @given(encoded | spliced | st.binary())
    def read(data):
        ran = run(command, data)
        assert ran.exit_code == 0 or (ran.exit_code == 1 and "Error: " in ran.stderr)

    read()
