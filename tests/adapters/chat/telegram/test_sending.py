import pytest

from engine.ports.chat import Moved, TryLater, Undeliverable
from engine.text.messages import Button, File, line
from engine.text.people import Direct, Place
from tests.adapters.chat.telegram.vocabulary import COMMUNITY, connected, direct, handle, methods, post, read
from tests.support.telegram import GROUP, error

HELLO = line("Hello.")
TOPIC = Place("telegram", COMMUNITY, COMMUNITY, "7")
CSV = File("standings.csv", "text/csv", "\ufeffname\r\nZoë\r\n")
PUNCH = [Button("Punch", "punch")]
SENT = (200, {}, {"ok": True, "result": {"message_id": 1}})
OUTAGE = error(502, "Bad Gateway")


def test_an_answer_is_a_reply_in_the_topic_of_its_command(telegram, bot):
    telegram.topics.add(7)
    command = telegram.write("alice", "/duel status", message_id=55, message_thread_id=7, is_topic_message=True)
    bot.send(post(HELLO, to=read(bot, command).reply), {})
    assert [(seen.to, seen.thread) for seen in telegram.seen] == [("public", "7")]
    assert telegram.calls[-1].json()["reply_parameters"] == {"message_id": 55, "allow_sending_without_reply": True}


def test_an_answer_to_a_private_command_is_private(telegram, bot):
    bot.send(post(HELLO, to=read(bot, telegram.say("alice", "status", private=True)).reply), {})
    assert [seen.to for seen in telegram.seen] == ["alice"]


def test_a_post_to_a_deleted_topic_goes_to_the_group(telegram, bot):
    bot.send(post(HELLO, to=TOPIC, file=CSV), {})
    assert [(seen.to, seen.thread) for seen in telegram.seen] == [("public", "")] * 2


def test_a_file_arrives_byte_for_byte_after_its_text(telegram, bot):
    bot.send(post(HELLO, to=direct("maude"), file=CSV), {})
    assert [(seen.to, seen.text, seen.files) for seen in telegram.seen] == [
        ("maude", "Hello.", {}),
        ("maude", "", {"standings.csv": CSV.text.encode()}),
    ]


def test_an_empty_file_still_arrives(telegram, bot):
    bot.send(post(file=File("log.txt", "text/plain", "")), {})
    assert [list(seen.files) for seen in telegram.seen] == [["log.txt"]]


@pytest.mark.parametrize("to", [direct("carol"), Direct("telegram", COMMUNITY, handle("carol"))])
def test_someone_who_never_started_the_bot_cannot_be_reached(telegram, bot, to):
    telegram.started.discard("carol")
    with pytest.raises(Undeliverable):
        bot.send(post(HELLO, to=to), {})


def test_a_post_to_an_upgraded_group_says_where_it_went(telegram, bot):
    telegram.upgrade()
    with pytest.raises(Moved) as moved:
        bot.send(post(HELLO), {})
    assert moved.value.place == Place("telegram", str(GROUP - 1), str(GROUP - 1))


def test_a_duels_next_post_removes_the_spent_buttons_after_it_is_sent(telegram, bot):
    memo = {}
    for buttons in (PUNCH, PUNCH, [], []):
        bot.send(post(HELLO, buttons=buttons, in_series=True), memo)
    assert [seen.buttons for seen in telegram.seen] == [{}] * 4
    assert methods(telegram) == ["sendMessage", *["sendMessage", "editMessageReplyMarkup"] * 2, "sendMessage"]


def test_a_post_outside_the_duel_leaves_its_buttons(telegram, bot):
    memo = {}
    bot.send(post(HELLO, buttons=PUNCH, in_series=True), memo)
    bot.send(post(HELLO), memo)
    assert telegram.seen[0].buttons == {"Punch": "punch"}


@pytest.mark.parametrize(
    "fault", [OUTAGE, error(400, "message is not modified"), error(400, "upgraded", migrate_to_chat_id=-5)]
)
def test_a_failed_edit_does_not_fail_the_post(telegram, bot, fault):
    memo = {}
    bot.send(post(HELLO, buttons=PUNCH, in_series=True), memo)
    telegram.faults += [SENT, fault]
    bot.send(post(HELLO, in_series=True), memo)
    assert telegram.faults == []


def test_a_retry_sends_only_what_is_missing_and_keeps_its_own_buttons(telegram, bot):
    news, memo = post(HELLO, buttons=PUNCH, file=CSV, in_series=True), {}
    telegram.faults += [SENT, OUTAGE]
    with pytest.raises(TryLater):
        bot.send(news, memo)
    bot.send(news, memo)
    assert methods(telegram) == ["sendMessage", "sendDocument", "sendDocument"]


@pytest.mark.parametrize(
    ("fault", "code", "seconds"),
    [
        (error(429, "Too Many Requests: retry after 35", retry_after=35), "HTTP 429", 35),
        ((429, {"Retry-After": "7"}, b"<html>"), "HTTP 429", 7),
        (OUTAGE, "HTTP 502", None),
        ((403, {}, b"<html>a proxy</html>"), "HTTP 403", None),
        ((200, {}, b"<html>a proxy</html>"), "HTTP 200", None),
    ],
)
def test_a_passing_fault_is_tried_later_when_telegram_says(telegram, bot, fault, code, seconds):
    telegram.faults.append(fault)
    with pytest.raises(TryLater) as raised:
        bot.send(post(HELLO), {})
    assert (raised.value.code, raised.value.seconds) == (code, seconds)


def test_a_bad_token_is_named_and_loses_no_post(telegram):
    with pytest.raises(TryLater, match=r"^bad token$"):
        connected(telegram, bot_token="5:revoked").send(post(HELLO), {})


@pytest.mark.parametrize(
    ("status", "description", "code"),
    [
        (403, "Forbidden: bot was blocked by the user", "blocked by the user"),
        (403, "Forbidden: bot was kicked from the supergroup chat", "bot was kicked"),
        (400, "Bad Request: TOPIC_CLOSED", "topic_closed"),
        (400, "Bad Request: can't parse entities: a secret pick", "can't parse entities"),
        (400, "Bad Request: new wording, with a secret pick", "HTTP 400"),
    ],
)
def test_a_lasting_fault_is_named_without_quoting_the_message(telegram, bot, status, description, code):
    telegram.faults.append(error(status, description))
    with pytest.raises(Undeliverable) as raised:
        bot.send(post(HELLO), {})
    assert raised.value.code == code
