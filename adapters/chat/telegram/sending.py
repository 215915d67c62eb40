"""Delivering a post: its text, its buttons and its file."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from adapters.chat.splitting import unsent
from adapters.chat.telegram.api import TOPIC_GONE, Api
from adapters.chat.telegram.keyboard import keyboard
from adapters.chat.telegram.rendering import render
from adapters.chat.telegram.updates import COMMENTS
from engine.ports.chat import Memo, Moved, Post, TryLater, Undeliverable
from engine.text.messages import File
from engine.text.people import Destination, Direct, Place, Reply

Fields = Mapping[str, object]

_AS_HTML = {"parse_mode": "HTML", "link_preview_options": {"is_disabled": True}}


def send(api: Api, post: Post, memo: Memo) -> None:
    message = post.message
    texts = render(message.beside_buttons) or (["…"] if message.buttons else [])  # buttons cannot stand alone
    parts: list[str | File] = [*texts, message.file] if message.file else [*texts]
    for index, part in unsent(post, parts, memo):
        ends_the_text = index == max(len(texts) - 1, 0)
        markup = {"reply_markup": keyboard(message.buttons)} if ends_the_text and message.buttons else {}
        address = _address(post.to, memo)
        sent = _deliver(api, part, {**address, **markup})
        if isinstance(post.to, Place) and post.to.thread.startswith(COMMENTS) and _answers_a_member(sent):
            memo["no comments"] = "yes"
        if ends_the_text and post.in_series:
            _remove_spent_buttons(api, memo)
            if markup:
                memo["buttons"] = f"{address['chat_id']} {sent['message_id']}"


def _answers_a_member(sent: Mapping[str, Any]) -> bool:
    """Then the chain of replies is not a channel's comments, and each further post would notify its author."""
    return "reply_to_message" in sent and not sent["reply_to_message"].get("is_automatic_forward")


def _address(to: Destination, memo: Memo) -> Fields:
    match to:
        case Place(thread=thread) if thread.startswith(COMMENTS):
            chat, topic, answering = to.channel, "", "" if "no comments" in memo else thread.removeprefix(COMMENTS)
        case Place():
            chat, topic, answering = to.channel, to.thread, ""
        case Direct():
            chat, topic, answering = to.person.id, "", ""
        case Reply(route=route):
            chat, topic, answering = route["chat"], route.get("topic", ""), route.get("message", "")
    if not chat:
        raise Undeliverable("known only by username")
    address: dict[str, object] = {"chat_id": int(chat)}
    if topic:
        address["message_thread_id"] = int(topic)
    if answering:
        address["reply_parameters"] = {"message_id": int(answering), "allow_sending_without_reply": True}
    return address


def _deliver(api: Api, part: str | File, fields: Fields) -> Any:
    """If its topic was deleted, it goes to the group's General topic."""
    try:
        return _call(api, part, fields)
    except Undeliverable as fault:
        if fault.code != TOPIC_GONE:
            raise
    return _call(api, part, {name: value for name, value in fields.items() if name != "message_thread_id"})


def _call(api: Api, part: str | File, fields: Fields) -> Any:
    if isinstance(part, str):
        return api.call("sendMessage", {**fields, "text": part, **_AS_HTML})
    form = {name: msgspec.json.encode(value).decode() for name, value in fields.items()}
    content = part.text.encode() or b"\n"  # an empty file is refused
    return api.upload("sendDocument", {**form, "document": (part.name, content, part.media_type)})


def _remove_spent_buttons(api: Api, memo: Memo) -> None:
    """The engine refuses a press on a spent button, so one that is left behind is only untidy."""
    if spent := memo.pop("buttons", None):
        chat, message = map(int, spent.split())
        with suppress(TryLater, Undeliverable, Moved):
            api.call("editMessageReplyMarkup", {"chat_id": chat, "message_id": message, "reply_markup": keyboard(())})
