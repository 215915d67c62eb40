"""Appointing mods, and the holders of the games' roles."""

from engine.commands.core.arguments import finish, take_game
from engine.commands.core.authority import MOD, announce_action, list_as_mod
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.hooks import CommandHooks
from engine.commands.mod.arguments import named_player
from engine.league.model.players import Player
from engine.text.messages import line
from engine.text.refusals import Illegal, Unreadable

_USAGE = "@player <role>"


def appoint(ctx: CommandContext) -> None:
    player, role = _read(ctx)
    if role in player.roles:
        raise Illegal("{player} already holds the role of {role}.", player=player.shown, role=_spoken(role))
    player.roles.append(role)
    if role == MOD:
        list_as_mod(ctx, player)
    game = _roles(ctx)[role]
    guide = line(
        "{player}: `{guide}` lists the commands.", player=player.mention, guide=f"help {game}" if game else "mod help"
    )
    announce_action(
        ctx, line("appointed {player} as {role}.", player=player.shown, role=_spoken(role)), [player.id], guide
    )


def dismiss(ctx: CommandContext) -> None:
    player, role = _read(ctx)
    mods = ctx.league.settings.mods
    gets_reports = role == MOD and player.id in mods
    if role not in player.roles and not gets_reports:
        raise Illegal("{player} has not been appointed as {role}.", player=player.shown, role=_spoken(role))
    if gets_reports:
        mods.remove(player.id)
    if role in player.roles:
        player.roles.remove(role)
        announce_action(
            ctx, line("dismissed {player} as {role}.", player=player.shown, role=_spoken(role)), [player.id]
        )
    else:
        still = line("They were never appointed: an admin is a mod for as long as they are an admin.")
        announce_action(
            ctx, line("took {player} off the mods who get reports.", player=player.shown), [player.id], still
        )


def _read(ctx: CommandContext) -> tuple[Player, str]:
    player, roles = named_player(ctx), _roles(ctx)
    role = ctx.args.take_anywhere(roles)
    take_game(ctx)
    ctx.args.take(["as", "as a"])
    finish(ctx, *map(_spoken, roles))
    if role is None:
        raise Unreadable("Name the role, which is one of: {roles}.", roles=", ".join(map(_spoken, roles)))
    return player, role


def _roles(ctx: CommandContext) -> dict[str, str]:
    """Each role, and the game that it belongs to, if any."""
    return {MOD: ""} | {
        role: game for game in ctx.league.settings.known_games for role in CommandHooks.of(ctx.league, game).roles
    }


def _spoken(role: str) -> str:
    return role.replace("_", " ")


COMMANDS = {
    "appoint": Command(appoint, _USAGE, "Make someone a mod, or give them a game's role"),
    "dismiss": Command(dismiss, _USAGE, "Take a role back"),
}
