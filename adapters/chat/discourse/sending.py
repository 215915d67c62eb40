"""Posting in topics and PMs, once each, on a forum that has no idempotency key.

Every post ends in a hidden mark of its own. A retry looks for the mark before it posts, and the forum
cannot mistake two equal messages for one repeated request.
"""

from collections.abc import Mapping, Sequence

from adapters.chat.discourse.api import Forum
from adapters.chat.discourse.records import Topic
from adapters.chat.discourse.rendering import bodies
from adapters.chat.discourse.settings import NAME
from adapters.chat.splitting import unsent
from engine.ports.chat import Memo, Post, Undeliverable
from engine.text.messages import Block, Line, line
from engine.text.people import Direct, Person, Place, Reply

DUELS_TITLE = "Your private line to the duel referee"
FILE_TITLE = "The file that you asked the duel referee for"

_HOW_TO_POST = line(
    "Start a line with your command, as plain text. The forum refuses short or repeated posts, "
    "so add a few words on the next line."
)


def send(forum: Forum, post: Post, memo: Memo) -> None:
    match post.to:
        case Place(channel=topic):
            is_challenge = post.in_series and "explained" not in memo
            raws = _raws(forum, post, private=False, explain=is_challenge)
            _post_in_topic(forum, post, memo, raws, {"topic_id": int(topic)})
            if is_challenge:
                memo["explained"] = "yes"
        case Direct(person=person):
            _post_in_pm(forum, post, memo, person, DUELS_TITLE)
        case Reply(route=route) if post.message.file and "private" not in route:
            # By default only a PM takes an attachment that is not a picture.
            _post_in_pm(forum, post, memo, _asker(route), FILE_TITLE)
        case Reply(route=route) if "private" in route and not _is_still_private(forum, route):
            _post_in_pm(forum, post, memo, _asker(route), DUELS_TITLE)
        case Reply(route=route):
            raws = _raws(forum, post, private="private" in route)
            where = {"topic_id": int(route["topic"]), "reply_to_post_number": int(route["post"])}
            _post_in_topic(forum, post, memo, raws, where)


def _asker(route: Mapping[str, str]) -> Person:
    return Person(NAME, route["user"], handle=route["handle"])


def _is_still_private(forum: Forum, route: Mapping[str, str]) -> bool:
    return _is_for(forum, forum.topic(route["topic"]), route["user"])


def _is_for(forum: Forum, pm: Topic | None, user: str) -> bool:
    """A PM is checked each time: it may have been closed or left, or a third person may have been let in."""
    return pm is not None and pm.is_open and str(pm.partner(forum.settings)) == user


def _post_in_topic(forum: Forum, post: Post, memo: Memo, raws: Sequence[str], where: dict[str, int]) -> None:
    topic = forum.topic(str(where["topic_id"])) if post.is_retry else None
    for index, raw in unsent(post, raws, memo):
        if not _has_arrived(forum, topic, _mark(post, index)):
            forum.create_post({**where, "raw": raw})


def _post_in_pm(forum: Forum, post: Post, memo: Memo, person: Person, title: str) -> None:
    topic = forum.topic(memo["topic"]) if "topic" in memo else None
    is_usable = _is_for(forum, topic, person.id)
    raws = _raws(forum, post, private=True)
    for index, raw in unsent(post, raws, memo):
        if _has_arrived(forum, topic, _mark(post, index)):
            continue
        if is_usable:
            forum.create_post({"topic_id": int(memo["topic"]), "raw": raw})
        else:
            memo["topic"] = _open_pm(forum, post, index, person, {"title": title, "raw": raw})
            is_usable = True


def _open_pm(forum: Forum, post: Post, index: int, person: Person, content: dict[str, str]) -> str:
    """Its external id lets a retry find a PM whose id we never heard."""
    external_id = f"duel-{person.id}-{post.id}-{index}"
    if post.is_retry and (opened := forum.topic_known_as(external_id)):
        return opened
    user = forum.user(person)
    if user is None:
        raise Undeliverable("no such user")
    return forum.create_post(
        {**content, "archetype": "private_message", "target_recipients": user.username, "external_id": external_id}
    )


def _raws(forum: Forum, post: Post, *, private: bool, explain: bool = False) -> list[str]:
    file = post.message.file
    advice: tuple[Block, ...] = (Line(), _HOW_TO_POST) if explain else ()
    texts = bodies(post.message.blocks + advice, file, forum.upload(file) if file and private else None)
    return [f"{text}\n\n{_mark(post, index)}" for index, text in enumerate(texts)]


def _mark(post: Post, index: int) -> str:
    return f"<!-- duelbot {post.id} {index} -->"


def _has_arrived(forum: Forum, topic: Topic | None, mark: str) -> bool:
    return topic is not None and any(
        forum.settings.is_referee(post.author.username) and post.raw.rstrip().endswith(mark)
        for post in topic.post_stream.posts
    )
