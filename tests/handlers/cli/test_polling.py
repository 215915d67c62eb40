"""`duelbot serve` polls Telegram."""

import json
import logging
from unittest import mock

import pytest

from adapters.chat.telegram.polling import TelegramPoller
from engine.ports.store import Unavailable
from engine.text.words import HOUR, MINUTE
from handlers.polling import poll
from tests.support.deployment import OnLambda, OnOneMachine, Served, eventually
from tests.support.telegram import TOKEN, error


class Polling:
    """The poller in front of the real service, one poll at a time."""

    def __init__(self, deployed):
        self.deployed, self.venue = deployed, deployed["telegram"]
        self.telegram = self.venue.stand_in
        self.told = []
        self.restart()

    def restart(self):
        settings = self.deployed.service.platforms["telegram"].settings
        self.poller = TelegramPoller(settings, self.deployed.clock, self.told.append)

    def say(self, user, text):
        self.telegram.queue(self.telegram.say(user, text))

    def poll(self):
        self.rest = poll(self.deployed.referee, self.poller)
        self.deployed.settle()
        return self.venue.news()

    def begin_duel(self):
        self.say("alice", "challenge @bobby clock=10m")
        self.say("bobby", "accept")
        return self.poll().duel

    def go_deaf_for(self, seconds):
        until = self.deployed.now + seconds
        while self.deployed.now < until:
            self.telegram.faults.append(error(409, "Conflict: terminated by other getUpdates request"))
            self.poll()
            self.deployed.wait(min(30, until - self.deployed.now))


@pytest.fixture
def polling():
    with OnOneMachine("telegram", TELEGRAM_WEBHOOK_SECRET="") as deployed:
        yield Polling(deployed)


def test_an_update_is_acknowledged_only_after_it_is_committed(polling):
    polling.say("alice", "challenge @bobby")
    polling.say("bobby", "accept")
    with mock.patch.object(polling.deployed.store, "commit", side_effect=Unavailable("locked")):
        rests = [(polling.poll(), polling.rest)[1] for _ in range(8)]
    assert (len(polling.telegram.unconfirmed), rests) == (2, [0.5, 1, 2, 4, 8, 16, 30, 30])
    assert "begins" in polling.poll()
    assert (polling.poll(), polling.telegram.unconfirmed) == ([], [])


def test_an_update_that_a_restart_fetches_again_counts_once(polling):
    polling.say("alice", "challenge @bobby")
    assert polling.poll()
    polling.restart()
    assert (len(polling.telegram.unconfirmed), polling.poll()) == (1, [])


def test_an_update_that_crashes_twice_gets_an_apology_and_the_rest_go_on(polling):
    polling.say("carol", "help")
    polling.say("alice", "challenge @bobby")
    handle = polling.deployed.referee.handle
    polling.deployed.referee.handle = lambda request: 1 / 0 if request.sender.name == "carol" else handle(request)
    assert not polling.poll()
    news = polling.poll()
    assert "a fault of my own" in news
    assert "challenges" in news
    assert (polling.poll(), polling.telegram.unconfirmed) == ([], [])


@pytest.mark.parametrize("poison", [7, {"text": "\ud800"}, json.loads("[" * 40 + "]" * 40)])
def test_an_unreadable_update_holds_up_nothing(polling, poison):
    polling.telegram.queue(polling.telegram.deliver(message=poison))
    polling.say("alice", "challenge @bobby")
    assert "challenges" in polling.poll()


def test_a_press_is_answered_and_counts_even_if_its_answer_is_lost(polling):
    polling.say("alice", "challenge @bobby")
    challenge = polling.poll()[-1]
    polling.telegram.queue(polling.telegram.press("carol", challenge, "Accept"))
    assert polling.poll().to("carol")
    polling.telegram.queue(polling.telegram.press("bobby", challenge, "Accept"))
    with mock.patch.object(polling.telegram, "_presses", {}):
        assert "begins" in polling.poll()


def test_an_id_that_starts_again_lower_is_not_discarded(polling):
    polling.say("alice", "help")
    polling.poll(), polling.poll()
    polling.telegram.unconfirmed.append(json.loads(polling.telegram.say("bobby", "help").body) | {"update_id": 5})
    assert polling.poll()


