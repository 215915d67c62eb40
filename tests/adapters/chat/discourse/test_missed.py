from adapters.chat.discourse.incoming import MOST_PAGES, PAGE_SIZE
from tests.adapters.chat.discourse.vocabulary import NOW, heard


def chatter(forum, posts):
    for _ in range(posts):
        forum.write("carol", "What a duel this is turning out to be!")


def test_missed_posts_are_the_requests_that_their_webhooks_would_have_been(forum, bot):
    lost = [forum.say("alice", "punch"), forum.say("bobby", "parry", private=True), forum.say("alice", "status")]
    assert bot.missed(NOW) == [heard(bot, delivery) for delivery in lost]


def test_it_pages_back_as_far_as_it_is_asked_and_no_further(forum, bot):
    chatter(forum, 200)
    forum.say("alice", "yield")
    forum.clock = lambda: NOW + 1
    forum.say("alice", "punch")
    chatter(forum, 70)
    assert [request.parts[0].split("\n")[0] for request in bot.missed(NOW + 1)] == ["punch"]
    assert [call.path for call in forum.calls] == ["/posts.json", "/posts.json", "/private-posts.json"]


def test_a_busy_forum_costs_a_bounded_number_of_calls(forum, bot):
    chatter(forum, PAGE_SIZE * (MOST_PAGES + 1))
    forum.say("alice", "punch")
    assert len(bot.missed(0)) == 1
    assert len(forum.calls) == MOST_PAGES + 1


def test_a_command_edited_into_an_old_post_does_not_count(forum, bot):
    forum.write("alice", "/duel punch", version=2)
    assert bot.missed(0) == []


def test_other_peoples_pms_do_not_count_and_each_is_checked_once(forum, bot):
    forum.referee_is_admin = True
    pm = forum.open_pm("alice", "bobby")
    for user in pm.members:
        forum.write(user, "/duel yield", pm.id)
    assert bot.missed(0) == []
    assert sum(call.path.startswith("/t/") for call in forum.calls) == 1
