"""Keeping the words of a member who is banned or muted from being published."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.commands.core.context import CommandContext
from engine.ports.chat import Request
from engine.text.messages import Line, Message, Span, Time, UserText, line, message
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
