import json

import pytest

from engine.ports.chat import Undeliverable
from engine.text.messages import Button, line, message
from tests.adapters.chat.telegram.vocabulary import ARENA, COMMUNITY, direct, person, post, read
from tests.support.telegram import GROUP, account

PARRY = Button("Parry", "parry d7k2 3")


def pressed(telegram, bot, to=ARENA):
    bot.send(post(line("Pick."), to=to, buttons=[PARRY]), {})
    return telegram.press("bobby", telegram.seen[-1], "Parry")


def shown_after(telegram, bot, delivery, answer, more_follows=False):
    before = len(telegram.seen)
    response = bot.respond(read(bot, delivery), answer, more_follows=more_follows)
    telegram.answered(delivery, response.status, response.body)
    return [(seen.to, seen.text) for seen in telegram.seen[before:]]


def test_a_press_is_its_buttons_command_sent_privately(telegram, bot):
    request = read(bot, pressed(telegram, bot))
    assert (request.parts, request.sender, request.place) == ((PARRY.command,), person("bobby"), ARENA)
    assert (request.pressed, request.private, request.toast, request.inline) == (True, True, True, 200)


def test_a_double_tap_is_two_deliveries(telegram, bot):
    first = pressed(telegram, bot)
    assert read(bot, first).delivery != read(bot, telegram.press("bobby", telegram.seen[-1], "Parry")).delivery


def test_only_the_presser_sees_the_answer(telegram, bot):
    answer = message(line("You picked <parry>. See `status`."))
    assert shown_after(telegram, bot, pressed(telegram, bot), answer) == [
        ("bobby", "You picked <parry>. See /duel status.")
    ]


def test_a_press_is_answered_even_with_nothing_to_say(telegram, bot):
    assert shown_after(telegram, bot, pressed(telegram, bot), None) == []
    assert telegram.rejected == []


def test_an_alert_is_cut_to_the_limit_in_utf16(telegram, bot):
    assert shown_after(telegram, bot, pressed(telegram, bot), message(line("🔥" * 200))) == [("bobby", "🔥" * 99 + "…")]


def test_a_long_answer_goes_to_the_private_chat_and_the_alert_says_so(telegram, bot):
    delivery = pressed(telegram, bot)
    [(_, alert)] = shown_after(telegram, bot, delivery, None, more_follows=True)
    bot.send(post(line("Your hand."), to=read(bot, delivery).reply), {})
    assert "private chat with @RefBot" in alert
    assert (telegram.seen[-1].to, telegram.seen[-1].text) == ("bobby", "Your hand.")


def test_a_secret_never_falls_back_to_the_group(telegram, bot):
    reply = read(bot, pressed(telegram, bot)).reply
    telegram.started.clear()
    with pytest.raises(Undeliverable):
        bot.send(post(line("Your hand."), to=reply), {})
    assert [seen.text for seen in telegram.seen] == ["Pick."]


def test_a_press_in_a_private_chat_has_no_community_and_needs_no_directions(telegram, bot):
    delivery = pressed(telegram, bot, to=direct("bobby"))
    assert read(bot, delivery).community is None
    assert shown_after(telegram, bot, delivery, None, more_follows=True) == []


@pytest.mark.parametrize(
    ("under", "community"),
    [({}, None), ({"message": {"message_id": 1, "date": 0, "chat": {"id": GROUP, "type": "supergroup"}}}, COMMUNITY)],
)
def test_a_press_counts_when_its_message_is_missing_or_a_stub(telegram, bot, under, community):
    request = read(bot, telegram.deliver(callback_query={"id": "1", "from": account("bobby"), "data": "a", **under}))
    assert (request.parts, request.community, request.sent_at) == (("a",), community, None)


def test_a_press_with_no_command_is_answered_and_not_run(telegram, bot):
    response = read(bot, telegram.deliver(callback_query={"id": "1", "from": account("bobby")}))
    assert json.loads(response.body) == {"method": "answerCallbackQuery", "callback_query_id": "1"}
