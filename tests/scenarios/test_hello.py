"""On joining a community the bot says hello once."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine.commands.hello import MIGRATION_TAKES
from tests.handlers.cli.test_polling import Polling
from tests.support.deployment import OnLambda, OnOneMachine
from tests.support.slack import USERS
from tests.support.telegram import account

WAYS_IN = [("slack", "invite"), ("telegram", "add"), ("telegram", "change_bot")]
every_way_in = pytest.mark.parametrize(("platform", "way"), WAYS_IN)


def after(venue, *deliveries):
    """What people have seen once the deliveries are in, and a hello that waits has had its time."""
    return [seen for news in (*map(venue.deliver, deliveries), venue.wait(2 * MIGRATION_TAKES)) for seen in news]


@every_way_in
def test_it_is_said_once_under_redelivery_and_re_adding(platform, way):
    with OnOneMachine(platform) as deployed:
        venue, join = deployed[platform], getattr(deployed[platform].stand_in, way)
        first = join()
        (hello,) = after(venue, first, first)
        assert (hello.to, hello.pings, "Hello" in hello.text) == ("public", set(), True)
        assert after(venue, first, join()) == []


@pytest.mark.parametrize(("platform", "ways"), [("slack", ["invite"]), ("telegram", ["change_bot", "add"])])
def test_it_is_said_once_when_the_news_races(platform, ways):
    """Each delivery has read the store before any commits."""
    with OnOneMachine(platform) as deployed:
        venue, commit = deployed[platform], deployed.store.commit
        rivals = [getattr(venue.stand_in, way)() for way in ways * 2]

        def overtaken(writes):
            if rivals:
                with ThreadPoolExecutor() as another_thread:
                    assert another_thread.submit(deployed.post, rivals.pop()).result()[0] == 200
            commit(writes)

        deployed.store.commit = overtaken
        assert (len(after(venue, rivals.pop())), rivals, len(deployed.items("league"))) == (1, [], 1)


@every_way_in
def test_a_community_that_has_a_league_is_not_greeted(platform, way):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        venue.say("alice", "help")
        assert after(venue, getattr(venue.stand_in, way)()) == []


@every_way_in
def test_a_community_that_is_not_served_is_neither_greeted_nor_stored(platform, way):
    with OnOneMachine(platform, COMMUNITIES=f"{platform}:1") as deployed:
        venue = deployed[platform]
        assert (after(venue, getattr(venue.stand_in, way)()), deployed.items()) == ([], [])


@pytest.mark.parametrize(("platform", "way"), WAYS_IN[:2])
def test_each_command_that_it_names_works_for_a_mod(platform, way):
    with OnOneMachine(platform) as deployed:
        venue, outcomes, handle = deployed[platform], [], deployed.referee.handle
        (hello,) = after(venue, getattr(venue.stand_in, way)())
        deployed.referee.handle = lambda request: outcomes.append(handle(request)) or outcomes[-1]
        for command in re.findall(r"/duel ((?:mod )?\w+(?: @player(?: mod)?)?)", hello.text.replace("\u2060", "")):
            assert venue.say("maude", command.replace("@player", "@bobby"))
            venue.say("bobby", "duels")  # Telegram can name only those who have spoken
        assert [outcome.refused for outcome in outcomes[::2]] == [False] * 6


def test_someone_elses_joining_is_no_news():
    with OnOneMachine("slack", "telegram") as deployed:
        slack, telegram = deployed["slack"], deployed["telegram"]
        assert after(slack, slack.stand_in.invite(USERS["carol"])) == []
        assert after(telegram, telegram.stand_in.add(account("carol"))) == []


def test_telegram_is_greeted_only_in_a_group_where_the_bot_can_speak():
    with OnOneMachine("telegram") as deployed:
        venue, telegram = deployed["telegram"], deployed["telegram"].stand_in
        group = telegram.group
        unheard = [telegram.change_bot("kicked"), telegram.change_bot("restricted", can_send_messages=False)]
        for kind in ("private", "channel"):
            telegram.group = group | {"type": kind}
            unheard.append(telegram.change_bot())
        telegram.group = group
        assert (after(venue, *unheard), deployed.items()) == ([], [])
        assert len(after(venue, telegram.change_bot("administrator"))) == 1


@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_group_that_becomes_a_supergroup_is_not_greeted_again(position):
    with OnOneMachine("telegram") as deployed:
        venue, telegram = deployed["telegram"], deployed["telegram"].stand_in
        telegram.group = telegram.group | {"type": "group"}
        assert len(venue.deliver(telegram.change_bot())) == 1
        notices = list(telegram.upgrade())
        notices.insert(position, telegram.change_bot())
        assert (after(venue, *notices), len(deployed.items("league")), deployed.items("greeting")) == ([], 1, [])


def test_a_hello_follows_a_group_that_is_upgraded_as_the_bot_is_added():
    with OnOneMachine("telegram") as deployed:
        venue, telegram = deployed["telegram"], deployed["telegram"].stand_in
        telegram.group = telegram.group | {"type": "group"}
        added, notices = telegram.change_bot(), telegram.upgrade()
        assert len(after(venue, added, telegram.change_bot("administrator"), *notices)) == 1
        assert len(deployed.items("league")) == 1


@pytest.mark.parametrize("way", ["add", "change_bot"])
def test_a_bot_that_polls_says_it_too(way):
    with OnOneMachine("telegram", TELEGRAM_WEBHOOK_SECRET="") as deployed:
        polling = Polling(deployed)
        polling.telegram.queue(getattr(polling.telegram, way)())
        assert len([*polling.poll(), *after(polling.venue)]) == 1


def test_a_hello_that_waits_is_said_on_lambda():
    with OnLambda("telegram") as deployed:
        venue = deployed["telegram"]
        assert len([*venue.deliver(venue.stand_in.change_bot()), *venue.wait("2m")]) == 1
