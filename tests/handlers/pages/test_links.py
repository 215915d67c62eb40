"""Who can open the pages, and how the chat leads to them."""

from base64 import b64decode

import pytest
from werkzeug.test import TestResponse as Response

from engine.ports.store import Put, Unavailable
from handlers import telemetry, web, wiring
from tests.engine.league.linking.clubs import code_in
from tests.engine.storage.test_newer_formats import NEWER, make_newer
from tests.handlers.pages.spectator import PagesClub, link_in
from tests.support.deployment import OnLambda, http_event


def test_the_pages_are_off_until_a_mod_turns_them_on():
    club = PagesClub(on=False)
    assert "are off" in club.say("maude", "mod pages")
    assert "Only this league's mods" in club.refused("alice", "mod pages on")
    assert "http" not in club.say("bob", f"accept {club.say('alice', 'challenge @bob').duel}")
    assert {club.get(f"/pages/{club.league}{rest}").status for rest in ("", "/", "/x", "/x/results")} == {404}

    heard = club.say("maude", "mod pages on")
    assert "maude turned the spectator pages on" in heard.public
    assert "alice vs bob" in club.get(link_in(heard))


@pytest.mark.parametrize("token", ["0" * 32, "é", "%00", "x" * 5000], ids=["wrong", "not ASCII", "null", "long"])
def test_a_wrong_token_looks_like_a_league_that_does_not_exist(club, token):
    wrong, unknown = club.get(f"/pages/{club.league}/{token}"), club.get("/pages/nowhere/token")
    assert (wrong.status, wrong.source) == (404, unknown.source)


def test_a_token_opens_no_other_league(club):
    other = link_in(club.say("maude", "mod pages on", community="elsewhere"))
    assert club.get(f"{other.rpartition('/')[0]}/{club.root.rpartition('/')[2]}").status == 404
    assert club.get(f"{other}/duels/{club.start('alice', 'bob')}").status == 404


def test_a_new_link_closes_the_old_one(club):
    fresh = link_in(club.say("maude", "mod pages new"))
    assert (club.get(club.root).status, club.get(fresh).status) == (404, 200)


def test_a_link_that_was_turned_off_never_works_again(club):
    club.say("maude", "mod pages off")
    assert club.get(club.root).status == 404
    assert "off already" in club.refused("maude", "mod pages off")
    assert "no link to replace" in club.refused("maude", "mod pages new")
    club.say("maude", "mod pages on")
    assert club.get(club.root).status == 404


def test_turning_them_on_twice_keeps_the_link_and_the_mod_log_never_holds_it(club):
    assert link_in(club.say("maude", "mod pages on")) == club.root
    assert club.root not in club.say("maude", "mod log")


def test_without_a_public_url_the_mod_is_told_what_is_missing():
    assert "DUELBOT_PUBLIC_URL" in PagesClub("", on=False).refused("maude", "mod pages on")


def test_the_pages_of_a_league_that_was_left_close_with_it(club):
    code = code_in(club.say("maude", "mod link", community="elsewhere"))
    club.say("maude", f"mod link {code}")
    assert club.get(club.root).status == 404


def test_a_duel_links_to_its_page_when_it_starts_and_ends_and_not_between(club):
    duel = club.say("alice", "challenge @bob").duel
    assert "to move" in club.get(link_in(club.say("bob", "accept")))
    assert "http" not in club.move(duel)
    assert "Verified" in club.get(link_in(club.say("bob", "yield confirm=yes")))


def test_standings_and_a_tournament_link_to_theirs(club):
    club.won("alice", "bob", "wolves")
    assert "Wolves standings" in club.get(link_in(club.say("alice", "standings wolves")))
    club.tournament('"Spring Cup"', ["carol", "dave"])
    assert "Spring Cup" in club.get(link_in(club.say("alice", "tournament show")))


def test_links_keep_the_path_of_a_public_url_that_has_one():
    club = PagesClub("https://example.org/duel")
    page = club.get(club.root.removeprefix("/duel"))
    assert {href.split("/")[1] for href in page.values("href") if href.startswith("/")} == {"duel"}


@pytest.mark.parametrize("path", ["", "/results", "/nothing"])
def test_a_page_is_kept_from_referrers_indexes_caches_and_frames(club, path):
    headers = club.get(club.root + path).headers
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-store")
    assert "noindex" in headers["X-Robots-Tag"]
    policy = dict(rule.split(" ", 1) for rule in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}


@pytest.mark.parametrize(("fault", "status"), [(Unavailable, 503), (KeyError, 500)])
def test_a_fault_gets_a_page_and_logs_no_token(club, monkeypatch, caplog, fault, status):
    def fail(*_, **__):
        raise fault

    monkeypatch.setattr(club.store, "listed", fail)
    monkeypatch.setattr(telemetry, "report_crash", lambda *_: None)
    page = club.get(club.root)
    assert (page.status, "fault" in page) == (status, True)
    assert club.root not in caplog.text


@pytest.mark.parametrize("kind", ["league", "duel", "player"])
def test_an_item_from_a_newer_release_gets_a_page_that_names_it(club, kind):
    club.start("alice", "bob")
    make_newer(club, kind)
    page = club.get(club.root)
    assert page.status == 500
    assert f"A stored {kind} {NEWER}. Ask whoever runs the bot to upgrade it." in page


class LambdaClient:
    """Asks the pages' function as API Gateway does."""

    def get(self, address, method="GET"):
        path, _, query = address.partition("?")
        event = http_event(path, method=method) | {"rawQueryString": query}
        event["requestContext"]["http"] |= {"sourceIp": "192.0.2.1", "protocol": "HTTP/1.1"}
        answer = web.handler(event, None)
        body = b64decode(answer["body"]) if answer["isBase64Encoded"] else answer["body"].encode()
        return Response([body], answer["statusCode"], answer["headers"], request=None)


def test_the_lambda_serves_every_page_by_reads_alone_and_takes_no_webhook(club, monkeypatch):
    ended = club.won("alice", "bob")
    club.tournament("knockout", ["alice", "bob"])
    served = {path: page.source for path, page in club.every_page().items()}
    assert f"{club.root}/duels/{ended}/record" in served
    served[f"{club.root}/players?name=b"] = club.page("/players?name=b").source

    with OnLambda("slack") as deployed:
        deployed.now = club.now
        table = wiring.on_lambda(arms_alarms=False).referee.world.store
        table.commit([Put(item, None) for item in club.store.scan()])
        for name, value in deployed.aws.environment("web").items():
            monkeypatch.setenv(name, value)
        wiring.on_lambda.cache_clear()
        deployed.aws.calls.clear()
        club.client = LambdaClient()

        assert {path: club.get(path).source for path in served} == served
        assert club.page().headers["Referrer-Policy"] == "no-referrer"
        assert ":root" in club.get("/pages/static/base.css")
        assert club.get(f"{club.root}x").status == 404
        assert club.client.get("/webhooks/slack", "POST").status_code == 404
        assert {call.operation for call in deployed.aws.calls} == {"BatchGetItem", "Query"}
        monkeypatch.undo()
