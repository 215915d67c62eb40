"""Who may rule, and leaving a trace when they do."""

from collections.abc import Collection

from engine.commands.core.context import CommandContext
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.league.moderation.audit import append
from engine.ports.chat import TryLater, Undeliverable
from engine.text.messages import Block, Line, Span, line, message
from engine.text.refusals import Forbidden, Illegal

MOD = "mod"
MOST_MODS = 20


def is_mod(ctx: CommandContext) -> bool:
    if ctx.sender and MOD in ctx.sender.roles:
        return True
    if ctx.binding.is_admin is None:
        ctx.binding.is_admin = _is_admin(ctx)
    return ctx.binding.is_admin


def require_mod(ctx: CommandContext) -> None:
    if not is_mod(ctx):
        raise Forbidden("Only this league's mods can do that. `report <what happened>` reaches them.")
    ctx.charge.is_by_mod = True
    if ctx.sender:
        list_as_mod(ctx, ctx.sender)


def require_role(ctx: CommandContext, role: str) -> None:
    """A mod can stand in for any role."""
    if not (ctx.sender and role in ctx.sender.roles) and not is_mod(ctx):
        raise Forbidden("Only a mod, or someone whom a mod has appointed {role}, can do that.", role=role)


def list_as_mod(ctx: CommandContext, player: Player) -> None:
    mods = ctx.league.settings.mods
    if player.id not in mods and len(mods) < MOST_MODS:
        mods.append(player.id)


def audit(ctx: CommandContext, action: Line, subjects: Collection[str] = (), *, duel: Duel | None = None) -> Line:
    """Log an action, which completes “maude ...”, and return its announcement for the caller to post."""
    actor, ctx.charge.is_by_mod = ctx.sender, True
    if duel and is_own_duel(ctx, duel):
        action = line("{action} (They are ruling on their own duel.)", action=action)
    elif actor and actor.id in subjects:
        action = line("{action} (This concerns them personally.)", action=action)
    named = dict.fromkeys([*subjects, *(duel.players if duel else [])])
    append(ctx.league, ctx.sender_id, action, named)
    return signed(actor, action)


def announce_action(ctx: CommandContext, action: Line, subjects: Collection[str] = (), *more: Block) -> None:
    """Log an action and announce it, where the command was sent or else in the league's home."""
    ctx.league.announce(message(audit(ctx, action, subjects), *more), ctx.request.postable_place)


def signed(actor: Player | None, action: Line) -> Line:
    name: Span = actor.shown if actor else "An anonymous admin"
    return line("{actor} {action}", actor=name, action=action)


def is_own_duel(ctx: CommandContext, duel: Duel) -> bool:
    return ctx.sender is not None and ctx.sender.id in duel.players


def check_may_officiate(ctx: CommandContext, duel: Duel, game: str, role: str) -> None:
    """A role reaches no other game, and only a mod can rule on their own duel."""
    if duel.game != game:
        raise Illegal(
            "Duel {id} is {other}, and a {role} rules only on {own}.",
            id=duel.id,
            other=ctx.league.title(duel.game),
            role=role,
            own=ctx.league.title(game),
        )
    if is_own_duel(ctx, duel) and not is_mod(ctx):
        raise Forbidden("You are in duel {id} yourself. Ask another {role}, or a mod.", id=duel.id, role=role)


def _is_admin(ctx: CommandContext) -> bool:
    world, request = ctx.league.transaction.world, ctx.request
    accounts = {person.account for person in (ctx.sender.people if ctx.sender else [])}
    if accounts & world.admins:
        return True
    if request.community and request.is_admin is not None:
        return request.is_admin
    platform, chat = request.sender.platform, world.chats[request.sender.platform]
    known = (community.partition(":") for community in ctx.league.settings.communities)
    communities = [request.community] if request.community else [name for on, _, name in known if on == platform]
    try:
        return any(chat.is_admin(community, request.sender) for community in communities)
    except (TryLater, Undeliverable) as fault:
        raise Forbidden(
            "I could not ask the platform whether you are an admin ({code}). Nothing has changed: try again.",
            code=fault.code,
        ) from None
