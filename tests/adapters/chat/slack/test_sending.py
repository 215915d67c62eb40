import pytest

from adapters.chat.slack.api import Api
from adapters.chat.slack.settings import Settings
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import Button, File, line, message
from engine.text.people import Direct, Person, Place
from tests.adapters.chat.slack.workspace import ARENA, TO_ALICE, Workspace
from tests.support.slack import CHANNEL, TEAM

NOTE = "Slack takes no slash commands in a thread. Here, press a button, or mention me in place of /duel."
CSV = File("standings.csv", "text/csv", "\ufeffname\r\nZoë 🐉\r\n")


def card(text):
    return message(line(text), buttons=[Button("Punch", "punch d7k2")])


def of_pages(count):
    return message(*(line(str(number) * 3000) for number in range(count)))


def duel(slack, *contents, place=ARENA):
    memo = {}
    for content in contents:
        slack.send(place, content, memo, in_series=True)
    return memo


def reply_to(slack, delivery):
    return slack.parsed(delivery).reply


def test_a_duels_first_post_starts_a_thread_that_the_rest_join(slack):
    duel(slack, "Challenge", "One", "Two")
    assert [seen.thread for seen in slack.seen] == ["", slack.posted[0].ts, slack.posted[0].ts]


def test_a_duel_begun_in_a_thread_stays_there(slack):
    duel(slack, "Challenge", "One", place=Place("slack", TEAM, CHANNEL, "1.000010"))
    assert [seen.thread for seen in slack.seen] == ["1.000010", "1.000010"]


def test_other_news_and_direct_messages_start_no_thread(slack):
    memo = {}
    slack.send(ARENA, "News", memo)
    slack.send(ARENA, "More news", memo)
    duel(slack, "Solo", "One", place=TO_ALICE)
    assert [seen.thread for seen in slack.seen] == [""] * 4


def test_a_duel_whose_thread_is_gone_starts_another(slack):
    memo = duel(slack, "Challenge")
    slack.faults.append((200, {}, {"ok": False, "error": "thread_not_found"}))
    for text in ("One", "Two"):
        slack.send(ARENA, text, memo, in_series=True)
    assert [seen.thread for seen in slack.seen] == ["", "", slack.posted[1].ts]


def test_a_channel_that_takes_no_threads_is_asked_once_and_gets_the_duel_itself(slack):
    slack.takes_threads = False
    duel(slack, "Challenge", "`punch`", "`kick`", "`bite`")
    assert [(seen.thread, NOTE in seen.text) for seen in slack.seen] == [("", False)] * 4
    assert len(slack.calls) == 5


@pytest.mark.parametrize("in_series", [True, False])
def test_what_a_locked_thread_refuses_goes_to_its_channel(slack, in_series):
    slack.locked.add("1.000010")
    seen = slack.send(Place("slack", TEAM, CHANNEL, "1.000010"), "News", in_series=in_series)
    assert (seen.to, seen.thread) == ("public", "")


def test_players_are_told_once_how_to_type_in_a_thread(slack):
    duel(slack, "`accept`", "Begun", "`punch`", "`kick`")
    assert ["mention me" in seen.text for seen in slack.seen] == [False, False, True, False]


def test_the_note_about_threads_does_not_wait_for_a_post_that_names_a_command(slack):
    duel(slack, "`accept`", card("Begun"), "`status`")
    assert ["mention me" in seen.text for seen in slack.seen] == [False, True, False]


def test_spent_buttons_are_removed_after_the_next_post_and_the_text_stays(slack):
    duel(slack, card("*One*"), card("Two"))
    assert [(seen.text, list(seen.buttons)) for seen in slack.seen] == [("One", []), (f"Two\n{NOTE}", ["Punch"])]
    assert slack.paths() == ["chat.postMessage", "chat.postMessage", "chat.update"]


@pytest.mark.parametrize("error", ["message_not_found", "ratelimited"])
def test_a_failed_edit_does_not_fail_the_post(slack, error):
    slack.failing["chat.update"] = error
    duel(slack, card("One"), "Two")
    assert [seen.text for seen in slack.seen] == ["One", "Two"]


