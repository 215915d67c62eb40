"""Carrying out a request once, however often it is delivered, and getting its answer back to the sender."""

from typing import ClassVar

from msgspec import Struct

from engine.commands.core.banned_or_muted import held_back_names, unpublished, without_echo
from engine.commands.core.blocked_pings import spare_blockers
from engine.commands.core.budgets import Budget, Charge, OverBudget, budget_of, settle, slow_down
from engine.commands.core.context import CommandContext, RetryBinding
from engine.commands.core.dispatch import NotForUs, dispatch
from engine.commands.core.grammar import parse
from engine.commands.core.league_lookup import community_of, likely_keys, open_context
from engine.commands.core.link_codes import burn_exposed
from engine.commands.core.old_league import labelled
from engine.ports.chat import Request
from engine.ports.world import Incident, World
from engine.rules.game import GameFault
from engine.storage.outbox_items import answer_to
from engine.storage.records import UNREADABLE, NewerFormat, Record, short_hash
from engine.storage.transaction import Transaction, transact
from engine.text.messages import Line, Message, line, message
from engine.text.people import Direct
from engine.text.plain import plain_text
from engine.text.refusals import Refusal
from engine.text.words import DAY

RECEIPTS_KEPT = 30 * DAY

_REFUSED = (Refusal, *UNREADABLE)
"""An unreadable item gets an answer and no 5xx, which Telegram would repeat for a day, holding up the whole chat."""
_LONGEST_ECHO = 200


class Receipt(Record):
    """Proof that a request has been dealt with. It is committed with whatever the request changed."""

    stored_as: ClassVar = "receipt"
    address: ClassVar = ("receipt#{id}", "receipt")

    id: str
    at: int

    def expires(self) -> int:
        return self.at + RECEIPTS_KEPT


class Outcome(Struct, frozen=True):
    answer: Message | None = None
    """For the HTTP response."""
    more_follows: bool = False
    """Whether an answer is in the outbox."""
    refused: bool = False


def handle(world: World, request: Request) -> Outcome:
    community = community_of(request)
    if community and world.communities and community not in world.communities:
        closed = message(line("This referee does not serve this community."))
        return Outcome(closed if request.inline else None, refused=True)
    if request.sent_at is not None and request.sent_at < world.clock() - RECEIPTS_KEPT:
        return Outcome()
    if request.suggesting:
        return _suggest(Transaction(world), request)
    binding = RetryBinding()
    return transact(world, lambda transaction: _decide(transaction, request, binding))


def apologise(transaction: Transaction, request: Request) -> Outcome:
    receipt = _receipt(request, transaction.now)
    if transaction.records.item(receipt.key):
        return Outcome()
    transaction.records.add(receipt)
    apology = message(
        line("I cannot carry that out, through a fault of my own. Nothing has changed."),
        line("Tell whoever runs the bot. If a clock is running against you, it will start again."),
    )
    return _answering(transaction, request, "", apology, refused=True)


def _receipt(request: Request, now: int) -> Receipt:
    return Receipt(id=short_hash(request.sender.platform, request.delivery, length=26), at=now)


