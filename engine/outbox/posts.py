"""Handing one message to its platform."""

from collections.abc import Callable, Mapping

from engine.ports.chat import Chat, Migration, Moved, Post, TryLater, Undeliverable
from engine.storage.outbox_items import OutboxQueue, Send
from engine.text.people import Place


def post(chats: Mapping[str, Chat], send: Send, queue: OutboxQueue, moved: Callable[[Migration], None]) -> None:
    """Send the outbox item that the queue is trying. If its community has a new id, the queue follows it."""
    chat = chats.get(send.to.platform)
    if chat is None:
        raise Undeliverable(f"{send.to.platform} is not configured")
    to = queue.redirect or send.to
    in_series = bool(send.duel) and isinstance(send.to, Place)
    try:
        chat.send(
            Post(id=queue.trying, to=to, message=send.message, in_series=in_series, is_retry=queue.is_retrying),
            queue.memo,
        )
    except Moved as news:
        if isinstance(to, Place):
            moved(Migration(to.platform, to.community, news.place.community))
        queue.redirect, queue.memo = news.place, {}
        raise TryLater("moved", 0) from None
