"""Setting aside an outbox item that failed for good, and putting it back for a mod or the operator."""

import msgspec

from engine.ports.store import LARGEST_ITEM, Item
from engine.storage.outbox_items import OutboxItem, Send, SetAside, queue_name
from engine.storage.records import FORMAT
from engine.storage.transaction import Transaction
from engine.text.refusals import Illegal

LARGEST_ASIDE = LARGEST_ITEM - 4096


def set_aside(transaction: Transaction, league: str, stored: Item, error: str) -> None:
    transaction.records.remove(stored.key)
    item_id = stored.key.name.rpartition("#")[2]
    aside = SetAside(
        league=league, id=item_id, at=transaction.now, error=error, letter=stored.body, letter_format=stored.format
    )
    if len(aside.body().encode()) > LARGEST_ASIDE:  # JSON inside JSON grows
        aside.letter = ""
    transaction.records.get_or_add(aside)


def resend(transaction: Transaction, aside: SetAside, *, advice: str) -> None:
    """`advice` ends the refusal of an outbox item that a later release could send."""
    if aside.letter_format > FORMAT:
        template = "Message {id} has format {its}, and this release reads up to {ours}. {advice}"
        raise Illegal(template, id=aside.id, its=aside.letter_format, ours=FORMAT, advice=advice)
    try:
        item = msgspec.json.decode(aside.letter, type=OutboxItem)
    except msgspec.DecodeError:
        raise Illegal("Message {id} cannot be read: it is damaged, or was too large to keep.", id=aside.id) from None
    queue, effect = item.lane, item.effect
    if isinstance(effect, Send):  # outside its duel's series, where it would pass for the latest turn's notice
        queue, effect = queue_name(effect.to), Send(effect.to, effect.message)
    transaction.enqueue(aside.league, queue, effect)
    transaction.records.remove(aside.key)
