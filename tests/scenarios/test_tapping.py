"""After the challenge, a whole duel needs no typing."""

import pytest

from engine.rules.registry import GAMES
from tests.support.deployment import OnOneMachine

NEVER_PRESSED = ("Yield", "Show my hand", "Undo", "Send", "Roll it out", "Allow death")


def card(venue):
    """The one public message that still has buttons."""
    (live,) = (seen for seen in venue.stand_in.seen if seen.to == "public" and seen.buttons)
    return live


def accepted(venue, game="dragons"):
    duel = venue.say("alice", f"challenge @bobby {game}").duel
    venue.press("bobby", card(venue), "Accept")
    return duel


def tap_a_move(venue, duel):
    user, words, secret = venue.next_move(duel)
    if not secret:
        labels = [label for label in card(venue).buttons if not label.startswith(NEVER_PRESSED)]
        return venue.press(user, card(venue), venue.deployed.random.choice(labels))
    for part in words.split()[1:]:
        assert not venue.press(user, card(venue), part.capitalize()).public
        venue.deployed.wait(3)
    return venue.press(user, card(venue), "Send")


@pytest.mark.parametrize("game", GAMES)
def test_a_duel_goes_from_accept_to_rematch_by_buttons(tappable, game):
    duel = accepted(tappable, f"{game} friendly")
    for step in range(6):
        is_first_pick = game == "warlords" and step % 2 == 0
        assert bool(tap_a_move(tappable, duel).public) != is_first_pick
        if tappable.deployed.duel(duel).ending:
            break
    while not tappable.deployed.duel(duel).ending:
        tappable.move(duel)
    assert "bobby challenges alice" in tappable.press("bobby", card(tappable), "Rematch")


def test_a_double_click_makes_one_move(tappable):
    duel = accepted(tappable)
    user = tappable.next_move(duel)[0]
    first, second = (tappable.stand_in.press(user, card(tappable), "Rest") for _ in range(2))
    tappable.deliver(first)

    news = tappable.deliver(second)

    assert "earlier turn" in news.to(user)
    assert not news.public
    assert tappable.deployed.duel(duel).steps == 1


def test_an_old_button_does_nothing_when_its_player_is_on_turn_again(tappable):
    duel = accepted(tappable)
    user = tappable.next_move(duel)[0]
    old = tappable.stand_in.press(user, card(tappable), "Rest")
    for _ in range(2):
        tappable.move(duel, prefer=["rest"])

    assert "earlier turn" in tappable.deliver(old).to(user)
    assert tappable.deployed.duel(duel).steps == 2


def test_a_spectators_press_changes_nothing(tappable):
    duel = accepted(tappable)
    news = tappable.press("carol", card(tappable), "Rest")
    assert "only they can do that" in news.to("carol")
    assert not news.public
    assert tappable.deployed.duel(duel).steps == 0


def test_the_yield_button_asks_first(tappable):
    duel = accepted(tappable)
    (question,) = (seen for seen in tappable.press("alice", card(tappable), "Yield") if seen.buttons)
    assert tappable.deployed.duel(duel).ending is None
    if question.to == "public":
        assert "other player's" in tappable.press("bobby", question, "Yes, yield")

    assert "Dice seed:" in tappable.press("alice", question, "Yes, yield")
    assert tappable.deployed.duel(duel).ending.winner == 1


def test_a_pick_can_be_changed_until_it_is_sent(tappable):
    duel = accepted(tappable, "warlords")
    hand = tappable.press("alice", card(tappable), "Show my hand").to("alice")
    first = hand.partition("Hand:")[2].split()[0]

    assert f"So far: {first.lower()}" in tappable.press("alice", card(tappable), first).to("alice")
    assert "not complete" in tappable.press("alice", card(tappable), "Send").to("alice")
    assert "So far" not in tappable.press("alice", card(tappable), "Undo")
    assert tappable.deployed.duel(duel).steps == 0


def test_a_duel_on_slack_stays_in_the_thread_of_its_challenge():
    with OnOneMachine("slack") as deployed:
        slack = deployed["slack"]
        slack.move(slack.start())
        challenge, *rest = (posted for posted in slack.stand_in.posted if posted.seen.to == "public")
        assert [posted.seen.thread for posted in rest] == [challenge.ts] * 2


def test_a_command_in_a_duels_thread_means_that_duel():
    with OnOneMachine("slack") as deployed:
        slack = deployed["slack"]
        first, second = (slack.start(game) for game in ("dragons", "wolves"))
        thread = next(posted.seen.thread for posted in slack.stand_in.posted if posted.seen.thread)
        assert "Which duel do you mean?" in slack.say("alice", "yield")
        slack.deliver(slack.stand_in.mention("alice", "yield", thread_ts=thread))
        assert [bool(deployed.duel(duel).ending) for duel in (first, second)] == [True, False]


def test_a_duel_on_discord_has_a_thread_of_its_own_and_so_has_its_rematch():
    with OnOneMachine("discord") as deployed:
        server = deployed["discord"]
        first = accepted(server)
        server.say("alice", "yield")
        rematch = server.press("bobby", card(server), "Rematch")
        server.press("alice", *rematch.public, "Accept")
        names = [server.stand_in.threads.get(seen.thread, "") for seen in server.stand_in.seen if seen.to == "public"]
        assert [name.partition(" ")[0] for name in names] == ["", first, first, "", rematch.duel]


def test_a_telegram_player_with_no_private_chat_is_told_how_to_get_a_long_answer():
    with OnOneMachine("telegram") as deployed:
        group = deployed["telegram"]
        group.stand_in.started.clear()
        (lesson,) = group.say("alice", "rules warlords").public
        topic = next(iter(lesson.buttons))
        assert "private chat with @RefBot. If you have none yet, open it and tap Start" in group.press(
            "alice", lesson, topic
        )
        group.say("alice", "/start", private=True)
        assert len(group.press("alice", lesson, topic).to("alice")) > 300
