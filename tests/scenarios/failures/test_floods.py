"""One member who sends too much, or who is banned, muted or blocked and wants to be heard all the same."""

import pytest

from engine.commands.core import budgets
from engine.league.duels.play import LONGEST_DUEL
from tests.support.club import Club

INSULT = "Snotface"


@pytest.fixture
def flood(venue, monkeypatch):
    """Sends a command until it is refused, and returns the refusal. A small budget keeps that short."""
    monkeypatch.setattr(budgets, "ALLOWANCE", 40)

    def flooding(user, text="help"):
        sent = (venue.say(user, text) for _ in range(budgets.ALLOWANCE))
        return next(news for news in sent if "too many commands" in news)

    return flooding


@pytest.mark.parametrize("text", ["help", "nonsense", "create wolves Rex hp=9999"])
def test_a_flood_gets_one_private_refusal_and_then_causes_nothing(venue, flood, text):
    venue.say("carol", "status", private=True)
    assert [seen.to for seen in flood("carol", text)] == ["carol"]
    calls, alarms = len(venue.stand_in.calls), list(venue.deployed.timers._alarms)

    for more in (text, "challenge @bobby", "mod queue", "solo", "report help me", "yield"):
        answers = venue.say("carol", more)
        assert not answers or venue.stand_in.platform == "discord"  # it shows an error unless it gets an answer
        assert not answers.public
    assert (venue.stand_in.calls[calls:], venue.deployed.timers._alarms) == ([], alarms)
    assert "challenges" in venue.say("alice", "challenge @bobby")


def test_a_member_is_answered_again_after_a_rest(venue, flood):
    venue.say("carol", "status", private=True)
    flood("carol")
    venue.wait(budgets.REST)
    assert "challenges" in venue.say("carol", "challenge @bobby")


@pytest.mark.parametrize("game", ["dragons", "warlords"])
def test_an_awaited_answer_or_move_always_goes_through(venue, flood, game):
    for user in ("alice", "bobby"):
        venue.say(user, "status", private=True)
    duel = venue.say("alice", f"challenge @bobby {game} friendly").duel
    flood("bobby")
    assert "begins" in venue.say("bobby", "accept")
    for steps in (1, 2):
        flood(venue.next_move(duel)[0])
        venue.move(duel)
        assert venue.deployed.duel(duel).steps == steps


def test_a_warlords_duel_by_buttons_with_no_pause_is_within_the_budget():
    club = Club()
    for _ in range(3):
        duel = club.start("alice", "bob", "warlords friendly")
        while not club.duel(duel).ending:
            name = club.awaited(duel)[0]
            heard = club.say(name, f"hand {duel}", private=True)
            while name in club.awaited(duel) and heard.buttons and not club.duel(duel).ending:
                heard = club.press(name, heard, next(iter(heard.buttons)))
                assert "too many" not in heard


def test_a_mod_clears_a_queue_of_two_hundred_with_no_pause():
    club = Club()
    asked = [club.say(f"p{number}", "create zoids Giant hp=9999 speed=1 weapon=a:1:1") for number in range(200)]
    for request in asked:
        assert "approved" in club.say("maude", request.buttons["Approve (mods)"], pressed=True).public


@pytest.fixture(params=["ban @bobby", "mute @bobby 1d"])
def restrained(request, venue):
    venue.say("bobby", "status", private=True)
    venue.duel = venue.start("friendly")
    venue.say("maude", f"mod {request.param}")
    return venue


@pytest.mark.parametrize("private", [False, True])
def test_no_words_of_a_banned_or_muted_player_are_published(restrained, private):
    for text in (
        f'create zoids "{INSULT}" hp=9999 speed=1 weapon={INSULT}:1:1',
        f'retire "{INSULT}"',
        f'retire "{INSULT}" confirm=yes',
        f"create wolves {INSULT}",
        f"create wolves {INSULT}",
        f'create angels Star cry="{INSULT}"',
        *("sheet", "fighters", "sheet wolves", f"use {INSULT}", "solo wolves", "status", "stats"),
        *(f"rename {INSULT}", f'describe "{INSULT}"', f'angels cry "{INSULT}"', f"zoids found {INSULT}"),
        *(f'say "{INSULT}"', f"challenge @carol {INSULT}", f'challenge @carol "{INSULT}"', INSULT, f"help {INSULT}"),
        f'yield "{INSULT}"',
    ):
        news = restrained.say("bobby", text, private=private)
        assert not [seen.text for seen in news.public if INSULT.lower() in seen.text.lower()], text


def test_a_muted_players_move_counts_without_its_role_play_and_their_new_fighter_is_shown_afterwards():
    club = Club()
    duel = club.start("alice", "bob", "wolves friendly")
    name = club.awaited(duel)[0]
    club.say("maude", f"mod mute @{name} 1h")
    assert "left out" in club.say(name, f'attack "{INSULT}"').to(name)
    assert club.duel(duel).steps == 1
    assert "Heir" in club.say(name, "create dragons Heir").to(name)
    club.wait("2h")
    assert "Heir" in club.say(name, "solo dragons").public


def test_a_blocked_player_pings_their_blocker_only_with_a_real_turn():
    club = Club()
    duel = club.start("alice", "bob", "wolves friendly")
    club.say("alice", "block @bob", private=True)
    if club.awaited(duel) == ["alice"]:
        club.move(duel)
    for text in ("auto", "auto off", "auto", "auto off", 'say "boo"', "status"):
        assert "alice" not in club.say("bob", text).pings, text
    assert "alice" in club.move(duel).pings


def test_a_practice_duel_that_nobody_can_win_comes_to_an_end():
    club = Club()
    club.say("alice", "create zoids Slug hp=1000000000 speed=1 weapon=a:0:0")
    duel = club.say("alice", "solo zoids").duel
    while not club.duel(duel).ending:
        club.sandbox.now += 10
        club.move(duel)
    assert club.duel(duel).steps == LONGEST_DUEL
    assert club.say("carol", f"log {duel}").files


def test_two_who_never_harm_each_other_reach_their_files_draw_before_the_duel_is_too_long():
    club = Club()
    club.install("calm", 'format = 1\ntitle = "Calm"\nbars.hp = 9\nmoves.rest.do = ""\nend.out.lose = "me.hp <= 0"')
    duel = club.start("alice", "bob", "calm")
    while not club.duel(duel).ending:
        last = [club.say(name, "auto") for name in ("alice", "bob")][-1]
    assert "draw" in last.public
