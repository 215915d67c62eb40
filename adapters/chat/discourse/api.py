"""Calls to the forum's API, and what its errors mean."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from msgspec import Struct

from adapters.chat import http
from adapters.chat.discourse.records import ForumPost, Topic, User
from adapters.chat.discourse.settings import Settings, is_username
from adapters.chat.downloads import Download, Hosts, origin_of
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import File
from engine.text.people import Person

T = TypeVar("T")

RATE_LIMIT_WINDOW = 60.0

_OUT_OF_SIGHT = (403, 404, 410)


class _Profile(Struct):
    user: User


class _Listing(Struct):
    latest_posts: tuple[ForumPost, ...] = ()
    private_posts: tuple[ForumPost, ...] = ()


class _Created(Struct):
    id: int | None = None
    topic_id: int | None = None
    action: str = ""


class _Upload(Struct):
    short_url: str


class Forum:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._credentials = {"Api-Key": settings.api_key, "Api-Username": settings.username}

    def user(self, person: Person) -> User | None:
        """The account as it is now. An id outranks a handle, which can pass to someone else after a rename."""
        if is_username(person.handle):
            profile = self._find(f"/u/{quote(person.handle)}.json", _Profile)
            if profile and person.id in ("", str(profile.user.id)):
                return profile.user
        return self.staff_record(person.id) if person.id else None

    def staff_record(self, user_id: str) -> User | None:
        """The account as staff see it, with its penalties."""
        return self._find(f"/admin/users/{quote(user_id, safe='')}.json", User)

    def topic(self, topic_id: str, timeout: float = http.PATIENT) -> Topic | None:
        """A topic with its last 20 posts, or None if the referee cannot see it."""
        return self._find(f"/t/{topic_id}/last.json?include_raw=true", Topic, timeout)

    def topic_known_as(self, external_id: str) -> str | None:
        """The id of the topic that we opened under this name. The forum answers with a redirect to it."""
        answer = self._call("GET", f"/t/external_id/{external_id}.json")
        found = re.search(r"/t/(?:[^/]+/)?([0-9]+)\.json", answer.headers.get("Location", ""))
        return found[1] if found else None

    def newest_posts(self, *, private: bool, before: int | None) -> tuple[ForumPost, ...]:
        """One page, newest first."""
        path = "/private-posts.json" if private else "/posts.json"
        listing = _read(self._call("GET", f"{path}?before={before}" if before else path), _Listing)
        return listing.private_posts if private else listing.latest_posts

    def create_post(self, fields: Mapping[str, object]) -> str:
        """Returns the id of the post's topic."""
        created = _read(self._call("POST", "/posts.json", json=fields), _Created)
        if created.action == "enqueued":
            raise Undeliverable("held for approval")
        if created.id is None or created.topic_id is None:
            raise Undeliverable("no post was created")
        return str(created.topic_id)

    def upload(self, file: File) -> str | None:
        """The address that attaches the file to a PM, or None if the forum does not take it."""
        form: dict[str, str | http.Upload] = {
            "upload_type": "composer",
            "for_private_message": "true",
            "synchronous": "true",
            "file": (file.name, file.text.encode(errors="replace"), file.media_type),
        }
        try:
            return _read(self._call("POST", "/uploads.json", multipart=form), _Upload).short_url
        except Undeliverable:
            return None

    def uploaded(self, short_name: str, download: Download) -> bytes:
        """A forum that keeps its uploads elsewhere redirects there, and that host is not sent the key."""
        forum, storage = self.settings.url.rstrip("/"), self.settings.uploads_url
        hosts: Hosts = ({origin_of(storage): {}} if storage else {}) | {origin_of(forum): self._credentials}
        return download.get(f"{forum}/uploads/short-url/{quote(short_name, safe='')}", hosts)

    def penalise(self, user: User, action: str, fields: Mapping[str, str]) -> int:
        """Silence or unsilence. Returns the status, which says why a penalty was refused."""
        return self._call("PUT", f"/admin/users/{user.id}/{action}.json", json=fields).status

    def _find(self, path: str, kind: type[T], timeout: float = http.PATIENT) -> T | None:
        answer = self._call("GET", path, timeout=timeout)
        return None if answer.status in _OUT_OF_SIGHT else _read(answer, kind)

    def _call(self, method: str, path: str, **options: Any) -> http.Answer:
        """It takes the options of `http.call`."""
        headers = self._credentials | {"Accept": "application/json"}
        answer = http.call(method, self.settings.url.rstrip("/") + path, headers=headers, **options)
        if answer.status == 429:
            extras = answer.json().get("extras")
            wait = answer.retry_after(extras.get("wait_seconds") if isinstance(extras, dict) else None)
            raise TryLater("HTTP 429", RATE_LIMIT_WINDOW if wait is None else wait)
        if answer.is_passing_fault:
            raise TryLater(f"HTTP {answer.status}", answer.retry_after())
        return answer


def _read(answer: http.Answer, kind: type[T]) -> T:
    """An error gives only its status: the forum's explanation can quote what we sent."""
    if answer.status != 200:
        raise Undeliverable(f"HTTP {answer.status}")
    return answer.read(kind)
