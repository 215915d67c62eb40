"""Who may rule, and leaving a trace when they do."""

from collections.abc import Collection

from engine.commands.core.context import CommandContext
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.league.moderation.audit import append
from engine.text.messages import Line, Span, line, message
from engine.text.refusals import Forbidden

MOST_MODS = 20


def require_mod(ctx: CommandContext) -> None:
    if not ctx.is_mod():
        raise Forbidden("Only this league's mods can do that. `report <what happened>` reaches them.")
    if ctx.sender:
        list_as_mod(ctx, ctx.sender)


def require_role(ctx: CommandContext, role: str) -> None:
    """A mod can stand in for any role."""
    if not (ctx.sender and role in ctx.sender.roles) and not ctx.is_mod():
        raise Forbidden("Only a mod, or someone whom a mod has appointed {role}, can do that.", role=role)


def list_as_mod(ctx: CommandContext, player: Player) -> None:
    mods = ctx.league.settings.mods
    if player.id not in mods and len(mods) < MOST_MODS:
        mods.append(player.id)


def audit(ctx: CommandContext, action: Line, subjects: Collection[str] = (), *, duel: Duel | None = None) -> Line:
    """Log an action, which completes “maude ...”, and return its announcement for the caller to post."""
    actor = ctx.sender
    if duel and is_own_duel(ctx, duel):
        action = line("{action} (They are ruling on their own duel.)", action=action)
    elif actor and actor.id in subjects:
        action = line("{action} (This concerns them personally.)", action=action)
    named = dict.fromkeys([*subjects, *(duel.players if duel else [])])
    append(ctx.league, actor.id if actor else "", action, named)
    return signed(actor, action)


def announce_action(ctx: CommandContext, action: Line, subjects: Collection[str] = (), *more: Line) -> None:
    """Log an action and announce it, where the command was sent or else in the league's home."""
    place = None if ctx.request.cannot_post else ctx.request.place
    ctx.league.announce(message(audit(ctx, action, subjects), *more), place)


def signed(actor: Player | None, action: Line) -> Line:
    name: Span = actor.shown if actor else "An anonymous admin"
    return line("{actor} {action}", actor=name, action=action)


def is_own_duel(ctx: CommandContext, duel: Duel) -> bool:
    return ctx.sender is not None and ctx.sender.id in duel.players
