import pytest
from msgspec.structs import replace

from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import File, Line, UserText, line, message
from tests.adapters.chat.discourse.vocabulary import ARENA, TO_ALICE, connect, heard, post

CSV = File("standings.csv", "text/csv", "\ufeffname,wins\r\nZoë,3\r\n")
STANDINGS = message(line("Here are the full standings."), file=CSV)
LONG = message(*(Line((UserText(f"Part {n} " + "word " * 4000),)) for n in range(3)))


def test_an_answer_replies_to_the_post_that_asked(forum, bot):
    forum.say("carol", "help")
    bot.send(post(to=heard(bot, forum.say("alice", "status")).reply), {})
    assert (forum.seen[0].to, forum.posts[-1]["reply_to_post_number"]) == ("public", 2)


def test_the_answer_to_a_pm_stays_in_that_pm(forum, bot):
    bot.send(post(to=heard(bot, forum.say("alice", "status", private=True)).reply), {})
    assert (forum.seen[0].to, forum.posts[1]["topic_id"]) == ("alice", forum.posts[0]["topic_id"])


def test_only_a_duels_first_post_explains_how_to_post_a_command(forum, bot):
    memo = {}
    bot.send(post(in_series=True), memo)
    bot.send(post(in_series=True), memo)
    assert ["add a few words" in seen.text for seen in forum.seen] == [True, False]


@pytest.mark.parametrize("to", [ARENA, TO_ALICE])
def test_equal_messages_in_a_row_all_appear(forum, bot, to):
    memo = {}
    for _ in range(3):
        bot.send(post("Ember lands a punch on Frost.", to), memo)
    assert [seen.text for seen in forum.seen] == ["Ember lands a punch on Frost."] * 3


def test_a_player_has_one_pm_and_can_move_in_it(forum, bot):
    memo = {}
    bot.send(post(to=TO_ALICE), memo)
    bot.send(post(to=TO_ALICE), memo)
    assert [(seen.to, seen.thread) for seen in forum.seen] == [("alice", memo["topic"])] * 2
    assert heard(bot, forum.write("alice", "parry at once", int(memo["topic"]))).private


spoilt = pytest.mark.parametrize(
    "spoil",
    [
        lambda forum, pm: setattr(pm, "closed", True),
        lambda forum, pm: forum.topics.pop(pm.id),
        lambda forum, pm: pm.members.remove("alice"),
        lambda forum, pm: pm.members.remove("referee"),
        lambda forum, pm: pm.members.append("bobby"),
    ],
    ids=["closed", "deleted", "player left", "referee removed", "opponent invited"],
)


@spoilt
def test_a_private_answer_goes_elsewhere_once_its_pm_is_not_open_to_the_two_alone(forum, bot, spoil):
    reply = heard(bot, forum.say("alice", "status", private=True)).reply
    asked_in = forum.posts[0]["topic_id"]
    spoil(forum, forum.topics[asked_in])
    bot.send(post(to=reply), {})
    assert [(seen.to, seen.thread == str(asked_in)) for seen in forum.seen] == [("alice", False)]


@spoilt
def test_a_pm_that_is_no_longer_open_to_the_two_alone_is_replaced(forum, bot, spoil):
    memo = {}
    bot.send(post(to=TO_ALICE), memo)
    old = memo["topic"]
    spoil(forum, forum.topics[int(old)])
    bot.send(post(to=TO_ALICE), memo)
    assert memo["topic"] != old
    assert [(seen.to, seen.thread) for seen in forum.seen[1:]] == [("alice", memo["topic"])]


def test_a_secret_follows_a_renamed_player_and_not_their_old_name(forum, bot):
    forum.users |= {"alicia": 11, "alice": 99}
    bot.send(post(to=TO_ALICE), {})
    assert [seen.to for seen in forum.seen] == ["alicia"]


def test_a_deleted_player_cannot_be_reached(forum, bot):
    del forum.users["alice"]
    with pytest.raises(Undeliverable, match="no such user"):
        bot.send(post(to=TO_ALICE), {})


