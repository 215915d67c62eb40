"""Slash commands, events and button presses, each turned into a request."""

import re
from typing import Annotated
from urllib.parse import parse_qsl

import msgspec
from msgspec import Meta, Struct

from adapters.chat.payloads import Malformed, decode
from adapters.chat.platform import Response, Webhook, json_response
from adapters.chat.slack.files import SharedFile
from adapters.chat.slack.rendering import INLINE
from adapters.chat.slack.routes import Route
from adapters.chat.slack.settings import NAME
from adapters.chat.slack.typed import SYSTEM_USERS, direct_command, first_mentioned, mentioned_command, slash_command
from engine.ports.chat import Joined, Request
from engine.text.people import Person, Place

TIMESTAMP = "x-slack-request-timestamp"
SIGNATURE = "x-slack-signature"

_TYPED_BY_PEOPLE = (None, "thread_broadcast", "file_share")
"""Message subtypes. The second is a thread reply with "Also send to channel" ticked, and the third has a file."""

Id = Annotated[str, Meta(min_length=1, max_length=255)]


class _Slash(Struct):
    command: Id
    team_id: Id
    channel_id: Id
    user_id: Id
    text: str = ""
    user_name: str = ""
    channel_name: str = ""
    response_url: str = ""
    trigger_id: str = ""


class _Event(Struct):
    type: str = ""
    subtype: str | None = None
    bot_id: str | None = None
    edited: object = None
    user: str = ""
    text: str = ""
    channel: str = ""
    channel_type: str = ""
    ts: str = ""
    thread_ts: str | None = None
    files: tuple[SharedFile, ...] = ()


class _Authorization(Struct):
    team_id: str | None = None
    user_id: str = ""
    is_bot: bool = True


class _Envelope(Struct):
    type: str
    challenge: str = ""
    team_id: str = ""
    event_id: str = ""
    event: _Event | None = None
    authorizations: tuple[_Authorization, ...] = ()

    @property
    def team(self) -> str:
        """The workspace that installed us. In a shared channel, `team_id` can be another."""
        return next((grant.team_id for grant in self.authorizations if grant.team_id), self.team_id)

    @property
    def bot(self) -> str:
        return next((grant.user_id for grant in self.authorizations if grant.is_bot), "")


class _Named(Struct):
    id: Id
    username: str = ""


class _Container(Struct):
    channel_id: str = ""
    message_ts: str = ""
    thread_ts: str | None = None


class _Action(Struct):
    value: str = ""
    action_ts: str = ""


class _Interaction(Struct):
    type: str
    user: _Named | None = None
    team: _Named | None = None
    channel: _Named | None = None
    container: _Container = msgspec.field(default_factory=_Container)
    actions: tuple[_Action, ...] = ()
    response_url: str = ""
    trigger_id: str = ""


def parse(webhook: Webhook) -> Request | Joined | Response:
    if webhook.body.lstrip().startswith(b"{"):
        return _event(decode(webhook.body, _Envelope))
    form = dict(parse_qsl(webhook.body.decode(errors="replace")))
    if "ssl_check" in form:
        return Response()
    if "payload" in form:
        return _press(decode(form["payload"], _Interaction), webhook)
    try:
        return _slash(msgspec.convert(form, _Slash), webhook)
    except msgspec.ValidationError:
        raise Malformed("the form is not a slash command") from None


def _slash(slash: _Slash, webhook: Webhook) -> Request:
    route = Route(slash.user_id, slash.channel_id, "", slash.response_url, webhook.received_at)
    typed = slash_command(slash.text)
    return Request(
        delivery=slash.trigger_id or webhook.headers.get(SIGNATURE, ""),
        sender=Person(NAME, slash.user_id, handle=slash.user_name),
        parts=typed.parts,
        attachments=typed.attachments,
        community=slash.team_id,
        place=route.place(slash.team_id),
        reply=route.reply,
        private=True,
        inline=INLINE,
        cannot_post=slash.channel_name.startswith("mpdm-"),  # a group conversation between people
        sent_at=_seconds(webhook.headers.get(TIMESTAMP, "")),
    )


def _event(envelope: _Envelope) -> Request | Joined | Response:
    if envelope.type == "url_verification":
        return json_response({"challenge": envelope.challenge})
    event = envelope.event
    if envelope.type != "event_callback" or event is None:
        return Response()
    if event.type != "member_joined_channel":
        return _message(event, envelope)
    is_us = envelope.team and event.channel and event.user and event.user == envelope.bot
    return Joined(Place(NAME, envelope.team, event.channel)) if is_us else Response()


def _message(event: _Event, envelope: _Envelope) -> Request | Response:
    bot, team = envelope.bot, envelope.team
    is_by_a_person = not event.bot_id and event.user not in ("", bot, *SYSTEM_USERS)
    if not is_by_a_person or event.edited is not None or event.subtype not in _TYPED_BY_PEOPLE:
        return Response()
    route = Route(event.user, event.channel, event.thread_ts or "")
    typed = None
    if event.type == "app_mention" and not route.is_direct:
        typed = mentioned_command(event.text, bot or first_mentioned(event.text))
    elif event.type == "message" and event.channel_type == "im":
        typed = direct_command(event.text, bot)
    if typed is None:
        return Response()
    if not (envelope.event_id and team and event.channel):
        raise Malformed("the event lacks its id, team or channel")
    return Request(
        delivery=envelope.event_id,
        sender=Person(NAME, event.user),
        parts=typed.parts,
        attachments=(*(file.attachment for file in event.files), *typed.attachments),
        community=team,
        place=route.place(team),
        reply=route.reply,
        private=route.is_direct,
        sent_at=_seconds(event.ts),
    )


def _press(press: _Interaction, webhook: Webhook) -> Request | Response:
    if press.type != "block_actions" or not press.actions or not press.actions[0].value:
        return Response()
    action, container = press.actions[0], press.container
    channel = press.channel.id if press.channel else container.channel_id
    if not (press.user and press.team and channel):
        raise Malformed("the press lacks its user, team or channel")
    # A message that has replies names itself as its thread, though it is read in the channel.
    thread = container.thread_ts if container.thread_ts != container.message_ts else None
    route = Route(press.user.id, channel, thread or "", press.response_url, webhook.received_at)
    return Request(
        delivery=press.trigger_id or f"{press.user.id}:{action.action_ts}",
        sender=Person(NAME, press.user.id, handle=press.user.username),
        parts=(action.value,),
        community=press.team.id,
        place=route.place(press.team.id),
        reply=route.reply,
        private=True,
        pressed=True,
        sent_at=_seconds(action.action_ts),
    )


def _seconds(ts: str) -> int | None:
    match = re.fullmatch(r"([0-9]{1,12})(\.[0-9]+)?", ts)
    return int(match[1]) if match else None
