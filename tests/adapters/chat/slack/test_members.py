from types import SimpleNamespace

import pytest

from adapters.chat import http
from engine.ports.chat import Undeliverable
from engine.text.people import Person
from tests.adapters.chat.slack.workspace import ALICE, MAUDE, NOW
from tests.support.deployment import OnOneMachine
from tests.support.slack import BOT, TEAM


@pytest.mark.parametrize("role", ["is_admin", "is_owner", "is_primary_owner"])
def test_admins_and_owners_run_the_workspace(slack, role):
    assert not slack.adapter.is_admin(TEAM, ALICE)
    slack.members[ALICE.id][role] = True
    assert slack.adapter.is_admin(TEAM, ALICE)


def test_an_admin_of_another_workspace_is_no_admin_here(slack):
    assert [slack.adapter.is_admin(team, MAUDE) for team in (TEAM, "T0OTHER")] == [True, False]


@pytest.mark.parametrize(
    ("profile", "name"),
    [({"display_name": "Ali", "real_name": "Alice A"}, "Ali"), ({"real_name": "Alice A"}, "Alice A"), ({}, "alice")],
)
def test_a_member_has_the_name_that_slack_shows(slack, profile, name):
    slack.members[ALICE.id]["profile"] = profile
    assert slack.adapter.look_up(TEAM, ALICE) == Person("slack", ALICE.id, name, "alice")


@pytest.mark.parametrize("user", [BOT, "USLACKBOT"])
def test_bots_are_marked(slack, user):
    assert slack.adapter.look_up(TEAM, Person("slack", user)).is_bot


@pytest.mark.parametrize("person", [ALICE, Person("slack", "U0GONE"), Person("slack", handle="bobby")])
def test_a_deactivated_member_a_stranger_and_a_bare_name_are_nobody(slack, person):
    slack.members[ALICE.id]["deleted"] = True
    assert slack.adapter.look_up(TEAM, person) is None


def test_a_missing_scope_is_not_mistaken_for_a_missing_member(slack):
    slack.failing["users.info"] = "missing_scope"
    with pytest.raises(Undeliverable, match="missing_scope"):
        slack.adapter.look_up(TEAM, ALICE)


def test_slack_has_no_mute(slack):
    assert (slack.adapter.mute(TEAM, ALICE, NOW + 60, "lost a duel"), slack.calls) == ("unsupported", [])


def test_a_commands_look_ups_share_one_deadline_and_ask_once_about_each_member(monkeypatch):
    with OnOneMachine("slack") as deployed:
        slack, clock, allowed = deployed["slack"], SimpleNamespace(now=0.0), []
        request = http._pool().request

        def slowly(method, url, *, timeout, **how):
            if url.endswith("users.info"):
                allowed.append(timeout.total)
                clock.now += min(1.3, timeout.total)
            return request(method, url, timeout=timeout, **how)

        monkeypatch.setattr(http, "time", SimpleNamespace(monotonic=lambda: clock.now))
        monkeypatch.setattr(http._pool(), "request", slowly)
        assert "mod" in slack.say("maude", "mod appoint @alice mod").text
        assert allowed == pytest.approx([http.HURRIED, http.ALL_LOOK_UPS - 1.3])
