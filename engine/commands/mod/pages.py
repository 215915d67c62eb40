"""Turning the spectator pages on and off, and replacing their link."""

from engine.commands.core.arguments import finish
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.league.model.page_links import TOKEN_BYTES, page_link
from engine.text.messages import Line, Message, line, message
from engine.text.refusals import Illegal

_CHOICES = ("on", "off", "new")
_NO_ADDRESS = "This referee has no public address to show pages at. Whoever runs it must set DUELBOT_PUBLIC_URL."
_WHO_SEES = line(
    "Anyone who has the link can read names, duels, role-play and standings, and nothing secret. "
    "`mod pages new` replaces the link, and `mod pages off` closes it."
)


def pages(ctx: CommandContext) -> Message | None:
    choice = ctx.args.take(_CHOICES)
    finish(ctx, *_CHOICES)
    if choice == "off":
        _close(ctx)
        return None
    if not ctx.league.transaction.world.public_url:
        raise Illegal(_NO_ADDRESS)
    if choice is None or (choice == "on" and ctx.league.settings.pages_token):
        return _show(ctx)
    _open(ctx, is_replacing=choice == "new")
    return None


def _show(ctx: CommandContext) -> Message:
    if ctx.league.settings.pages_token:
        return message(line("The spectator pages are on."), *_link(ctx))
    off = line("The spectator pages are off. `mod pages on` shows standings and duels on the web, behind a link.")
    return message(off, buttons=[ctx.button("Turn them on", "mod pages on")])


def _open(ctx: CommandContext, *, is_replacing: bool) -> None:
    settings = ctx.league.settings
    if is_replacing and not settings.pages_token:
        raise Illegal("The spectator pages are off, so there is no link to replace. `mod pages on` makes a new one.")
    settings.pages_token = ctx.league.token(TOKEN_BYTES)
    replaced = "replaced the link to the spectator pages. Every earlier link has stopped working."
    announce_action(ctx, line(replaced if is_replacing else "turned the spectator pages on."), (), *_link(ctx))


def _close(ctx: CommandContext) -> None:
    if not ctx.league.settings.pages_token:
        raise Illegal("The spectator pages are off already, so nothing has changed.")
    ctx.league.settings.pages_token = ""
    announce_action(ctx, line("turned the spectator pages off. Their links will never work again."))


def _link(ctx: CommandContext) -> list[Line]:
    return [*page_link(ctx.league, "The league's pages"), _WHO_SEES]


COMMANDS = {"pages": Command(pages, "[on|off|new]", "Show the league on the web, or replace the link")}
