"""Presses on buttons. The group sees neither a press nor its answer, so a button can carry a secret move."""

from adapters.chat.platform import Response, json_response
from adapters.chat.telegram.settings import NAME, Settings
from adapters.chat.telegram.updates import CallbackQuery
from adapters.chat.text import clipped
from engine.ports.chat import Request
from engine.text.messages import Message
from engine.text.people import Reply
from engine.text.plain import plain_text

LONGEST_ALERT = 200


def read(press: CallbackQuery, delivery: str) -> Request | Response:
    if not press.data or press.presser.person.is_bot:
        return _answer(press.id, "")
    place = press.message.place if press.message else None
    return Request(
        delivery=delivery,
        sender=press.presser.person,
        parts=(press.data,),
        community=place.community if place else None,
        place=place,
        reply=Reply(NAME, {"chat": str(press.presser.id), "press": press.id}),
        private=True,
        inline=LONGEST_ALERT,
        toast=True,
        pressed=True,
    )


def respond(request: Request, answer: Message | None, settings: Settings, *, more_follows: bool) -> Response:
    text = plain_text(answer.blocks).strip() if answer else ""
    if not text and more_follows and request.place:
        text = (
            f"The answer goes to your private chat with @{settings.handle}. "
            "If you have none yet, open it and tap Start, then press this button again."
        )
    return _answer(request.reply.route["press"], text)


def _answer(press_id: str, text: str) -> Response:
    """A button spins until its press is answered, even if there is nothing to say."""
    alert = {"text": clipped(text, LONGEST_ALERT), "show_alert": True} if text else {}
    return json_response({"method": "answerCallbackQuery", "callback_query_id": press_id, **alert})