def test_buttons_stay_until_the_next_post_has_arrived(slack):
    memo = duel(slack, card("One"))
    slack.faults.append((503, {}, b""))
    with pytest.raises(TryLater):
        slack.send(ARENA, "Two", memo, in_series=True)
    assert slack.seen[0].buttons
    slack.send(ARENA, "Two", memo, in_series=True)
    assert not slack.seen[0].buttons


def test_a_retry_sends_only_the_pages_that_are_missing(slack):
    memo = {}
    slack.faults += [(200, {}, {"ok": True, "ts": "1.1"}), (500, {}, b"")]
    with pytest.raises(TryLater):
        slack.send(ARENA, of_pages(3), memo, post_id="long")
    slack.send(ARENA, of_pages(3), memo, post_id="long")
    assert [seen.text[0] for seen in slack.seen] == ["1", "2"]


def test_a_direct_conversation_is_opened_once(slack):
    memo = {}
    assert [slack.send(TO_ALICE, text, memo).to for text in ("One", "Two")] == ["alice", "alice"]
    assert slack.paths().count("conversations.open") == 1


def test_a_direct_message_to_nobody_is_undeliverable(slack):
    with pytest.raises(Undeliverable, match="user_not_found"):
        slack.send(Direct("slack", TEAM, Person("slack", "U0GONE")), "Hello")


def test_a_command_typed_where_we_cannot_post_is_answered_by_its_response_url(slack):
    assert slack.send(reply_to(slack, slack.slash("alice", "help", channel_id="D0OTHERS")), "Help").to == "alice"
    assert slack.paths()[0].startswith("/hooks/")


def test_the_answer_to_a_press_is_private_in_the_thread_and_replaces_nothing(slack):
    duel(slack, "Challenge", card("One"))
    pressed = slack.seen[-1]
    answer = slack.send(reply_to(slack, slack.press("carol", pressed, "Punch")), "Not your duel.")
    assert (answer.to, answer.thread, pressed.text) == ("carol", pressed.thread, f"One\n{NOTE}")


def test_a_press_in_a_thread_that_takes_no_private_answer_is_answered_privately_in_the_channel(slack):
    duel(slack, "Challenge", card("One"))
    slack.failing["chat.postEphemeral"] = "user_not_in_channel"
    answer = slack.send(reply_to(slack, slack.press("carol", slack.seen[-1], "Punch")), "Not your duel.")
    assert (answer.to, answer.thread, slack.posted[-1].channel) == ("carol", "", CHANNEL)


def test_a_mention_is_answered_to_its_sender_alone_in_its_thread(slack):
    answer = slack.send(reply_to(slack, slack.mention("alice", "status", thread_ts="1.000010")), "Status")
    assert (answer.to, answer.thread, slack.paths()) == ("alice", "1.000010", ["chat.postEphemeral"])


def test_a_direct_message_is_answered_by_one_that_lasts(slack):
    answer = slack.send(reply_to(slack, slack.say("alice", "status", private=True)), "Status")
    assert (answer.to, slack.paths()) == ("alice", ["chat.postMessage"])


@pytest.mark.parametrize(("age", "channel"), [(1799, CHANNEL), (1800, "D0ALICE")])
def test_an_expired_response_url_gives_way_to_a_direct_message(slack, age, channel):
    reply = reply_to(slack, slack.say("alice", "status"))
    slack.now += age
    assert (slack.send(reply, "Status").to, slack.posted[0].channel) == ("alice", channel)


@pytest.mark.parametrize("fault", [(404, {}, b"used_url"), (500, {}, b""), (200, {}, {"ok": False, "error": "no"})])
@pytest.mark.parametrize("way", ["say", "mention"])
def test_a_failed_private_answer_gives_way_to_a_direct_message(slack, way, fault):
    slack.faults.append(fault)
    slack.send(reply_to(slack, getattr(slack, way)("alice", "status")), of_pages(2))
    assert [posted.channel for posted in slack.posted] == ["D0ALICE", "D0ALICE"]


