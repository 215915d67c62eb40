"""Putting an outbox item that was set aside back in the outbox, for a mod or the operator."""

import msgspec

from engine.storage.outbox_items import OutboxItem, Send, SetAside, queue_name
from engine.storage.records import FORMAT
from engine.storage.transaction import Transaction
from engine.text.refusals import Illegal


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
