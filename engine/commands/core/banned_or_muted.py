"""Keeping the words of a member who is banned or muted from being published."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from engine.commands.core.context import CommandContext
from engine.text.messages import Line, Message, Time, UserText, line, message
from engine.text.people import Place
from engine.text.plain import plain_text
from engine.text.refusals import Forbidden, Refusal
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


@contextmanager
def refusals_without_echo(ctx: CommandContext, names: Collection[str]) -> Iterator[None]:
    """A refusal that others will read repeats nothing of what such a sender typed, and none of these names."""
    may_echo = ctx.request.private or not ctx.is_sender_restrained
    try:
        yield
    except Refusal as refusal:
        if may_echo:
            raise
        typed = squash("".join(part for part in (*ctx.request.parts, *names) if isinstance(part, str)))
        spans = (
            "…" if isinstance(span, UserText) and squash(span.text) in typed else span for span in refusal.line.spans
        )
        censored = Refusal("{why}", why=Line(tuple(spans)))
        censored.buttons = refusal.buttons
        raise censored from None
