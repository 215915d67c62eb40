"""Handing one message to its platform."""

from engine.league.model.leagues import migrate
from engine.ports.chat import Migration, Moved, Post, TryLater, Undeliverable
from engine.ports.world import World
from engine.storage.outbox_items import OutboxQueue, Send
from engine.text.people import Place


def post(world: World, send: Send, queue: OutboxQueue) -> None:
    """Send the outbox item that the queue is trying. If its community has a new id, the queue follows it."""
    chat = world.chats.get(send.to.platform)
    if chat is None:
        raise Undeliverable(f"{send.to.platform} is not configured")
    to = queue.redirect or send.to
    in_series = bool(send.duel) and isinstance(send.to, Place)
    if send.duel and chat.omits_names() and not queue.has_renewed_names:
        from engine.outbox.renamings import renew_names  # no webhook needs it

        queue.has_renewed_names = renew_names(world, queue.league, send.duel, to)
    try:
        chat.send(
            Post(
                id=queue.trying,
                to=to,
                message=send.message,
                in_series=in_series,
                is_answer=bool(send.chat),
                is_retry=queue.is_retrying,
            ),
            queue.memo,
        )
    except Moved as news:
        if isinstance(to, Place):
            migrate(world, Migration(to.platform, to.community, news.place.community))
        queue.redirect, queue.memo = news.place, {}
        raise TryLater("moved", 0) from None
