"""Receipts, by which a request takes effect once however often it is delivered."""

from collections.abc import Iterable
from typing import ClassVar

from engine.ports.chat import Request
from engine.ports.store import Key
from engine.storage.records import Record, short_hash
from engine.storage.transaction import Transaction
from engine.text.words import DAY

RECEIPTS_KEPT = 30 * DAY


class Receipt(Record):
    """Proof that a request has been dealt with. It is committed with whatever the request changed."""

    stored_as: ClassVar = "receipt"
    address: ClassVar = ("receipt#{id}", "receipt")

    id: str
    at: int

    def expires(self) -> int:
        return self.at + RECEIPTS_KEPT


def has_receipt(transaction: Transaction, request: Request, *, also_load: Iterable[Key] = ()) -> bool:
    """`also_load` is fetched in the same round trip."""
    key = _receipt(transaction, request).key
    transaction.records.load([key, *also_load])
    return transaction.records.item(key) is not None


def add_receipt(transaction: Transaction, request: Request) -> None:
    transaction.records.add(_receipt(transaction, request))


def _receipt(transaction: Transaction, request: Request) -> Receipt:
    return Receipt(id=short_hash(request.sender.platform, request.delivery, length=26), at=transaction.now)