@pytest.mark.parametrize("earlier_posts", [0, 1])
@pytest.mark.parametrize("to", [ARENA, TO_ALICE])
def test_a_post_whose_answer_was_lost_is_not_repeated(forum, bot, to, earlier_posts):
    memo, long = {}, post(LONG, to)
    for _ in range(earlier_posts):
        bot.send(post(to=to), memo)
    forum.answers_to_lose = 3
    for attempt in range(3):
        with pytest.raises(TryLater):
            bot.send(replace(long, is_retry=attempt > 0), memo)
    bot.send(replace(long, is_retry=True), memo)
    assert [seen.text[:6] for seen in forum.seen[earlier_posts:]] == ["Part 0", "Part 1", "Part 2"]
    assert len({seen.thread for seen in forum.seen}) == 1
    assert forum.rejected == []


@pytest.mark.parametrize("to", [ARENA, TO_ALICE])
def test_a_retry_sends_what_never_arrived_even_if_a_user_copied_its_mark(forum, bot, to):
    retry = post(to=to, is_retry=True)
    forum.write("bobby", f"Nothing to see here.\n\n<!-- duelbot {retry.id} 0 -->")
    bot.send(retry, {})
    assert len(forum.seen) == 1


@pytest.mark.parametrize("private", [True, False])
def test_a_file_is_attached_to_a_pm_wherever_it_was_asked_for(forum, bot, private):
    bot.send(post(STANDINGS, heard(bot, forum.say("maude", "mod standings", private=private)).reply), {})
    assert [(seen.to, seen.files) for seen in forum.seen] == [("maude", {"standings.csv": CSV.text.encode()})]


def test_a_file_that_the_forum_does_not_take_is_listed_instead(forum, bot):
    forum.takes_uploads = False
    bot.send(post(STANDINGS, TO_ALICE), {})
    assert (forum.seen[-1].to, forum.seen[-1].text) == ("alice", "standings.csv\nname,wins\nZoë,3")


@pytest.mark.parametrize(
    ("fault", "seconds"),
    [
        ((429, {"Retry-After": "7"}, {"extras": {"wait_seconds": 9}}), 7),
        ((429, {}, {"extras": {"wait_seconds": 9}}), 9),
        ((429, {}, {"extras": []}), 60),
        ((429, {"Content-Type": "text/html"}, b"<html>Slow down</html>"), 60),
        ((429, {"Retry-After": "3"}, b"Slow down"), 3),
        ((503, {}, {"errors": ["The site is in read only mode."]}), None),
        ((200, {}, b"<html>Back soon</html>"), None),
    ],
)
def test_a_passing_fault_is_tried_again_when_the_forum_says(forum, bot, fault, seconds):
    forum.faults.append(fault)
    with pytest.raises(TryLater) as raised:
        bot.send(post(), {})
    assert raised.value.seconds == seconds


@pytest.mark.parametrize(
    ("fault", "code"),
    [
        ((422, {}, {"errors": ["You cannot post the word Ember"]}), "HTTP 422"),
        ((403, {}, {"errors": ["You are not permitted"]}), "HTTP 403"),
        ((301, {"Location": "/posts.json"}, b""), "HTTP 301"),
        ((200, {}, {"latest_posts": []}), "no post was created"),
        ((200, {}, {"action": "enqueued", "success": True}), "held for approval"),
    ],
)
def test_a_post_that_did_not_appear_is_reported_without_its_text(forum, bot, fault, code):
    forum.faults.append(fault)
    with pytest.raises(Undeliverable) as raised:
        bot.send(post(), {})
    assert (raised.value.code, len(forum.calls)) == (code, 1)


def test_a_wrong_key_loses_nobodys_pm(forum, bot):
    memo = {}
    bot.send(post(to=TO_ALICE), memo)
    topic = memo["topic"]
    with pytest.raises(Undeliverable):
        connect(forum, api_key="revoked").send(post(to=TO_ALICE), memo)
    assert memo["topic"] == topic
