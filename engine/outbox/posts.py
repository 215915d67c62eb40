"""Handing one message to its platform."""

from collections.abc import Callable, Mapping

from engine.ports.chat import Chat, Migration, Moved, Post, TryLater, Undeliverable
from engine.storage.outbox_items import Lane, Send
from engine.text.people import Place


def post(chats: Mapping[str, Chat], send: Send, lane: Lane, moved: Callable[[Migration], None]) -> None:
    """Send the letter that the lane is trying. If its community has a new id, the lane follows it."""
    chat = chats.get(send.to.platform)
    if chat is None:
        raise Undeliverable(f"{send.to.platform} is not configured")
    to = lane.redirect or send.to
    in_series = bool(send.duel) and isinstance(send.to, Place)
    try:
        chat.send(
            Post(id=lane.trying, to=to, message=send.message, in_series=in_series, is_retry=lane.is_retrying), lane.memo
        )
    except Moved as news:
        if isinstance(to, Place):
            moved(Migration(to.platform, to.community, news.place.community))
        lane.redirect, lane.memo = news.place, {}
        raise TryLater("moved", 0) from None
