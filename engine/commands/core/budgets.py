"""How much one member can ask of the referee, so that nobody can flood a chat or keep the service busy.

Costs are in seconds: a budget holds `ALLOWANCE` of them, and one comes back each second. A move that someone else is
waiting for is free, and so an ordinary one writes nothing here.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal

from msgspec.structs import replace

from engine.league.model.duels import duel_key
from engine.league.model.players import direct_to
from engine.ports.chat import Request
from engine.ports.store import Key
from engine.storage.outbox_items import Send, queue_name
from engine.storage.records import UNREADABLE, Record, short_hash
from engine.storage.transaction import Transaction
from engine.text.messages import Message, line, message
from engine.text.people import Place, Reply
from engine.text.words import MINUTE, duration_text

ALLOWANCE = 8 * MINUTE
REST = 2 * MINUTE
"""For how long a member who has spent it all is not answered."""

MOD_COMMAND = 1
PRIVATE_COMMAND = 2
DUEL_POST = 4
PUBLIC_MESSAGE = 6
NEW_DUEL = 20
"""Each duel has a queue, and so a turn, of its own when a chat's messages have to wait."""
LONG_ANSWER = 2
"""On top of that, for odds or a duel's log."""
FILE_CHECK = 15


class OverBudget(Exception):
    """The sender has spent their budget, and nobody is waiting for this command."""


class Budget(Record):
    """An account's, in every league, so that its key follows from the request alone."""

    stored_as: ClassVar = "budget"
    address: ClassVar = ("budget#{digest}", "budget")

    digest: str
    spent: int = 0
    at: int = 0
    """When that much was spent."""
    refused_at: int = 0

    def expires(self) -> int:
        return max(self.at + self.spent, self.refused_at + REST)

    def spent_by(self, now: int) -> int:
        """Time counts in either direction, so a clock that was once ahead locks nobody out."""
        return max(self.spent - abs(now - self.at), 0)

    def is_resting(self, now: int) -> bool:
        return abs(now - self.refused_at) < REST

    def is_spent(self, now: int) -> bool:
        return self.is_resting(now) or self.spent_by(now) >= ALLOWANCE


@dataclass
class Charge:
    """What a command turns out to be, as far as its cost goes."""

    is_over_budget: bool = False
    awaited: Literal["move", "part of a move"] | None = None
    """Set where another player's duel is waiting for it."""
    is_by_mod: bool = False
    work: int = 0
    """The extra cost of heavy work. It adds up over lost races, since the work is done again."""

    @property
    def is_at_will(self) -> bool:
        """Whether any member could send it as often as they liked."""
        return not (self.awaited or self.is_by_mod)


def budget_key(request: Request) -> Key:
    return _blank(request).key


def is_over_budget(transaction: Transaction, request: Request) -> bool:
    return _budget_of(transaction, request).is_spent(transaction.now)


def settle(transaction: Transaction, request: Request, league: str, charge: Charge) -> None:
    """Each awaited move leaves its player half a budget at least, for whatever they ask before the next."""
    budget, now = _budget_of(transaction, request), transaction.now
    spent = budget.spent_by(now)
    if charge.is_at_will:
        transaction.revise_sends(lambda send: replace(send, can_wait=True))
    if charge.awaited == "move":
        if spent > ALLOWANCE // 2 or budget.is_resting(now):
            budget.spent, budget.at, budget.refused_at = min(spent, ALLOWANCE // 2), now, 0
    elif not charge.is_over_budget:
        cost = MOD_COMMAND if charge.is_by_mod else _cost_of_messages(transaction, request, league)
        budget.spent, budget.at = spent + cost + charge.work, now
        transaction.records.add(budget)


def slow_down(transaction: Transaction, request: Request, league: str) -> Message | None:
    """Tell the sender privately, once in each rest. Returns the answer, where nobody else would see one."""
    budget, now = _budget_of(transaction, request), transaction.now
    template = "That is too many commands, so I will ignore yours for {rest}. A move that someone awaits still counts."
    refusal = message(line(template, rest=duration_text(REST)))
    if budget.is_resting(now):
        return refusal if request.needs_answer else None
    budget.refused_at = now
    if request.private:
        return refusal
    if request.place and (direct := direct_to([request.sender], request.place)):
        transaction.enqueue(league, queue_name(direct), Send(direct, refusal))
    return None


def opens_a_duel(transaction: Transaction, league: str, send: Send) -> bool:
    return bool(send.duel) and not transaction.records.item(duel_key(league, send.duel))


def _blank(request: Request) -> Budget:
    return Budget(digest=short_hash("budget", request.sender.account, length=26))


def _budget_of(transaction: Transaction, request: Request) -> Budget:
    """A damaged one starts afresh."""
    blank = _blank(request)
    try:
        return transaction.records.peek(Budget, blank.key) or blank
    except UNREADABLE:
        return transaction.records.add(blank)


def _cost_of_messages(transaction: Transaction, request: Request, league: str) -> int:
    """What everyone sees costs most, since a chat's members share its rate limit."""
    costs = (
        NEW_DUEL if opens_a_duel(transaction, league, send) else DUEL_POST if send.duel else PUBLIC_MESSAGE
        for send in transaction.sends()
        if isinstance(send.to, Place) or (isinstance(send.to, Reply) and not request.private)
    )
    return max(costs, default=PRIVATE_COMMAND)