def test_a_webhook_is_explained_once_and_left_alone(polling):
    polling.telegram.webhook = {"url": "https://old.example.org/hook"}
    polling.poll(), polling.poll()
    (told,) = polling.told
    assert ("--remove-webhook" in told, polling.telegram.webhook["url"]) == (True, "https://old.example.org/hook")
    polling.telegram.webhook = {"url": ""}
    polling.poll()
    assert "works again" in polling.told[-1]


@pytest.mark.parametrize(
    ("fault", "told", "rest"),
    [
        (error(409, "Conflict: terminated by other getUpdates request"), "Another program", 0.5),
        (error(401, "Unauthorized"), "DUELBOT_TELEGRAM_BOT_TOKEN", 0.5),
        (error(429, "Too Many Requests", retry_after=40), "HTTP 429", 40),
        ((502, {}, f"<html>/bot{TOKEN}/getUpdates</html>".encode()), "HTTP 502", 0.5),
    ],
)
def test_a_fault_is_explained_and_the_token_reaches_no_log(polling, caplog, fault, told, rest):
    caplog.set_level(logging.DEBUG)
    polling.telegram.faults.append(fault)
    polling.poll()
    assert (told in polling.told[0], polling.rest, TOKEN in caplog.text + polling.told[0]) == (True, rest, False)


def test_a_poller_that_cannot_hear_forfeits_nobody_and_the_move_that_waited_counts(polling):
    duel = polling.begin_duel()
    polling.say(polling.venue.next_move(duel)[0], "rest")
    polling.go_deaf_for(HOUR)
    assert "to move" in polling.poll()
    assert polling.deployed.duel(duel).ending is None
    assert "ran out of time" in polling.venue.wait(HOUR)


def test_the_time_that_a_poller_could_not_hear_is_added_to_the_clock_and_no_more(polling):
    polling.begin_duel()
    polling.go_deaf_for(2 * MINUTE)
    polling.poll()
    assert "ran out of time" not in polling.venue.wait(10 * MINUTE - 1)
    assert "ran out of time" in polling.venue.wait(1)


def test_a_deaf_poller_holds_no_other_platforms_clock():
    with OnOneMachine("telegram", "slack", TELEGRAM_WEBHOOK_SECRET="") as deployed:
        deployed["slack"].start("clock=10m")
        Polling(deployed).go_deaf_for(10 * MINUTE)
        assert "ran out of time" in deployed["slack"].news()


def test_a_poller_that_was_deaf_when_it_was_switched_off_holds_no_clock_for_ever(polling):
    polling.begin_duel()
    polling.go_deaf_for(MINUTE)
    assert "ran out of time" in polling.venue.wait(HOUR)


def test_a_token_is_enough_and_other_platforms_webhooks_go_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    served = Served("telegram", "slack", folder=tmp_path, TELEGRAM_WEBHOOK_SECRET="", TELEGRAM_BOT_USERNAME="")
    launch = served.launch
    served.launch = lambda: (served.settings.pop("DUELBOT_STORE"), launch())
    with served:
        telegram = served["telegram"].stand_in
        telegram.queue(telegram.write("alice", "/duel@RefBot challenge @bobby"))
        eventually(lambda: telegram.seen and not telegram.unconfirmed)
        assert "challenges" in served["slack"].say("alice", "challenge @bobby")
        assert (served.post(telegram.say("carol", "help"))[0], len(served.items("duel"))) == (401, 2)
    log = served.log.read_text()
    assert ("Polling Telegram as @RefBot" in log, str(tmp_path / "duelbot.db") in log, TOKEN in log) == (
        True,
        True,
        False,
    )


def test_a_webhook_secret_means_webhooks_and_no_polling(tmp_path):
    with Served("telegram", folder=tmp_path) as served:
        assert "challenges" in served["telegram"].say("alice", "challenge @bobby")
    assert "Telegram is not polled" in served.log.read_text()
    assert [call for call in served["telegram"].stand_in.calls if "/get" in call.path] == []


def test_lambda_never_asks_for_the_username():
    deployed = OnLambda("telegram", TELEGRAM_BOT_USERNAME=" ")
    with pytest.raises(Exception, match="DUELBOT_TELEGRAM_BOT_USERNAME is not set"), deployed:
        pass
    assert deployed["telegram"].stand_in.calls == []
