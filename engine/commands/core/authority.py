"""Who may rule, and leaving a trace when they do."""

from collections.abc import Collection

from engine.commands.core.context import Call
from engine.league.model.duels import Duel
from engine.league.model.players import Player
from engine.league.moderation.audit import append
from engine.text.messages import Line, Span, line, message
from engine.text.refusals import Forbidden

MOST_MODS = 20


def require_mod(call: Call) -> None:
    if not call.is_mod():
        raise Forbidden("Only this league's mods can do that. `report <what happened>` reaches them.")
    if call.sender:
        list_as_mod(call, call.sender)


def require_role(call: Call, role: str) -> None:
    """A mod can stand in for any role."""
    if not (call.sender and role in call.sender.roles) and not call.is_mod():
        raise Forbidden("Only a mod, or someone whom a mod has appointed {role}, can do that.", role=role)


def list_as_mod(call: Call, player: Player) -> None:
    mods = call.scene.league.mods
    if player.id not in mods and len(mods) < MOST_MODS:
        mods.append(player.id)


def audit(call: Call, action: Line, subjects: Collection[str] = (), *, duel: Duel | None = None) -> Line:
    """Log an action, which completes “maude ...”, and return its announcement for the caller to post."""
    actor = call.sender
    if duel and is_own_duel(call, duel):
        action = line("{action} (They are ruling on their own duel.)", action=action)
    elif actor and actor.id in subjects:
        action = line("{action} (This concerns them personally.)", action=action)
    named = dict.fromkeys([*subjects, *(duel.players if duel else [])])
    append(call.scene, actor.id if actor else "", action, named)
    return signed(actor, action)


def decree(call: Call, action: Line, subjects: Collection[str] = (), *more: Line) -> None:
    """Log an action and announce it, where the command was sent or else in the league's home."""
    place = None if call.request.cannot_post else call.request.place
    call.scene.announce(message(audit(call, action, subjects), *more), place)


def signed(actor: Player | None, action: Line) -> Line:
    name: Span = actor.shown if actor else "An anonymous admin"
    return line("{actor} {action}", actor=name, action=action)


def is_own_duel(call: Call, duel: Duel) -> bool:
    return call.sender is not None and call.sender.id in duel.players
