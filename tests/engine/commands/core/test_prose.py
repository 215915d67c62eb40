"""Prose is kept as typed, and never obeyed."""

import json
import re

import msgspec
import pytest
from msgspec.structs import replace

from engine.rules.registry import GAMES
from engine.text.plain import plain_text
from tests.engine.league.linking.clubs import NORTH, Clubs
from tests.support.club import Club
from tests.support.duels import live, logged_steps

DIALOGUE = 'Bracken snarls. "You will regret this," she hisses, and lunges.'
CURLY = "Bracken snarls. “You will regret this,” she hisses, and lunges."
PARAGRAPHS = "It's  dusk.\n\n  She waits; he doesn't. yield clock=1h d2zz\n> league=abcdefgh"


class Forum(Club):
    """A club on a platform that makes people pad their posts."""

    preamble = ""

    def __init__(self):
        super().__init__()
        request = self.sandbox.room.request
        self.sandbox.room.request = lambda *args, **how: replace(
            request(*args, **how), wordy=True, preamble=self.preamble
        )


class LinkedForum(Forum, Clubs):
    pass


@pytest.fixture
def forum():
    return Forum()


@pytest.fixture(params=[Club, Forum])
def anywhere(request):
    return request.param()


def last_step(club, duel):
    return logged_steps(club.store, club.duel(duel))[-1]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (f' "{DIALOGUE}"', DIALOGUE),
        (f" “{CURLY}”", CURLY),
        (f' "{CURLY}"', CURLY),
        (' "Yield!" she hisses.', '"Yield!" she hisses.'),
        (' "Die," she says', '"Die," she says'),
        (' "Her 5" claws flash"', 'Her 5" claws flash'),
        (" *lunges*", "*lunges*"),
        (" **lunges**", "**lunges**"),
        (" *lunges* and will not yield, x=1", "*lunges* and will not yield, x=1"),
        (f"\n{PARAGRAPHS}", PARAGRAPHS),
        (f' "{PARAGRAPHS}"', PARAGRAPHS),
        (' "Now."\nShe leaps at @bob.', '"Now."\nShe leaps at @bob.'),
        ("\n" + "word " * 790 + "end", "word " * 790 + "end"),
    ],
    ids=lambda text: text[:20],
)
def test_a_move_keeps_its_role_play_as_typed(anywhere, typed, kept):
    duel = anywhere.start("alice", "bob", "wolves")
    heard = anywhere.say("alice", f"attack{typed}")
    assert (last_step(anywhere, duel).move, last_step(anywhere, duel).say) == ({"move": "attack"}, kept)
    assert (kept.split("\n")[0] in heard.public) is not isinstance(anywhere, Forum)


@pytest.mark.parametrize("typed", ['attack "Now" {duel}', '"Now" attack', '{duel} attack "Now".', "*attack* 'Now'"])
def test_arguments_can_still_stand_around_a_quotation(anywhere, typed):
    duel = anywhere.start("alice", "bob", "wolves")
    anywhere.say("alice", typed.format(duel=duel))
    assert last_step(anywhere, duel).say == "Now"


@pytest.mark.parametrize(
    "typed",
    [
        '"Bracken snarls. "Yield!" she hisses, and attacks."',
        "“Bracken snarls. “Yield!” she hisses, and attacks.”",
        '"Never!" Yield, she would not.',
        '"Fine." yield',
        '"Enough," attack',
        "*yield*",
        "*attack the fool*",
        'move "Yield!"',
        "yield is not something I would ever do",
        "yield is not something I would ever do confirm=yes",
        "allow_death? Never.",
    ],
)
def test_prose_makes_no_move(anywhere, typed):
    anywhere.start("alice", "bob", "wolves")
    anywhere.refused("alice", typed)


@pytest.mark.parametrize(
    "after", ["", ' "Enough."', " *bows*", "\nShe bows.", ' "Enough," she says.', " confirm=yes", ' "Enough." {duel}']
)
def test_a_yield_that_stands_clear_counts_at_once(anywhere, after):
    duel = anywhere.start("alice", "bob")
    anywhere.say("alice", f"yield{after.format(duel=duel)}")
    assert anywhere.duel(duel).losers == [0]


def test_a_yield_with_prose_after_it_asks_first(anywhere):
    duel = anywhere.start("alice", "bob")
    asked = anywhere.refused("alice", "yield because I must sleep")
    assert f"/duel yield {duel} confirm=yes" in asked
    anywhere.press("alice", asked, "Yes, go ahead")
    assert anywhere.duel(duel).losers == [0]


