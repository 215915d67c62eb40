"""A flooded chat, webhooks that fail while the sweep runs, and a clock that jumps."""

import pytest

from engine.text.words import DAY, HOUR, MINUTE
from handlers import timeout, wiring
from tests.support.deployment import News, OnOneMachine
from tests.support.telegram import error


def limit_to_twenty_a_minute(deployed):
    """In the group. Returns the list of the calls that it refuses."""
    telegram, sent_at, refused = deployed["telegram"].stand_in, [], []
    serve = telegram.serve

    def limited(call):
        if call.path.endswith("/sendMessage") and int(call.json()["chat_id"]) < 0:
            if len(sent_at) >= 20 and (wait := sent_at[-20] + MINUTE - deployed.now) > 0:
                refused.append(call)
                return error(429, "Too Many Requests", retry_after=wait)
            sent_at.append(deployed.now)
        return serve(call)

    telegram.serve = limited
    return refused


def test_ten_members_are_answered_within_a_minute_of_anothers_flood():
    with OnOneMachine("telegram") as deployed:
        telegram, refused = deployed["telegram"], limit_to_twenty_a_minute(deployed)
        for number in range(300):
            telegram.say("carol", "help")
            deployed.now += number % 30 == 0
        for number in range(10):
            sender = {"id": 900 + number, "is_bot": False, "first_name": f"Member {number}"}
            telegram.deliver(telegram.stand_in.write("alice", "/duel status", **{"from": sender}))
        assert len(deployed.timers._alarms) == 1

        assert telegram.wait(MINUTE - 1).text.count("no open duel") == 10
        telegram.wait(HOUR)
        assert len(refused) <= 3
        assert not deployed.items("letter")


@pytest.mark.parametrize("commands", [("solo", "yield"), ("solo", "rest", "rest", "rest", "rest", "rest", "rest")])
def test_a_flood_of_duels_holds_up_another_duels_notice_and_an_answer_for_a_minute_at_most(commands):
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        duel = telegram.start("friendly")
        limit_to_twenty_a_minute(deployed)
        for text in commands * 50:
            telegram.say("carol", text)
        telegram.move(duel)
        telegram.say("maude", "status")

        assert telegram.next_move(duel)[0] in telegram.wait(MINUTE + 1).pings
        assert "no open duel" in News(telegram.stand_in.seen)


@pytest.fixture
def slack(monkeypatch):
    """Its `/health` is an address of the stand-in's, which answers with `slack.health`."""
    with OnOneMachine("slack") as deployed:
        venue, serve = deployed["slack"], deployed["slack"].stand_in.serve
        venue.health = 200
        venue.stand_in.serve = lambda call: (venue.health, {}, b"") if call.path == "/health" else serve(call)
        service = wiring.Service(deployed.referee, deployed.service.platforms, f"{venue.stand_in.url}/health")
        monkeypatch.setattr(wiring, "on_lambda", lambda **_: service)
        yield venue


def sweep_for(venue, seconds):
    news = News()
    for _ in range(seconds // timeout.SWEEP_EVERY):
        timeout.handler({"sweep": True}, None)
        venue.deployed.settle()
        news += venue.wait(timeout.SWEEP_EVERY)
    return news


def sweep_by_a_clock_that_is_out_by(venue, seconds):
    venue.deployed.now += seconds
    sweep_for(venue, timeout.SWEEP_EVERY)
    venue.deployed.now -= seconds


def test_nobody_is_forfeited_while_webhooks_fail_and_the_sweep_still_runs(slack):
    slack.start("clock=30m")
    slack.health = 500
    assert "ran out of time" not in sweep_for(slack, 2 * HOUR)
    slack.health = 200
    assert "ran out of time" not in sweep_for(slack, 30 * MINUTE)
    assert "ran out of time" in sweep_for(slack, HOUR)


@pytest.mark.parametrize("wrong_by", [40 * DAY, 3 * HOUR, -40 * DAY])
def test_after_one_sweep_by_a_wrong_clock_a_player_gets_a_whole_clock_and_then_it_runs_out(slack, wrong_by):
    slack.start("clock=1h")
    sweep_for(slack, 10 * MINUTE)
    sweep_by_a_clock_that_is_out_by(slack, wrong_by)
    assert "ran out of time" not in sweep_for(slack, 55 * MINUTE)
    assert "ran out of time" in sweep_for(slack, 15 * MINUTE)


def test_a_turn_that_opened_by_a_wrong_clock_can_be_played_and_its_notice_goes_out():
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        duel = telegram.start()
        deployed.now += 40 * DAY
        deployed.referee.beat(10)
        telegram.stand_in.faults.append(error(429, "Too Many Requests", retry_after=30))
        assert not telegram.move(duel, prefer=["rest"])
        deployed.now -= 40 * DAY

        deployed.referee.beat(10, restarted=True)
        deployed.settle()
        assert "My own clock was wrong" in telegram.news()
        telegram.move(duel, prefer=["rest"])
        assert deployed.duel(duel).steps == 2


def test_a_challenge_that_was_made_by_a_wrong_clock_lapses_in_the_usual_time(slack):
    slack.deployed.now += 40 * DAY
    slack.deployed.referee.beat(10)
    slack.say("alice", "challenge @bobby clock=1h")
    slack.deployed.now -= 40 * DAY
    slack.deployed.referee.beat(10)
    slack.deployed.settle()
    assert "lapsed" in slack.wait(DAY)
