"""Every duel ends without anyone watching, and nobody is forfeited for a fault of ours."""

import pytest

from engine.text.words import DAY, HOUR
from handlers import timeout
from tests.support.deployment import OnLambda, OnOneMachine
from tests.support.telegram import error


@pytest.fixture
def slack():
    with OnOneMachine("slack") as deployed:
        yield deployed["slack"]


def sweep_for(venue, seconds):
    for _ in range(seconds // 300):
        venue.deployed.referee.beat(300)
        venue.deployed.referee.sweep()
        venue.deployed.settle()
        venue.deployed.now += 300
    return venue.news()


def test_an_early_stale_or_repeated_alarm_forfeits_nobody(slack):
    duel = slack.start()
    key = slack.deployed.duel(duel).key
    slack.deployed.ring(key)
    slack.wait(3 * DAY - 1)
    slack.deployed.ring(key)
    slack.move(duel, prefer=["rest"])
    slack.wait(HOUR)
    slack.deployed.ring(key)
    slack.deployed.ring(key)
    slack.deployed.settle()

    assert slack.news() == []
    assert slack.deployed.duel(duel).ending is None


def test_a_move_after_the_deadline_counts_until_the_forfeit_has_happened(slack):
    duel = slack.start()
    slack.deployed.now += 3 * DAY + 30
    assert "to move" in slack.move(duel, prefer=["rest"])
    assert "ran out of time" not in slack.wait(HOUR)


def test_the_sweep_finds_a_lost_alarm_and_a_lost_stream_record():
    with OnLambda("slack") as deployed:
        slack = deployed["slack"]
        deployed.post(slack.stand_in.say("alice", "challenge @bobby clock=1h"))
        while deployed.aws.stream_event():
            pass
        deployed.now += timeout.SWEEP_EVERY
        timeout.handler({"sweep": True}, None)
        assert "challenges" in slack.news()

        deployed.now += DAY
        timeout.handler({"sweep": True}, None)
        deployed.settle()
        assert "lapsed" in slack.news()


def test_after_a_gap_in_the_heartbeat_an_overdue_duel_gets_a_fresh_clock(slack):
    duel = slack.start("clock=1h")
    slack.deployed.referee.beat(300)
    slack.deployed.now += 2 * HOUR

    assert "clock starts again" in sweep_for(slack, HOUR)
    assert slack.deployed.duel(duel).ending is None
    assert "ran out of time" in sweep_for(slack, 300)


@pytest.mark.parametrize("gap", [600, 2 * HOUR])
def test_an_outage_that_ends_long_before_the_deadline_is_added_to_the_clock(slack, gap):
    duel = slack.start("clock=6h")
    slack.deployed.referee.beat(300)
    slack.deployed.now += gap

    assert "The referee was away for a while, so that time is added" in sweep_for(slack, 6 * HOUR)
    assert slack.deployed.duel(duel).ending is None
    assert "ran out of time" in sweep_for(slack, 300)


def test_even_a_few_seconds_of_delay_are_added_to_the_clock_without_a_word(slack):
    duel = slack.start("clock=10s")
    slack.stand_in.faults.append((429, {"Retry-After": 8}, b""))
    slack.move(duel, prefer=["rest"])

    assert "to move" in slack.wait(9)
    assert slack.wait(9) == []
    assert "ran out of time" in slack.wait(1)


def test_a_pause_does_not_use_up_the_time_that_a_late_notice_is_owed(slack):
    duel = slack.start("clock=2h")
    slack.stand_in.faults.append((429, {"Retry-After": HOUR - 1}, b""))
    slack.move(duel, prefer=["rest"])
    slack.wait(HOUR)
    slack.say("maude", f"mod pause {duel}")
    slack.say("maude", f"mod resume {duel}")

    assert "ran out of time" not in slack.wait(2 * HOUR - 1)
    assert "ran out of time" in slack.wait(1)


def test_time_that_a_notice_spent_undelivered_is_added_to_the_clock(slack):
    duel = slack.start("clock=2h")
    slack.stand_in.faults.append((429, {"Retry-After": HOUR - 1}, b""))
    assert not slack.move(duel, prefer=["rest"]).public

    assert "to move" in slack.wait(HOUR)
    assert "that time is added" in slack.wait(2 * HOUR - 1)
    assert slack.deployed.duel(duel).ending is None
    assert "ran out of time" in slack.wait(1)


def test_nobody_is_forfeited_while_the_platform_is_down(slack):
    duel = slack.start("clock=1h")
    slack.stand_in.failing["chat.postMessage"] = "service_unavailable"
    slack.move(duel, prefer=["rest"])
    slack.wait(2 * DAY)
    assert slack.deployed.duel(duel).ending is None

    slack.stand_in.failing.clear()
    assert "to move" in slack.wait(HOUR + 1)
    assert "ran out of time" in slack.wait(3 * HOUR)


def test_when_the_channel_is_gone_the_players_are_told_privately_and_the_clock_runs():
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        duel = telegram.start()
        telegram.stand_in.faults.append(error(403, "Forbidden: bot was kicked from the supergroup chat"))

        news = telegram.move(duel, prefer=["rest"])

        assert {seen.to for seen in news} == {"alice", "bobby"}
        assert "invite me there" in news.to("alice")
        assert "ran out of time" in telegram.wait(3 * DAY)


def test_a_duel_that_can_be_announced_nowhere_gets_more_time_and_is_then_void(slack):
    duel = slack.start()
    slack.stand_in.failing["chat.postMessage"] = "channel_not_found"
    slack.move(duel, prefer=["rest"])

    slack.wait(9 * DAY - 1)
    assert slack.deployed.duel(duel).ending is None
    slack.wait(1)
    assert slack.deployed.duel(duel).ending.reason == "void"
    assert not slack.deployed.items("standing")


def test_a_move_whose_webhook_discourse_lost_is_fetched_before_the_forfeit():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        duel = forum.start()
        forum.wait(HOUR)
        forum.stand_in.say(forum.next_move(duel)[0], "rest")

        assert "ran out of time" not in forum.wait(3 * DAY)
        assert deployed.duel(duel).steps == 1


def test_a_ready_whose_webhook_discourse_lost_is_fetched_before_a_tournament_forfeit():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        forum.say("maude", "tournament create dragons knockout clock=5m")
        for name in ("alice", "bobby"):
            forum.say(name, "tournament join")
        forum.say("maude", "tournament start")
        forum.stand_in.say("bobby", "ready")

        assert "bobby wins tournament" in forum.wait(DAY)


def test_a_telegram_group_that_becomes_a_supergroup_keeps_its_league_and_duels():
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        duel = telegram.start()
        for delivery in telegram.stand_in.upgrade():
            telegram.deliver(delivery)

        assert "to move" in telegram.move(duel, prefer=["rest"]).to("public")
        assert len(deployed.items("league")) == 1


@pytest.mark.parametrize(("delay", "costs"), [(0, True), (23 * HOUR, False), (DAY, False)])
def test_a_battle_challenge_that_was_not_delivered_in_time_lapses_at_no_cost(slack, delay, costs):
    slack.say("maude", "mod battle open Red Cliffs side=Wei side=Wu")
    for name, side in (("alice", "Wu"), ("bobby", "Wei")):
        slack.say(name, f"create warlords {name} war=80")
        assert side in slack.say("maude", f"mod battle enlist @{name} side={side} troops=1000")
    if delay:
        slack.stand_in.faults.append((429, {"Retry-After": delay}, b""))
    slack.say("alice", "challenge @bobby warlords battle")
    assert ("costs bobby 50 troops" in slack.wait(2 * DAY)) == costs
    assert "no open duel" in slack.say("bobby", "status")


def test_a_mute_in_a_supergroup_holds_the_clock_of_a_duel_that_began_before_it_was_one():
    with OnOneMachine("telegram") as deployed:
        telegram = deployed["telegram"]
        telegram.say("maude", "mod set mutes=platform")
        awaited, _, _ = telegram.next_move(telegram.start())
        for delivery in telegram.stand_in.upgrade():
            telegram.deliver(delivery)
        assert "cannot post here until" in telegram.say("maude", f"mod mute @{awaited} 7d")
        assert "ran out of time" not in telegram.wait(9 * DAY)
