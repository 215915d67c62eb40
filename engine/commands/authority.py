"""Who may rule, and leaving a trace when they do."""

from collections.abc import Collection

from engine.commands.call import Call
from engine.league.audit import AuditEntry
from engine.messages import Line, line, message
from engine.refusals import Forbidden

MOST_MODS = 20


def require_mod(call: Call) -> None:
    if not call.is_mod():
        raise Forbidden("Only this league's mods can do that. `report <what happened>` reaches them.")
    mods = call.scene.league.mods
    if call.sender and call.sender.id not in mods and len(mods) < MOST_MODS:
        mods.append(call.sender.id)


def require_role(call: Call, role: str) -> None:
    """A mod can stand in for any role."""
    if not (call.sender and role in call.sender.roles) and not call.is_mod():
        raise Forbidden("Only a mod, or someone whom a mod has appointed {role}, can do that.", role=role)


def audit(call: Call, action: Line, subjects: Collection[str] = ()) -> Line:
    """Log an action, which completes “maude ...”, and return its announcement for the caller to post."""
    scene, actor = call.scene, call.sender
    if actor and actor.id in subjects:
        action = line("{action} (This concerns them personally.)", action=action)
    entry = AuditEntry(
        league=scene.id,
        at=scene.now,
        id=scene.token(4),
        actor=actor.id if actor else "",
        action=action,
        subjects=[*subjects],
    )
    scene.books.add(entry)
    return line("{actor} {action}", actor=actor.shown if actor else "An anonymous admin", action=action)


def decree(call: Call, action: Line, subjects: Collection[str] = (), *more: Line) -> None:
    """Log an action and announce it, where the command was sent or else in the league's home."""
    call.scene.announce(message(audit(call, action, subjects), *more), call.request.place)
