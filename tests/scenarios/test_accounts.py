"""What platforms do with accounts: their own, renamed ones, and new ones."""

import pytest

from tests.support.deployment import OnOneMachine
from tests.support.discord import USERS as DISCORD_USERS
from tests.support.slack import USERS

BOT = "Bots do not duel"


def on_discord(**user):
    data = {
        "name": "duel",
        "options": [
            {"name": "challenge", "type": 1, "options": [{"name": "opponent", "type": 6, "value": user["id"]}]}
        ],
        "resolved": {"users": {user["id"]: {"username": "discord", **user}}},
    }
    return lambda discord: discord.interaction("alice", 2, data)


def picked_on_telegram(user_id):
    def challenge(telegram):
        message = telegram.message("alice", "/duel challenge Telegram")
        message["entities"].append({"type": "text_mention", "offset": 16, "length": 8, "user": {"id": user_id}})
        return telegram.deliver("alice", message=message)

    return challenge


def on_the_bridge(bridge):
    guest = {"text": "@guest", "user": {"id": "0", "name": "Guest", "is_bot": True}}
    return bridge.say("alice", "challenge @guest", mentions=[guest])


def typed(name):
    return lambda stand_in: stand_in.say("alice", f"challenge @{name}")


@pytest.mark.parametrize(
    ("platform", "challenge"),
    [
        ("slack", typed("slackbot")),
        ("slack", lambda slack: slack.slash("alice", "challenge <@USLACK|slack>")),
        ("discord", on_discord(id=str(int(DISCORD_USERS["maude"]) + 1), system=True)),
        ("discord", on_discord(id="456226577798135808")),
        *(("telegram", picked_on_telegram(user_id)) for user_id in (777000, 489000, 1271266957)),
        ("telegram", typed("GroupAnonymousBot")),
        ("discourse", typed("system")),
        ("discourse", typed("discobot")),
        ("bridge", on_the_bridge),
    ],
)
def test_a_platforms_own_account_cannot_be_challenged_even_while_look_ups_fail(platform, challenge):
    with OnOneMachine(platform) as deployed:
        venue = deployed[platform]
        venue.say("alice", "help")
        delivery, serve = challenge(venue.stand_in), venue.stand_in.serve
        venue.stand_in.serve = lambda call: (503, {}, b"") if "/u" in call.path else serve(call)
        assert (BOT in venue.deliver(delivery), deployed.items("duel")) == (True, [])


@pytest.mark.parametrize(
    ("platform", "command"),
    [
        ("slack", lambda slack: slack.mention("alice", "solo", user="USLACKBOT")),
        ("telegram", lambda telegram: telegram.write("alice", "/duel solo", **{"from": {"id": 777000}})),
        ("telegram", lambda telegram: telegram.write("alice", "/duel solo", **{"from": {"id": 489000}})),
        ("discourse", lambda forum: forum.say("system", "solo")),
    ],
)
def test_a_platforms_own_account_never_joins_a_league(platform, command):
    with OnOneMachine(platform) as deployed:
        deployed[platform].deliver(command(deployed[platform].stand_in))
        assert deployed.items("player") == []


@pytest.fixture
def slack():
    """alice and bobby are in the league."""
    with OnOneMachine("slack") as deployed:
        for name in ("alice", "bobby"):
            deployed["slack"].say(name, "help")
        yield deployed["slack"]


def rename(slack, user, name):
    slack.stand_in.members[USERS[user]]["profile"] = {"display_name": name}


def test_new_slack_names_are_used_by_the_end_of_the_next_duel_and_no_move_asks_for_them(slack):
    rename(slack, "alice", "Alicia")
    rename(slack, "bobby", "Roberto")
    duel = slack.start()
    slack.stand_in.calls.clear()
    result = slack.play_out(duel).text
    assert [name in result for name in ("Alicia", "Roberto")] == [True, True]
    assert "/api/users.info" not in [call.path for call in slack.stand_in.calls]
    assert "Roberto" in slack.say("carol", "stats @bobby")


def test_a_tournaments_duel_learns_a_new_name_without_any_command(slack):
    slack.say("maude", "tournament create")
    for name in ("alice", "bobby"):
        slack.say(name, "tournament join")
    rename(slack, "bobby", "Roberto")
    assert "begins" in slack.say("maude", "tournament start")
    assert "Roberto" in slack.say("carol", "stats @bobby")


def test_a_look_up_that_fails_holds_up_no_post_and_is_made_again(slack):
    rename(slack, "bobby", "Roberto")
    slack.stand_in.failing["users.info"] = "ratelimited"
    duel = slack.start()
    slack.stand_in.failing.clear()
    slack.move(duel)
    assert "Roberto" in slack.say("carol", "stats @bobby")


def test_a_redacted_name_is_not_learnt_again(slack):
    slack.say("maude", "mod redact @bobby")
    rename(slack, "bobby", "Roberto")
    slack.start()
    assert not [item for item in slack.deployed.items() if "Roberto" in item.body]


def test_a_new_forum_user_is_warned_once_in_a_pm_that_then_takes_their_private_commands():
    with OnOneMachine("discourse") as deployed:
        forum = deployed["discourse"]
        forum.stand_in.new_users.add("bobby")
        assert forum.say("alice", "challenge @bobby").to("alice") == ""
        assert "10 replies a day" in forum.say("bobby", "accept").to("bobby")
        answer = forum.say("bobby", "status", private=True).to("bobby")
        assert (bool(answer), "10 replies" in answer) == (True, False)
