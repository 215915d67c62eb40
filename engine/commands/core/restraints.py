"""What a member cannot make the referee do: publish their words while banned or muted, or ping whoever blocked them."""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from engine.commands.core.budgets import opens_a_duel
from engine.commands.core.context import CommandContext
from engine.league.duels.challenge_limits import block_keys
from engine.league.members.membership import find_player
from engine.league.model.players import Player
from engine.ports.chat import Request
from engine.storage.outbox_items import Send
from engine.text.messages import Line, Mention, Message, Span, Time, UserText, line, message
from engine.text.people import Place
from engine.text.plain import plain_text
from engine.text.refusals import Forbidden
from engine.text.words import squash

_LEFT_OUT = line("Your role-play was left out, since you are banned or muted. The rest stands.")


def check_may_write(ctx: CommandContext, what: str) -> None:
    """Before anything that keeps the sender's own words for others to read."""
    if ctx.player.banned:
        raise Forbidden("You are banned from duelling in this league, so you cannot {what}.", what=what)
    if ctx.player.muted_until > ctx.league.now:
        raise Forbidden("You are muted until {at}, and cannot {what}.", at=Time(ctx.player.muted_until), what=what)


def allowed_words(ctx: CommandContext, role_play: str) -> str:
    """A move counts even when its role-play cannot be told."""
    if role_play and ctx.is_sender_restrained:
        ctx.has_left_out_words = True
        return ""
    return role_play


def held_back_names(ctx: CommandContext) -> set[str]:
    """Those of the fighters that a sender who is banned or muted has made meanwhile."""
    fighters = ctx.league.fighters_of(ctx.player) if ctx.is_sender_restrained else ()
    return {fighter.name for fighter in fighters if fighter.is_held_back}


def unpublished(ctx: CommandContext, answer: Message | None, names: Collection[str]) -> Message | None:
    """An answer that shows one of these names goes privately, and a command that would post one is refused."""

    def shows_one(told: Message) -> bool:
        return any(name in plain_text(told.blocks) for name in names)

    posts = (send.message for send in ctx.league.transaction.sends() if isinstance(send.to, Place))
    if not ctx.charge.awaited and any(map(shows_one, posts)):
        raise Forbidden("You made that fighter while banned or muted, so I cannot show it here until that ends.")
    if answer and shows_one(answer):
        return ctx.answer_privately(answer)
    if not ctx.has_left_out_words:
        return answer
    return replace(answer, blocks=(*answer.blocks, _LEFT_OUT)) if answer else message(_LEFT_OUT)


def without_echo(refusal: Line, request: Request, names: Collection[str]) -> Line:
    """A refusal that repeats nothing of what was typed, and none of these names."""
    typed = squash("".join(part for part in (*request.parts, *names) if isinstance(part, str)))

    def is_echo(span: Span) -> bool:
        return isinstance(span, UserText) and squash(span.text) in typed

    return replace(refusal, spans=tuple("…" if is_echo(span) else span for span in refusal.spans))


def spare_blockers(ctx: CommandContext) -> None:
    """Whoever has blocked the sender is only named, unless the message gives them a turn, a result or a ruling."""
    league, sender = ctx.league, ctx.sender
    if sender is None or not ctx.charge.is_at_will:
        return

    def is_blocker(mention: Mention) -> bool:
        players = (find_player(league, person) for person in mention.people[:1] if person.id)
        return any(_has_blocked(player, sender) for player in players)

    def spared(send: Send) -> Send:
        if send.is_notice or opens_a_duel(league.transaction, league.id, send):
            return send
        return replace(send, message=_unpinged(send.message, is_blocker))

    league.transaction.revise_sends(spared)


def _has_blocked(player: Player | None, other: Player) -> bool:
    return player is not None and not block_keys(other).isdisjoint(player.blocked)


def _unpinged(told: Message, is_spared: Callable[[Mention], bool]) -> Message:
    def shown(span: Span) -> Span:
        return UserText(span.name) if isinstance(span, Mention) and is_spared(span) else span

    blocks = (replace(one, spans=tuple(map(shown, one.spans))) if isinstance(one, Line) else one for one in told.blocks)
    return replace(told, blocks=tuple(blocks))