@pytest.mark.parametrize(
    "prose", ["just for fun, no mute this time", "mute me if you dare", "to the death", '"Ha" mute']
)
def test_prose_starts_no_forced_or_deadly_duel(forum, prose):
    for name in ("alice", "bob"):
        forum.say(name, f"create dragons {name}")
    forum.refused("alice", f"challenge @bob {prose}")
    assert forum.duel(forum.say("alice", "challenge @bob mute\nNo mercy.").duel).is_running


def test_a_duel_to_the_death_is_not_accepted_in_passing(forum):
    for name in ("alice", "bob"):
        forum.say(name, f"create dragons {name}")
    duel = forum.say("alice", "challenge @bob death").duel
    forum.refused("bob", "accept this? Never")
    forum.say("bob", f"accept {duel} confirm=yes")
    assert forum.duel(duel).is_running


@pytest.mark.parametrize(
    ("typed", "game"),
    [
        ("@bob to a duel of zoids", "zoids"),
        ("@bob zoids and may the best pilot win", "zoids"),
        ('@bob "En garde" friendly zoids!', "zoids"),
        ('@bob "Come," she says to the wolves', "dragons"),
        ("@bob *howls* wolves", "dragons"),
        ("@bob\nwolves clock=1h", "dragons"),
    ],
)
def test_the_game_is_never_read_from_prose(forum, typed, game):
    assert forum.duel(forum.say("alice", f"challenge {typed}").duel).game == game


@pytest.mark.parametrize(
    "command",
    [
        "challenge @bob the wolves are howling",
        "challenge @bob for fun clock=1h",
        "mod grant @bob zoids gold=1 000",
        "mod grant @bob zoids item=Iron Sword",
        "mod mute @bob 1 day and 12 hours",
        "mod mute @bob 1 day and a half",
    ],
)
def test_a_reading_that_may_rest_on_prose_or_on_part_of_a_value_is_refused(anywhere, command):
    anywhere.say("bob", "help")
    anywhere.refused("maude", command)


def test_a_time_and_a_name_are_read_whole(anywhere):
    assert anywhere.duel(anywhere.say("alice", "challenge @bob clock=1 day 12 hours").duel).clock == 36 * 3600
    anywhere.say("maude", "mod rename dragons wing_buffet=magic missile")
    assert anywhere.sandbox.league().rules("dragons").names == {"wing_buffet": "magic missile"}


@pytest.mark.parametrize(
    ("typed", "terms"),
    [(f'terms="{DIALOGUE}\nAnd gold."', f"{DIALOGUE}\nAnd gold."), ("terms=loser buys drinks", "loser buys drinks")],
)
def test_terms_are_kept_whole(anywhere, typed, terms):
    duel = anywhere.duel(anywhere.say("alice", f"challenge @bob reward {typed} clock=2h").duel)
    assert (duel.terms, duel.clock) == (terms, 7200)


@pytest.mark.parametrize("typed", [' "{}"', "\n{}", ' reason="{}"'])
def test_a_reason_is_kept_whole(anywhere, typed):
    duel, reason = anywhere.start("alice", "bob"), f"{DIALOGUE}\n\n{'x' * 2000}"
    anywhere.say("maude", f"mod void {duel}{typed.format(reason)}")
    assert reason in anywhere.duel(duel).ending.ruling


def test_a_reason_needs_no_quotes_where_nobody_pads(club):
    duel, reason = club.start("alice", "bob"), 'he set clock=1h, said "no" to @bob - and left'
    club.say("maude", f"mod void {duel} {reason}")
    assert reason in club.duel(duel).ending.ruling


def test_a_report_is_kept_whole(anywhere):
    anywhere.say("alice", f"report This happened today:\n{PARAGRAPHS}.", private=True)
    (report,) = [item.body for item in anywhere.store.scan() if item.kind == "report"]
    assert json.loads(report)["text"] == f"This happened today:\n{PARAGRAPHS}."


def test_a_forum_post_is_kept_from_its_start_up_to_the_limit(forum):
    duel = forum.start("alice", "bob", "wolves")
    forum.preamble = "She circles."
    forum.say("alice", "attack and then\n" + "x" * 9000)
    assert last_step(forum, duel).say == ("She circles.\nand then\n" + "x" * 4000)[:3999] + "…"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" since he will evade", ""),
        ("\nsince he will evade", ""),
        (' since he will "evade"', ""),
        (' "He roars."', "He roars."),
        (' "He roars.\n\nBirds scatter."\nsince he will evade', "He roars.\n\nBirds scatter."),
        (' "Die," he roars.\nsince he will evade', '"Die," he roars.'),
        (" *roars*", "*roars*"),
    ],
)
def test_a_forums_padding_around_a_secret_move_is_neither_posted_nor_logged(forum, typed, kept):
    duel = forum.start("alice", "bob", "warlords")
    now = live(forum.duel(duel))
    forum.preamble = "Hello, here is my plan."
    heard = forum.say("alice", now.game.spell(0, now.game.turn_moves(now.state, 0)[0]) + typed, private=True)
    assert (last_step(forum, duel).by, last_step(forum, duel).say) == (0, kept)
    assert kept.split("\n")[0] in heard.public if kept else not heard.public


