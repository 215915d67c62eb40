import pytest

from engine.ports.chat import TryLater
from engine.text.messages import Button, File, Line, Mention, UserText, line, message
from tests.adapters.chat.discord.cast import ALICE, ARENA, NEWS
from tests.support.deployment import OnOneMachine
from tests.support.discord import THREAD

MOVES = message(buttons=[Button("Punch (10)", "punch d7k2"), Button("Tail Club (30)", "tail club d7k2")])


@pytest.fixture
def press(bot, discord):
    (card,) = bot.post(ARENA, MOVES)
    discord.seen.clear()
    return discord.press("bobby", card, "Punch (10)")


def shown(discord):
    return [(seen.to, seen.text) for seen in discord.seen]


def test_an_answer_and_its_buttons_are_shown_to_the_sender_alone(bot, discord):
    bot.answer(discord.say("alice", "status"), message(line("Your move."), buttons=MOVES.buttons))
    assert shown(discord) == [("alice", "Your move.")]
    assert list(discord.seen[0].buttons) == ["Punch (10)", "Tail Club (30)"]


def test_a_press_sends_its_command_from_whoever_pressed_and_is_answered_privately(bot, discord, press):
    request = bot.answer(press, message(line("This is not your duel.")))
    assert (request.parts, request.sender.name, request.pressed) == (("punch d7k2",), "bobby", True)
    assert shown(discord) == [("bobby", "This is not your duel.")]


def test_a_press_with_no_answer_shows_nothing(bot, discord, press):
    bot.answer(press)
    assert discord.seen == []


def test_a_command_with_no_answer_is_still_acknowledged(bot, discord):
    bot.answer(discord.say("alice", "punch"))
    assert shown(discord) == [("alice", "Done.")]


def test_the_longest_inline_answer_fits_when_all_of_it_needs_escaping(bot, discord):
    delivery = discord.say("alice", "status")
    stars = "*" * bot.read(delivery).inline
    bot.answer(delivery, message(Line((UserText(stars),))))
    assert shown(discord) == [("alice", stars)]


def test_an_inline_answer_whose_markup_overflows_is_shown_whole_as_plain_text(bot, discord):
    bot.answer(discord.say("alice", "duels"), message(Line((Mention("a", (ALICE,)),) * 400)))
    assert shown(discord) == [("alice", "@a" * 400)]


def test_a_deferred_answer_stays_private_in_every_part_and_can_carry_a_file(bot, discord):
    request = bot.answer(discord.say("maude", "mod standings"), more_follows=True)
    csv = File("standings.csv", "text/csv", "name\r\nZoë\r\n")
    first, second = bot.post(request.reply, message(line("a" * 1500), line("b" * 1500), file=csv))
    assert (first.to, second.to) == ("maude", "maude")
    assert (first.files, second.files) == ({}, {"standings.csv": csv.text.encode()})


@pytest.mark.parametrize("more_follows", [True, False])
def test_a_later_answer_to_a_press_is_private(bot, discord, press, more_follows):
    bot.post(bot.answer(press, more_follows=more_follows).reply, NEWS)
    assert shown(discord) == [("bobby", "Ember hits.")]


def test_a_follow_up_that_overtakes_our_response_is_tried_again(bot, discord):
    delivery = discord.say("alice", "help")
    with pytest.raises(TryLater):
        bot.post(bot.read(delivery).reply, NEWS)
    bot.post(bot.answer(delivery, more_follows=True).reply, NEWS)
    assert shown(discord) == [("alice", "Ember hits.")]


def test_an_answer_replaces_the_bare_acknowledgement_that_a_repeated_delivery_got(bot, discord):
    bot.post(bot.answer(discord.say("alice", "log")).reply, NEWS)
    assert shown(discord)[-1] == ("alice", "Ember hits.")


@pytest.mark.parametrize("delay", [15, 901])
def test_an_answer_that_missed_its_interaction_goes_by_dm(bot, discord, delay):
    reply = bot.read(discord.say("alice", "help")).reply
    bot.now += delay
    bot.post(reply, NEWS)
    assert shown(discord) == [("alice", "Ember hits.")]


def test_an_answer_whose_token_is_refused_goes_by_dm(bot, discord):
    reply = bot.answer(discord.say("alice", "help"), more_follows=True).reply
    discord.faults.append((401, {}, {"code": 50027}))
    bot.post(reply, NEWS)
    assert shown(discord) == [("alice", "Ember hits.")]


def test_later_news_of_a_command_that_was_answered_overwrites_nothing(bot, discord):
    bot.post(bot.answer(discord.say("maude", "mod game add"), message(line("Reading."))).reply, NEWS)
    assert shown(discord) == [("maude", "Reading."), ("maude", "Ember hits.")]


def test_a_command_in_a_locked_thread_is_answered_by_dm():
    with OnOneMachine("discord") as deployed:
        discord = deployed["discord"]
        discord.stand_in.locked.add(THREAD)
        assert discord.deliver(discord.stand_in.say("alice", "status", thread=THREAD)).to("alice")


def test_typing_a_move_asks_for_suggestions(bot, discord):
    request = bot.read(discord.start_typing("alice", "ta"))
    assert (request.parts, request.suggesting) == (("move ta",), True)


def test_the_answers_buttons_become_suggestions_and_no_message(bot, discord):
    bot.answer(discord.start_typing("alice", ""), MOVES)
    assert (list(discord.choices), discord.seen) == (["Punch (10)", "Tail Club (30)"], [])


def test_a_chosen_suggestion_is_sent_after_the_word_move(bot, discord):
    bot.answer(discord.start_typing("alice", "p"), MOVES)
    chosen = discord.run("alice", "move", {"move": discord.choices["Punch (10)"]})
    assert bot.read(chosen).parts == ("move punch d7k2",)


@pytest.mark.parametrize("answer", [None, message(line("You are not in a duel."))])
def test_a_player_with_no_moves_gets_no_suggestions(bot, discord, answer):
    discord.choices = {"stale": "stale"}
    bot.answer(discord.start_typing("alice", ""), answer)
    assert discord.choices == {}
