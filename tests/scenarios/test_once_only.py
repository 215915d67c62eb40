"""A command takes effect once, and a duel has one result, however they are delivered or raced."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.text.words import DAY
from tests.support.deployment import OnLambda, OnOneMachine
from tests.support.duels import game_and_state

BOTH_STORES = pytest.mark.parametrize("deployment", [OnLambda, OnOneMachine])


def at_once(*actions):
    gate = threading.Barrier(len(actions))

    def act(action):
        gate.wait()
        return action()

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(act, actions))


@BOTH_STORES
@pytest.mark.parametrize("platform", ["slack", "telegram"])
def test_one_webhook_delivered_16_times_at_once_makes_one_move_and_one_message(deployment, platform):
    with deployment(platform) as deployed:
        venue = deployed[platform]
        duel = venue.start()
        delivery = venue.stand_in.say(venue.next_move(duel)[0], "rest")

        answers = at_once(*[lambda: deployed.post(delivery)] * 16)
        deployed.settle()

        assert {status for status, _ in answers} == {200}
        assert deployed.duel(duel).steps == 1
        assert len(venue.news()) == 1


@BOTH_STORES
@pytest.mark.parametrize("seed", range(3))
def test_a_move_racing_its_own_timeout_gives_one_result(deployment, seed):
    with deployment("telegram", seed=seed) as deployed:
        venue = deployed["telegram"]
        duel = venue.start()
        user, key = venue.next_move(duel)[0], deployed.duel(duel).key
        venue.wait(3 * DAY - 1)
        deployed.now += 1
        delivery = venue.stand_in.say(user, "rest")

        at_once(lambda: deployed.post(delivery), lambda: deployed.ring(key), lambda: deployed.ring(key))
        deployed.settle()

        news = venue.news()
        assert deployed.duel(duel).steps == 1
        assert news.text.count("ran out of time") + news.text.count("to move as") == 1
        assert len(deployed.items("standing")) == (2 if "ran out of time" in news else 0)


@BOTH_STORES
def test_two_picks_in_the_same_instant_both_count(deployment):
    with deployment("telegram") as deployed:
        venue = deployed["telegram"]
        duel = venue.start("warlords")
        game, state = game_and_state(deployed.duel(duel))
        picks = [
            venue.stand_in.say(user, game.spell(seat, game.legal_moves(state, seat)[0]), private=True)
            for seat, user in enumerate(["alice", "bobby"])
        ]

        at_once(*(lambda pick=pick: deployed.post(pick) for pick in picks))
        deployed.settle()

        assert deployed.duel(duel).steps == 2
        assert venue.news().text.count("Exchange 1") == 1


@pytest.mark.parametrize("platform", ["telegram", "discourse"])
def test_a_refused_move_stays_refused_when_it_is_redelivered_on_the_players_turn(platform):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        duel = venue.start()
        waiting = {"alice": "bobby", "bobby": "alice"}[venue.next_move(duel)[0]]
        early = venue.stand_in.say(waiting, "rest")
        assert "move, not" in venue.deliver(early)
        venue.move(duel, prefer=["rest"])

        assert venue.deliver(early) == []
        assert deployed.duel(duel).steps == 1


@pytest.mark.parametrize("platform", ["telegram", "discourse"])
def test_a_move_that_was_sent_before_its_turn_and_arrives_late_is_refused(platform):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        duel = venue.start()
        early = venue.stand_in.say({"alice": "bobby", "bobby": "alice"}[venue.next_move(duel)[0]], "rest")
        venue.wait(1)
        venue.move(duel, prefer=["rest"])

        assert "before this turn began" in venue.deliver(early)
        assert deployed.duel(duel).steps == 1


def test_a_post_older_than_its_receipt_is_ignored():
    with OnOneMachine("discourse") as deployed:
        venue = deployed["discourse"]
        old = venue.stand_in.say("alice", "challenge @bobby")
        venue.wait(30 * DAY + 1)

        assert venue.deliver(old) == []
        assert not deployed.items()


@pytest.mark.parametrize("platform", ["telegram", "discourse"])
def test_an_acceptance_that_arrives_late_accepts_no_later_challenge(platform):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        venue.say("alice", "challenge @bobby")
        late = venue.stand_in.say("bobby", "accept")
        venue.wait(60)
        venue.say("alice", "cancel")
        duel = venue.say("alice", "challenge @bobby dragons death").duel
        assert f"before duel {duel}" in venue.deliver(late)
        assert "begins" in venue.say("bobby", "accept")


def test_a_yield_that_arrives_late_gives_up_no_duel_that_has_begun_since():
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        group.start()
        group.say("carol", "challenge @bobby angels")
        late = group.stand_in.say("bobby", "yield")
        group.wait(60)
        group.say("alice", "yield")
        group.say("bobby", "accept")
        assert "does not count" in group.deliver(late)
