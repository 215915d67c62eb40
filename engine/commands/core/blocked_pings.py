"""Keeping a member from making the referee ping someone who has blocked them."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.commands.core.budgets import opens_a_duel
from engine.commands.core.context import CommandContext
from engine.league.duels.challenge_limits import has_blocked
from engine.league.members.membership import find_player
from engine.storage.outbox_items import Send
from engine.text.messages import Line, Mention, Message, Span, UserText


def spare_blockers(ctx: CommandContext) -> None:
    """Whoever has blocked the sender is only named, unless the message gives them a turn, a result or a ruling."""
    league, sender = ctx.league, ctx.sender
    if sender is None or not ctx.charge.is_at_will:
        return

    def is_blocker(mention: Mention) -> bool:
        players = (find_player(league, person) for person in mention.people[:1] if person.id)
        return any(player and has_blocked(player, sender) for player in players)

    def spared(send: Send) -> Send:
        if send.is_notice or opens_a_duel(league.transaction, league.id, send):
            return send
        return replace(send, message=_unpinged(send.message, is_blocker))

    league.transaction.revise_sends(spared)


def _unpinged(told: Message, is_spared: Callable[[Mention], bool]) -> Message:
    def shown(span: Span) -> Span:
        return UserText(span.name) if isinstance(span, Mention) and is_spared(span) else span

    blocks = (replace(one, spans=tuple(map(shown, one.spans))) if isinstance(one, Line) else one for one in told.blocks)
    return replace(told, blocks=tuple(blocks))