def _decide(transaction: Transaction, request: Request, binding: RetryBinding) -> Outcome:
    receipt = _receipt(request, transaction.now)
    own_keys = [receipt.key, Budget.blank(request).key]
    charge = binding.charge = Charge(work=binding.charge.work)
    league, refused, hides_echo, held_back = "", False, False, set[str]()
    try:
        args = parse(request.parts, cut=request.wordy)
        transaction.records.load([*own_keys, *likely_keys(request, args)])
        if transaction.records.item(receipt.key):
            return Outcome()
        charge.is_over_budget = budget_of(transaction, request).is_spent(transaction.now)
        ctx = open_context(transaction, request, args, binding)
        league, hides_echo = ctx.league.id, ctx.is_sender_restrained and not request.private
        held_back = held_back_names(ctx)
        answer, refused = _carry_out(ctx, held_back)
    except NotForUs:
        transaction.start_over()
        burn_exposed(transaction, request)
        return Outcome()
    except (OverBudget, *_REFUSED) as fault:
        transaction.start_over()
        transaction.records.load(own_keys)
        if transaction.records.item(receipt.key):
            return Outcome()
        if isinstance(fault, OverBudget) or budget_of(transaction, request).is_spent(transaction.now):
            transaction.records.add(receipt)
            burn_exposed(transaction, request)
            return _answering(transaction, request, league, slow_down(transaction, request, league), refused=True)
        why = _explanation(transaction.world, league, fault)
        buttons = fault.buttons if isinstance(fault, Refusal) else ()
        answer = message(without_echo(why, request, held_back) if hides_echo else why, buttons=buttons)
        refused, charge = True, Charge(work=charge.work)
    transaction.records.add(receipt)
    outcome = _answering(transaction, request, league, burn_exposed(transaction, request, answer), refused=refused)
    settle(transaction, request, league, charge)
    return outcome


def _carry_out(ctx: CommandContext, held_back: set[str]) -> tuple[Message | None, bool]:
    """The answer, and whether it is a refusal."""
    _caution(ctx)
    try:
        answer = labelled(ctx.league, dispatch(ctx)) or _acknowledgement(ctx.request, ctx.league.last_post)
    except GameFault as fault:
        from engine.league.duels.game_faults import recover  # it brings in endings, which few commands need

        return message(recover(ctx.league, fault)), True
    if ctx.charge.is_over_budget and not ctx.charge.awaited:
        raise OverBudget
    if ctx.charge.is_over_budget and ctx.charge.awaited != "move" and answer and not _fits_inline(ctx.request, answer):
        return None, False
    spare_blockers(ctx)
    return unpublished(ctx, answer, held_back | held_back_names(ctx)), False


def _caution(ctx: CommandContext) -> None:
    request, player = ctx.request, ctx.sender
    if request.caution and request.community and player and not player.is_cautioned:
        player.is_cautioned = True
        ctx.league.send(Direct(request.sender.platform, request.community, request.sender), message(request.caution))


def _answering(
    transaction: Transaction, request: Request, league: str, answer: Message | None, *, refused: bool
) -> Outcome:
    """The answer goes in the HTTP response if it fits there, and otherwise into the outbox."""
    if answer is None or _fits_inline(request, answer):
        return Outcome(answer, refused=refused)
    transaction.enqueue(league, *answer_to(request, answer))
    return Outcome(more_follows=True, refused=refused)


def _explanation(world: World, league: str, fault: Exception) -> Line:
    if isinstance(fault, Refusal):
        return fault.line
    world.report(Incident.unreadable(fault, league))
    if isinstance(fault, NewerFormat):
        return line("{fault} Nothing has changed. Ask whoever runs the bot to upgrade it.", fault=str(fault))
    return line("A stored record that this needs is damaged. Nothing has changed. Ask whoever runs the bot to mend it.")


def _acknowledgement(request: Request, posted: Message | None) -> Message | None:
    """Whoever typed where nobody else can see is told that it worked, since the news goes elsewhere."""
    if posted is None or not request.private or request.pressed:
        return None
    first = next((block for block in posted.blocks if isinstance(block, Line)), Line())
    is_short = len(plain_text([first])) <= _LONGEST_ECHO
    return message(line("Done, and posted for all to see{end}", end=line(": {it}", it=first) if is_short else "."))


def _fits_inline(request: Request, answer: Message) -> bool:
    if not request.inline or answer.file or (request.toast and answer.buttons):
        return False
    return len(plain_text(answer.blocks)) <= request.inline


def _suggest(transaction: Transaction, request: Request) -> Outcome:
    from engine.commands.status import suggestions  # like every command, only when it is used

    try:
        return Outcome(
            suggestions(open_context(transaction, request, parse(request.parts, cut=request.wordy), RetryBinding()))
        )
    except _REFUSED:
        return Outcome(message())
