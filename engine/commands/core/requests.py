"""Carrying out a request once, however often it is delivered, and getting its answer back to the sender."""

from msgspec import Struct

from engine.commands.core.banned_or_muted import held_back_names, refusals_without_echo, unpublished
from engine.commands.core.blocked_pings import spare_blockers
from engine.commands.core.budgets import Charge, OverBudget, budget_key, is_over_budget, settle, slow_down
from engine.commands.core.context import CommandContext, RetryBinding
from engine.commands.core.dispatch import NotForUs, dispatch
from engine.commands.core.grammar import parse
from engine.commands.core.league_lookup import community_of, likely_keys, open_context
from engine.commands.core.link_codes import burn_exposed
from engine.commands.core.old_league import with_old_league_note
from engine.commands.core.receipts import RECEIPTS_KEPT, add_receipt, has_receipt
from engine.ports.chat import Request
from engine.ports.world import Incident, World
from engine.rules.game import GameFault
from engine.storage.outbox_items import answer_to
from engine.storage.records import UNREADABLE, NewerFormat
from engine.storage.transaction import Transaction, transact
from engine.text.messages import Line, Message, line, message
from engine.text.people import Direct
from engine.text.plain import plain_text
from engine.text.refusals import Refusal

_REFUSED = (Refusal, *UNREADABLE)
"""An unreadable item gets an answer and no 5xx, which Telegram would repeat for a day, holding up the whole chat."""
_LONGEST_ECHO = 200


class Outcome(Struct, frozen=True):
    answer: Message | None = None
    """For the HTTP response."""
    more_follows: bool = False
    """Whether an answer is in the outbox."""
    refused: bool = False


def handle(world: World, request: Request) -> Outcome:
    if (community := community_of(request)) and not world.serves(community):
        closed = message(line("This referee does not serve this community."))
        return Outcome(closed if request.inline else None, refused=True)
    if request.sent_at is not None and request.sent_at < world.clock() - RECEIPTS_KEPT:
        return Outcome()
    if request.suggesting:
        return _suggest(Transaction(world), request)
    binding = RetryBinding()
    return transact(world, lambda transaction: _decide(transaction, request, binding))


def apologise(transaction: Transaction, request: Request) -> Outcome:
    if has_receipt(transaction, request):
        return Outcome()
    add_receipt(transaction, request)
    apology = message(
        line("I cannot carry that out, through a fault of my own. Nothing has changed."),
        line("Tell whoever runs the bot. If a clock is running against you, it will start again."),
    )
    return _answering(transaction, request, "", apology, refused=True)


def _decide(transaction: Transaction, request: Request, binding: RetryBinding) -> Outcome:
    league, binding.charge = "", Charge(work=binding.charge.work)
    try:
        args = parse(request.parts, cut=request.wordy)
        if has_receipt(transaction, request, also_load=[budget_key(request), *likely_keys(request, args)]):
            return Outcome()
        binding.charge.is_over_budget = is_over_budget(transaction, request)
        ctx = open_context(transaction, request, args, binding)
        league, held_back = ctx.league.id, held_back_names(ctx)
        with refusals_without_echo(ctx, held_back):
            answer, refused = _carry_out(ctx, held_back)
    except NotForUs:
        transaction.start_over()
        burn_exposed(transaction, request)
        return Outcome()
    except (OverBudget, *_REFUSED) as fault:
        transaction.start_over()
        return _refuse(transaction, request, league, fault, Charge(work=binding.charge.work))
    return _conclude(transaction, request, league, answer, binding.charge, refused=refused)


def _refuse(transaction: Transaction, request: Request, league: str, fault: Exception, charge: Charge) -> Outcome:
    if has_receipt(transaction, request, also_load=[budget_key(request)]):
        return Outcome()
    if isinstance(fault, OverBudget) or is_over_budget(transaction, request):
        add_receipt(transaction, request)
        burn_exposed(transaction, request)
        return _answering(transaction, request, league, slow_down(transaction, request, league), refused=True)
    why = _explanation(transaction.world, league, fault)
    return _conclude(transaction, request, league, why, charge, refused=True)


def _conclude(
    transaction: Transaction, request: Request, league: str, answer: Message | None, charge: Charge, *, refused: bool
) -> Outcome:
    """The budget comes last, since an answer in the outbox is part of the cost."""
    add_receipt(transaction, request)
    outcome = _answering(transaction, request, league, burn_exposed(transaction, request, answer), refused=refused)
    settle(transaction, request, league, charge)
    return outcome


def _carry_out(ctx: CommandContext, held_back: set[str]) -> tuple[Message | None, bool]:
    """The answer, and whether it is a refusal."""
    _send_caution(ctx)
    try:
        answer = with_old_league_note(ctx.league, dispatch(ctx)) or _acknowledgement(ctx.request, ctx.league.last_post)
    except GameFault as fault:
        from engine.league.duels.game_faults import recover  # it brings in endings, which few commands need

        return message(recover(ctx.league, fault)), True
    if ctx.charge.is_over_budget and not ctx.charge.awaited:
        raise OverBudget
    if ctx.charge.is_over_budget and ctx.charge.awaited != "move" and answer and not _fits_inline(ctx.request, answer):
        return None, False
    spare_blockers(ctx)
    return unpublished(ctx, answer, held_back | held_back_names(ctx)), False


def _send_caution(ctx: CommandContext) -> None:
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


def _explanation(world: World, league: str, fault: Exception) -> Message:
    if isinstance(fault, Refusal):
        return message(fault.line, buttons=fault.buttons)
    world.report(Incident.unreadable(fault, league))
    if isinstance(fault, NewerFormat):
        why, remedy = str(fault), "upgrade"
    else:
        why, remedy = "A stored record that this needs is damaged.", "mend"
    return message(line("{why} Nothing has changed. Ask whoever runs the bot to {remedy} it.", why=why, remedy=remedy))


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
        args = parse(request.parts, cut=request.wordy)
        return Outcome(suggestions(open_context(transaction, request, args, RetryBinding())))
    except _REFUSED:
        return Outcome(message())