def test_a_long_story_is_not_read_back_to_whoever_sent_it_privately(club):
    club.start("alice", "bob", "wolves")
    heard = club.say("alice", "attack\n" + "She leaps. " * 30, private=True)
    assert ("She leaps." in heard.public, heard.to("alice")) == (True, "Done, and posted for all to see.")


def test_a_yield_with_a_story_shows_no_unchanged_fighters(anywhere):
    anywhere.start("alice", "bob", "wolves")
    assert "35/35" not in anywhere.say("alice", "yield *bows*")


def test_a_story_that_came_by_a_forums_private_message_is_posted(forum):
    forum.start("alice", "bob", "wolves")
    assert "She leaps." in forum.say("alice", "attack\nShe leaps.", private=True).public


@pytest.mark.parametrize("typed", ["attack", "say", "yield"])
def test_a_forums_story_is_repeated_only_in_the_other_community(typed):
    club = LinkedForum()
    club.join()
    club.say("bob", "help", **NORTH)
    club.say("alice", "challenge @bob wolves")
    club.say("bob", "accept", **NORTH)
    heard = club.say("alice", f"{typed}\nShe leaps.")
    assert [one.to for one in heard.shown if "She leaps." in plain_text(one.message.blocks)] == ["north/hall"]


@pytest.mark.parametrize("typed", ["*standings* wolves", "standings *wolves*", "standings **wolves**"])
def test_a_question_is_understood_with_a_word_in_bold(anywhere, typed):
    assert anywhere.say("alice", typed).text == anywhere.say("alice", "standings wolves").text


def test_an_action_with_no_command_is_pointed_to_say(anywhere):
    anywhere.start("alice", "bob", "wolves")
    assert "/duel say" in anywhere.refused("alice", "*roars* loudly")


def test_the_words_of_a_challenge_and_its_answer_open_the_story(anywhere):
    duel = anywhere.say("alice", 'challenge @bob "Face me."').duel
    anywhere.say("bob", "accept\nGladly.")
    assert all(words in anywhere.say("carol", f"log {duel}") for words in ("Face me.", "Gladly."))


def test_words_that_open_a_solo_duel_or_its_rematch_are_kept(anywhere):
    duel = ""
    for command in ("solo wolves", "rematch {}"):
        heard = anywhere.say("alice", command.format(duel) + ' "Here goes."')
        assert ("Here goes." in heard.public) is not isinstance(anywhere, Forum)
        assert "Here goes." in anywhere.say("alice", "log")
        duel = anywhere.say("alice", "yield").duel


@pytest.mark.parametrize("game", [game for game in GAMES if game != "warlords"])
def test_whatever_a_button_says_can_be_typed(game):
    def opened():
        club = Club()
        duel = club.start("alice", "bob", f"{game} friendly")
        return club, duel, live(club.duel(duel))

    _, _, now = opened()
    for move in now.game.turn_moves(now.state, now.awaited[0]):
        for typed in ("{}", "move “{}”"):
            club, duel, _ = opened()
            club.say(club.awaited(duel)[0], typed.format(now.game.label(now.state, now.awaited[0], move)))
            assert last_step(club, duel).move == msgspec.to_builtins(move)


@pytest.mark.parametrize("typed", ["give @carol 50 gold", "quit", "shield", "retry"])
def test_what_cannot_be_undone_is_not_suggested_for_another_word(club, typed):
    club.start("alice", "bob")
    assert not re.search("Did you mean /duel (yield|retire)", club.refused("alice", typed).text)


def test_an_unknown_word_out_of_turn_is_not_answered_with_yield(club):
    club.start("alice", "bob", "wolves")
    assert "yield" not in club.refused("bob", "give @carol 50 gold")


def test_what_cannot_be_undone_is_suggested_for_a_slip(club):
    club.start("alice", "bob")
    assert "Did you mean /duel yield?" in club.refused("alice", "yeild")


@pytest.mark.parametrize("name", ["player", "duelbot", "referee"])
def test_nobody_is_challenged_who_could_never_answer(club, name):
    assert "solo" in club.refused("alice", f"challenge @{name}")
