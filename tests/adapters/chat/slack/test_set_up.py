import base64
import json
import re

import pytest

from adapters.chat.slack.installer import SlackInstaller
from adapters.chat.slack.manifest import manifest
from engine.text.people import Person
from tests.support.paths import ROOT
from tests.support.stand_in import Delivery


def test_the_manifest_in_the_docs_is_the_one_in_the_source():
    shown = re.search(r"```json\n(.*?)```", (ROOT / "docs/platforms/slack.md").read_text("utf-8"), re.DOTALL)
    assert json.loads(shown[1]) == manifest("https://duels.example.com/")


def test_the_manifest_asks_for_user_ids_and_lets_players_write_to_the_bot():
    features = manifest("https://duels.example.com")["features"]
    assert features["slash_commands"][0]["should_escape"]
    assert features["app_home"] == {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False}


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("webhook-slack.json", ("challenge ", Person("slack", "U0BOBBY", handle="bobby"))),
        ("webhook-slack-mention.json", ("help",)),
    ],
)
def test_each_sample_event_is_signed_and_read(slack, name, parts):
    event = json.loads((ROOT / "events" / name).read_text("utf-8"))
    body = base64.b64decode(event["body"]) if event["isBase64Encoded"] else event["body"].encode()
    assert slack.parsed(Delivery("slack", event["headers"], body)).parts == parts


def test_an_app_with_the_first_releases_scopes_gets_one_warning_from_the_doctor(slack):
    slack.scopes = [scope for scope in slack.scopes if scope not in ("channels:read", "groups:read", "files:read")]
    findings = list(SlackInstaller(slack.adapter.settings, "", slack.clock).check(()))
    assert [finding.verdict for finding in findings] == ["ok", "warning"]
    assert "member_joined_channel" in findings[1].mend  # that release's app lacks the event too
