"""Turning posts into requests, whether a webhook brought them or we went to look."""

from collections.abc import Callable, Iterator
from functools import cache

from msgspec import Struct

from adapters.chat.discourse.api import Forum
from adapters.chat.discourse.records import ForumPost, User, named
from adapters.chat.discourse.settings import NAME
from adapters.chat.discourse.typed import TypedCommand, find_command
from adapters.chat.payloads import Malformed, decode
from adapters.chat.platform import Webhook
from engine.ports.chat import Request, TryLater, Undeliverable
from engine.text.messages import line
from engine.text.people import Person, Place, Reply
from engine.text.words import MINUTE

PAGE_SIZE = 50
MOST_PAGES = 10
"""Of each list. The whole forum shares 60 API calls a minute."""

_PM_TIMEOUT = 5.0
_REMEMBER_FOR = 10 * MINUTE
_MOST_REMEMBERED = 1000
_NEW_USER = line(
    "The forum counts you as a new user, so by default it takes only 10 replies a day from you, PMs included. "
    "A duel can need more, and its clock will not wait. Before you duel, ask an admin to raise your trust level to 2. "
    "New users cannot start a PM either, so reply here whenever you need to tell me something privately."
)


class _Event(Struct):
    post: ForumPost


class Inbox:
    def __init__(self, forum: Forum, clock: Callable[[], int]) -> None:
        self._forum = forum
        self._settings = forum.settings
        self._clock = clock
        self._not_ours_until: dict[int, int] = {}

    def read(self, webhook: Webhook) -> Request | None:
        if webhook.headers.get("x-discourse-event") != "post_created":
            return None
        post = decode(webhook.body, _Event).post
        if post.topic_archetype not in ("regular", "banner", "private_message"):
            raise Malformed("the post does not say whether it is public")
        private = post.topic_archetype == "private_message"
        command = self._command(post, private=private)
        if command is None or (private and not self._is_to_referee(post, command)):
            return None
        return self._request(post, command, private=private)

    def missed(self, since: int) -> list[Request]:
        partner = cache(self._partner)
        requests = {
            post.id: self._request(post, command, private=private)
            for private in (False, True)
            for post in self._posts_since(since, private=private)
            if (command := self._command(post, private=private))
            and (not private or partner(post.topic_id) == post.user_id)
        }
        return [requests[post_id] for post_id in sorted(requests)]

    def _posts_since(self, since: int, *, private: bool) -> Iterator[ForumPost]:
        before = None
        for _ in range(MOST_PAGES):
            page = self._forum.newest_posts(private=private, before=before)
            yield from (post for post in page if post.sent_at >= since)
            if len(page) < PAGE_SIZE or page[-1].sent_at < since:
                return
            before = page[-1].id

    def _command(self, post: ForumPost, *, private: bool) -> TypedCommand | None:
        if not post.is_as_written or post.author.is_bot(self._settings):
            return None
        command = find_command(post.raw, self._settings.username)
        return command if command and (private or not command.is_bare) else None

    def _is_to_referee(self, post: ForumPost, command: TypedCommand) -> bool:
        """The webhook brings everyone's PMs and names no recipient, so we have to ask.

        A PM that is not ours is remembered for a while, or other people's chatter would use up the API's limit.
        """
        now = self._clock()
        if command.is_bare and self._not_ours_until.get(post.topic_id, 0) > now:
            return False
        partner = self._partner(post.topic_id)
        if partner is None:
            if len(self._not_ours_until) >= _MOST_REMEMBERED:
                self._not_ours_until.clear()
            self._not_ours_until[post.topic_id] = now + _REMEMBER_FOR
        else:
            self._not_ours_until.pop(post.topic_id, None)
        return partner == post.user_id

    def _partner(self, topic_id: int) -> int | None:
        try:
            topic = self._forum.topic(str(topic_id), _PM_TIMEOUT)
        except Undeliverable as fault:
            raise TryLater(fault.code) from None  # it may be a move, so the forum should send it again
        return topic.partner(self._settings) if topic else None

    def _request(self, post: ForumPost, command: TypedCommand, *, private: bool) -> Request:
        community, topic = self._settings.community, str(post.topic_id)
        sender = post.author.as_person(self._settings)
        route = {"topic": topic, "post": str(post.post_number), "user": sender.id, "handle": sender.handle}
        return Request(
            delivery=f"{community}:{post.id}",
            sender=sender,
            parts=command.parts,
            attachments=command.attachments,
            preamble=command.preamble,
            community=community,
            place=None if private else Place(NAME, community, topic),
            reply=Reply(NAME, {**route, "private": "yes"} if private else route),
            private=private,
            wordy=True,
            sent_at=post.sent_at,
            is_admin=post.author.is_staff,
            replying_to=self._addressee(post),
            caution=_NEW_USER if post.is_by_a_new_user else None,
        )

    def _addressee(self, post: ForumPost) -> Person | None:
        to = post.reply_to_user
        if to is None or self._settings.is_referee(to.username):
            return None
        if to.id is None:
            return named(to.username.lower(), self._settings.username)
        return User(to.id, to.username).as_person(self._settings)