def test_a_throttled_private_answer_waits(slack):
    slack.faults.append((429, {"Retry-After": 2}, b""))
    with pytest.raises(TryLater):
        slack.send(reply_to(slack, slack.mention("alice", "status")), "Status")
    assert slack.seen == []


def test_a_response_url_on_another_origin_is_never_called(slack):
    with Workspace() as other:
        slack.send(reply_to(slack, slack.slash("alice", "status", response_url=f"{other.url}/hooks/1")), "Status")
    assert (other.calls, slack.posted[0].channel) == ([], "D0ALICE")


@pytest.mark.parametrize(
    ("url", "trusted"),
    [
        ("https://hooks.slack.com/commands/T1/1/a", True),
        ("https://wings-2.slack.com/commands/T1/1/a", True),
        ("https://wings.enterprise.slack.com/actions/T1/1/a", True),
        ("https://proxy.example/hooks/1", True),
        ("https://notslack.com/commands/T1/1/a", False),
        ("https://other.example/.slack.com/", False),
        ("https://other.example\\.slack.com/", False),
        ("http://hooks.slack.com/commands/T1/1/a", False),
        ("https://hooks.slack.com.other.example/", False),
        ("https://hooks.slack.com@other.example/", False),
        ("https://proxy.example:8443/hooks/1", False),
    ],
)
def test_only_slacks_hosts_and_the_apis_origin_are_trusted(url, trusted):
    assert (
        Api(Settings(signing_secret="s", bot_token="t", api_url="https://proxy.example/slack/api")).trusts(url)
        is trusted
    )


@pytest.mark.parametrize(("count", "channels"), [(5, [CHANNEL] * 5), (6, ["D0ALICE"] * 6 + [CHANNEL])])
def test_an_answer_too_long_for_a_response_url_goes_whole_to_the_direct_conversation(slack, count, channels):
    slack.send(reply_to(slack, slack.say("alice", "log d7k2")), of_pages(count))
    assert [posted.channel for posted in slack.posted] == channels


def test_a_file_goes_to_the_askers_direct_conversation_and_they_are_told(slack):
    slack.send(reply_to(slack, slack.say("maude", "mod standings")), message(line("Standings"), file=CSV))
    assert [(seen.to, seen.text, seen.files) for seen in slack.seen] == [
        ("maude", "Standings", {}),
        ("maude", "", {"standings.csv": CSV.text.encode()}),
        ("maude", "I have sent you the answer as a direct message.", {}),
    ]


def test_a_refused_file_is_explained(slack):
    slack.failing["files.getUploadURLExternal"] = "file_uploads_disabled"
    assert "standings.csv (file_uploads_disabled)" in slack.send(TO_ALICE, message(line("Standings"), file=CSV)).text


@pytest.mark.parametrize(
    ("answer", "code", "seconds"),
    [
        ((429, {"Retry-After": 30}, {"ok": False, "error": "ratelimited"}), "ratelimited", 30),
        ((200, {}, {"ok": False, "error": "fatal_error"}), "fatal_error", None),
        ((200, {}, {"ok": False, "error": "team_added_to_org"}), "team_added_to_org", None),
        ((200, {}, {"ok": False, "error": "org_login_required"}), "org_login_required", None),
        ((502, {}, b"<html>"), "http_502", None),
        ((200, {}, b"<html>"), "unreadable_answer", None),
        ((200, {}, {"ok": True}), "incomplete_answer", None),
    ],
)
def test_a_passing_fault_is_tried_later_as_slack_asks(slack, answer, code, seconds):
    slack.faults.append(answer)
    with pytest.raises(TryLater) as fault:
        slack.send(ARENA, "News")
    assert (fault.value.code, fault.value.seconds) == (code, seconds)


@pytest.mark.parametrize(
    ("error", "code"),
    [("not_in_channel", "not_in_channel"), ("token_revoked", "token_revoked"), ("Bad: secret pick", "http_200")],
)
def test_a_lasting_fault_is_undeliverable_with_a_code_that_is_safe_to_log(slack, error, code):
    slack.failing["chat.postMessage"] = error
    with pytest.raises(Undeliverable) as fault:
        slack.send(ARENA, "News")
    assert fault.value.code == code
