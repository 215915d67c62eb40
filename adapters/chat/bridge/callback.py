"""The events that we send to the bridge: posts and mutes."""

from collections.abc import Callable
from hashlib import sha256
from typing import cast, get_args

import msgspec

from adapters.chat import http
from adapters.chat.bridge.rendering import Json, contents
from adapters.chat.bridge.settings import NAME, VERSION, Settings
from adapters.chat.bridge.signing import signed_headers
from adapters.chat.bridge.users import community_of, user_json
from adapters.chat.splitting import unsent
from engine.ports.chat import Memo, MuteOutcome, Post, TryLater, Undeliverable
from engine.text.people import Destination, Direct, Person, Place, Reply

_TOO_EARLY = 425


class Callback:
    def __init__(self, settings: Settings, clock: Callable[[], int]) -> None:
        self._settings = settings
        self._clock = clock

    def post(self, post: Post, memo: Memo) -> None:
        address = _address(post.to)
        series = memo.setdefault("series", post.id) if post.in_series else None
        for index, content in unsent(post, contents(post.message, address["community"]), memo):
            self._send("post", f"{post.id}-{index + 1}", {**address, "series": series, **content})

    def change_mute(self, kind: str, community: str, person: Person, until: int, **details: str) -> MuteOutcome:
        if community_of(person) != community:
            return "refused"
        if until <= self._clock():
            return "too late"
        event_id = f"{kind}-{sha256(f'{person.id} {until}'.encode()).hexdigest()[:32]}"
        data = {"community": community, "user": user_json(person), "until": until, **details}
        outcome = self._send(kind, event_id, data).get("outcome")
        return cast("MuteOutcome", outcome) if outcome in get_args(MuteOutcome) else "unsupported"

    def _send(self, kind: str, event_id: str, data: Json) -> Json:
        body = msgspec.json.encode({"version": VERSION, "type": kind, "data": data})
        headers = signed_headers(self._settings.keys(), event_id, self._clock(), body)
        answer = http.call("POST", self._settings.callback_url, headers=headers, body=body)
        if answer.is_passing_fault or answer.status == _TOO_EARLY:
            raise TryLater(f"bridge {answer.status}", answer.retry_after())
        if not answer.is_success:
            raise Undeliverable(f"bridge {answer.status}")
        return answer.json()


def _address(to: Destination) -> Json:
    nowhere: Json = dict.fromkeys(("community", "place", "user", "answers"))
    match to:
        case Place(community=community, channel=channel, thread=thread):
            return nowhere | {"community": community, "place": _place(channel, thread)}
        case Direct(person=person):
            return nowhere | {"community": community_of(person), "user": user_json(person)}
        case Reply(route=route):
            place = _place(route["channel"], route["thread"]) if "channel" in route else None
            sender = user_json(Person(NAME, route["id"], route["name"], route["handle"]))
            return {"community": route["community"], "place": place, "user": sender, "answers": route["event"]}


def _place(channel: str, thread: str) -> Json:
    return {"channel": channel, "thread": thread or None}
