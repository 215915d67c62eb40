"""The routes, and the settings that shape them."""

import json

from engine.ports.store import Unavailable
from handlers import webhook
from tests.support.deployment import OnLambda, OnOneMachine, http_event
from tests.support.stand_in import Delivery


def test_a_platform_that_is_not_configured_gets_404():
    with OnOneMachine("slack") as deployed:
        assert deployed.post(Delivery("telegram", {}, b"{}"))[0] == 404


def test_health_is_answered_by_both_shells():
    with OnLambda():
        response = webhook.handler(http_event("/health", method="GET"), None)
        assert (response["statusCode"], json.loads(response["body"])) == (200, {"status": "ok"})
    with OnOneMachine() as deployed:
        assert deployed.app.test_client().get("/health").json == {"status": "ok"}


def test_a_store_that_is_down_gets_503_and_the_redelivery_counts(monkeypatch):
    def down(_):
        raise Unavailable

    with OnOneMachine("telegram") as deployed:
        delivery = deployed["telegram"].stand_in.say("alice", "challenge @bobby")
        with monkeypatch.context() as patch:
            patch.setattr(deployed.store, "commit", down)
            assert deployed.post(delivery)[0] == 503
        assert "challenges" in deployed["telegram"].deliver(delivery)


def test_a_community_that_is_not_on_the_allow_list_gets_no_league():
    with OnOneMachine("slack", COMMUNITIES="slack:T0OTHER") as deployed:
        assert "does not serve" in deployed["slack"].say("alice", "challenge @bobby")
        assert not deployed.items()


def test_an_admin_of_the_service_is_a_mod_everywhere():
    with OnOneMachine("slack", ADMINS="slack:U0CAROL") as deployed:
        assert "mod queue" in deployed["slack"].say("carol", "mod help")
        assert "Only this league's mods" in deployed["slack"].say("alice", "mod help")
