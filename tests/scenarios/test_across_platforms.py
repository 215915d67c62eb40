"""One league on two platforms, through the real routes and each platform's stand-in."""

import pytest

from tests.engine.league.linking.clubs import code_in
from tests.support.deployment import OnOneMachine


def link_leagues(host, guest, **how):
    guest.say("maude", "help")
    assert "read-only" in guest.say("maude", f"mod link {code_in(host.say('maude', 'mod link'))}", **how)
    assert "into this league" in host.news()


@pytest.fixture
def slack_and_telegram():
    with OnOneMachine("slack", "telegram") as deployed:
        link_leagues(deployed["slack"], deployed["telegram"])
        deployed["telegram"].say("bobby", "help")
        yield deployed["slack"], deployed["telegram"]


@pytest.fixture
def unlinked():
    with OnOneMachine("slack", "telegram") as deployed:
        yield deployed["slack"], deployed["telegram"]


@pytest.mark.parametrize("game", ["dragons", "warlords"])
@pytest.mark.parametrize(("first", "second"), [("slack", "telegram"), ("discord", "discourse")])
def test_a_duel_is_played_between_two_platforms_and_each_player_stays_on_their_own(first, second, game):
    with OnOneMachine(first, second) as deployed:
        venues = {"alice": deployed[first], "bobby": deployed[second]}
        link_leagues(*venues.values())
        venues["bobby"].say("bobby", "help")
        venues["bobby"].say("bobby", "help", private=True)
        assert f"{second}:bobby" in venues["alice"].say("alice", "players")
        duel = venues["alice"].say("alice", f"challenge {second}:bobby {game}").duel
        assert venues["bobby"].news().pings == {"bobby"}
        venues["bobby"].say("bobby", "accept")
        while not deployed.duel(duel).ending:
            user, words, secret = venues["alice"].next_move(duel)
            before = deployed.duel(duel).steps
            venues[user].say(user, words, private=secret)
            assert deployed.duel(duel).steps > before
        for user, venue in venues.items():
            seen = venue.stand_in.seen
            assert any(deployed.duel(duel).seed in message.text for message in seen if message.to == "public")
            assert {name for message in seen if message.to == "public" for name in message.pings} - {"maude"} == {user}
            assert {message.to for message in seen if "eyes only" in message.text} == (
                {user} if game == "warlords" else set()
            )
            table = venue.say(user, "standings " + game)
            assert "alice" in table.text.lower()
            assert "bobby" in table.text.lower()


def test_a_duel_across_platforms_starts_by_tapping(slack_and_telegram):
    slack, telegram = slack_and_telegram
    (listed,) = slack.say("alice", "players")
    slack.press("alice", listed, next(label for label in listed.buttons if "bobby" in label.lower()))
    (challenge,) = telegram.news().public
    assert "The duel begins" in telegram.press("bobby", challenge, "Accept")
    assert "The duel begins" in slack.news()


def test_namesakes_have_buttons_that_tell_them_apart(slack_and_telegram):
    (listed,) = slack_and_telegram[0].say("alice", "players")
    assert {"Challenge slack:maude", "Challenge telegram:maude"} <= listed.buttons.keys()


def test_on_slack_a_plain_name_gets_a_hint_and_no_look_up(slack_and_telegram):
    slack, telegram = slack_and_telegram
    heard = slack.deliver(slack.stand_in.slash("alice", "challenge @bobby"))
    assert "reached me as plain text" in heard
    assert "/duel players" in heard
    assert not telegram.news()


def test_a_spelling_with_an_at_sign_is_not_taken_for_the_local_namesake(slack_and_telegram):
    slack, telegram = slack_and_telegram
    slack.say("bobby", "help")
    assert telegram.say("alice", "challenge slack:@bobby").pings == set()
    assert slack.news().pings == {"bobby"}


def test_a_player_with_both_accounts_is_notified_once_where_they_sit(slack_and_telegram):
    slack, telegram = slack_and_telegram
    code = code_in(slack.say("alice", "link"))
    assert "now plays as" in telegram.say("alice", f"link {code}", private=True)
    assert telegram.say("bobby", "challenge @alice").pings == set()
    assert slack.news().pings == {"alice"}
    duel = slack.say("alice", "accept").duel
    for _ in range(4):
        user, words, _ = slack.next_move(duel)
        telegram.say({"alice": "bobby", "bobby": "alice"}[user], words)
    assert slack.news().pings == {"alice"}
    assert {name for seen in telegram.stand_in.seen if seen.to == "public" for name in seen.pings} == {"bobby"}


def test_a_player_who_has_only_spoken_in_private_is_challenged_in_their_communitys_home(slack_and_telegram):
    slack, telegram = slack_and_telegram
    slack.say("carol", "help", private=True)
    telegram.say("bobby", "challenge slack:carol")
    assert slack.news().pings == {"carol"}


def test_a_telegram_mod_joins_from_their_private_chat_which_then_follows_the_new_league(unlinked):
    slack, telegram = unlinked
    telegram.say("bobby", "create dragons Soot")
    slack.say("alice", "help")
    link_leagues(slack, telegram, private=True)
    assert "slack:alice" in telegram.say("bobby", "players", private=True)
    old = next(seen.text for seen in telegram.stand_in.seen if "league=" in seen.text).split("league=")[1][:8]
    assert "Soot" in telegram.say("bobby", f"fighters league={old}", private=True)


def test_padding_after_link_on_a_forum_is_not_taken_for_a_code():
    with OnOneMachine("discourse") as deployed:
        assert "Your code" in deployed["discourse"].say("alice", "link please and thank you").to("alice")


def test_without_linking_a_private_chat_reaches_no_other_league(unlinked):
    slack, telegram = unlinked
    duel = slack.start()
    league = slack.deployed.duel(duel).league
    telegram.say("bobby", "help")
    assert "another league" in telegram.say("bobby", f"status {duel} league={league}", private=True)
    assert "no duel" in telegram.say("bobby", f"yield {duel}", private=True)
    assert "no player" in telegram.say("bobby", "challenge slack:alice")
    assert "another league" in telegram.say("bobby", f"link {code_in(slack.say('alice', 'link'))}", private=True)
    assert slack.deployed.duel(duel).phase == "running"
