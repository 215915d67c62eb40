"""Founding, joining and leaving teams."""

from engine.commands.core.arguments import finish, finish_question, take_player
from engine.commands.core.authority import announce_action
from engine.commands.core.banned_or_muted import check_may_write
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import check_mentions
from engine.games.zoids.league.hangar import rules_for
from engine.games.zoids.league.records import Team, pilot_of, team_by_id, team_of
from engine.league.duels.challenge_limits import has_blocked
from engine.league.model.context import LeagueContext
from engine.league.model.names import name_id, register_names
from engine.league.model.players import Player, player_key
from engine.text.messages import Line, Message, joined, line, message
from engine.text.refusals import Forbidden, Illegal, NotFound, Unreadable
from engine.text.words import counted, echo, read_name

MECHANIC = "mechanic"
MOST_INVITATIONS = 20
LONGEST_NAME = 8
"""In words, for a team to be found in a padded post without quotes."""


def mechanics_of(league: LeagueContext, team: Team) -> list[Player]:
    return [pilot for pilot in _pilots(league, team) if MECHANIC in pilot.roles]


def found(ctx: CommandContext) -> None:
    check_may_write(ctx, "found a team")
    league, name = ctx.league, read_name(_take_name(ctx, "zoids found"))
    check_mentions(ctx)
    _check_teamless(league, ctx.player)
    team = league.records.get_or_add(Team(league=league.id, id=name_id(name), name=name))
    if _pilots(league, team):
        raise Illegal("There is already a team {team}. Choose another name, or ask to be invited.", team=team.shown)
    register_names(league.records, team)
    team.invited = []
    _add_pilot(league, team, ctx.player)
    _announce(ctx, team, "{player} founds the team {team}, and as its captain can `zoids invite @player`.")


def invite(ctx: CommandContext) -> None:
    check_may_write(ctx, "invite anyone")
    league, team, guest = ctx.league, _captained(ctx), take_player(ctx)
    if guest is None:
        raise Unreadable("Whom do you invite? Mention them: `zoids invite @player`.")
    finish(ctx)
    if guest.id in team.pilots:
        raise Illegal("{player} is already in {team}.", player=guest.shown, team=team.shown)
    if guest.id in team.invited:
        raise Illegal("{player} is already invited to {team}.", player=guest.shown, team=team.shown)
    if has_blocked(guest, ctx.player):
        raise Illegal("{player} cannot be invited.", player=guest.shown)
    _check_room(league, team)
    team.invited = [*team.invited, guest.id][-MOST_INVITATIONS:]
    template = "{captain} invites {guest} to {team}. To take it up, send `zoids join {name}`."
    asked = line(template, captain=ctx.player.shown, guest=guest.mention, team=team.shown, name=team.name)
    league.announce(message(asked, buttons=[ctx.button("Join", f"zoids join team={team.id}")]), ctx.place)


def join(ctx: CommandContext) -> None:
    if ctx.request.wordy and (length := _name_length(ctx)):
        ctx.args.take_words(start=length)
    league, player, team = ctx.league, ctx.player, _named(ctx, "zoids join")
    check_mentions(ctx)
    _check_teamless(league, player)
    if player.id not in team.invited:
        raise Forbidden("{team} has not invited you. Its captain can, with `zoids invite @player`.", team=team.shown)
    _check_room(league, team)
    team.invited.remove(player.id)
    _add_pilot(league, team, player)
    _announce(ctx, team, "{player} joins {team}. `zoids team` shows it.")


def leave(ctx: CommandContext) -> None:
    finish(ctx)
    league, team = ctx.league, _own(ctx)
    _remove_pilot(league, team, ctx.player.id)
    left = _pilots(league, team)
    after = line("{captain} is its captain.", captain=left[0].shown) if left else line("It has no pilot left.")
    _announce(ctx, team, "{player} leaves {team}.", after)


def drop(ctx: CommandContext) -> None:
    team, pilot = _captained(ctx), take_player(ctx)
    finish(ctx)
    if pilot is None or pilot is ctx.player:
        raise Unreadable("Mention a teammate: `zoids drop @player`. To go yourself, send `zoids leave`.")
    if pilot.id in team.invited:
        team.invited.remove(pilot.id)
        _announce(ctx, team, "{team} takes back its invitation to {player}.", player=pilot)
    elif pilot.id in team.pilots:
        _remove_pilot(ctx.league, team, pilot.id)
        _announce(ctx, team, "{team}'s captain drops {player} from the team.", player=pilot)
    else:
        raise NotFound("{player} is not in {team}.", player=pilot.shown, team=team.shown)


def show_team(ctx: CommandContext) -> Message:
    league = ctx.league
    if ctx.request.wordy and not ctx.args.quotes:
        ctx.args.take_words(start=_name_length(ctx))
    team = _named(ctx, "zoids team") if ctx.args.words or ctx.args.quotes else _own(ctx, take_player(ctx))
    finish_question(ctx)
    pilots, mechanics = _pilots(league, team), mechanics_of(league, team)
    return message(
        line("{team} · {wins} won, {losses} lost", team=team.shown, wins=team.wins, losses=team.losses),
        line("Pilots, captain first: {pilots}.", pilots=joined(pilot.shown for pilot in pilots)),
        line("Mechanic: {names}.", names=joined(pilot.shown for pilot in mechanics))
        if mechanics
        else line("It has no mechanic. A mod can make one of its pilots one: `mod appoint @player mechanic`."),
    )


def disband(ctx: CommandContext) -> None:
    league, name = ctx.league, _take_name(ctx, "mod disband")
    check_mentions(ctx)
    team = team_by_id(league, name_id(name))
    if team is None:
        raise _no_such_team(name)
    pilots = list(team.pilots)
    for pilot in pilots:
        _remove_pilot(league, team, pilot)
    league.records.remove(team.key)
    # The name may be the offence, so it is not repeated.
    announce_action(ctx, line("disbands a Zoids team of {pilots}.", pilots=counted(len(pilots), "pilot")), pilots)


def _pilots(league: LeagueContext, team: Team) -> list[Player]:
    """Without any who has been erased, and so has no account left."""
    keys = [player_key(league.id, pilot) for pilot in team.pilots]
    league.records.load(keys)
    return [pilot for key in keys if (pilot := league.records.get(Player, key)) and pilot.people]


def _add_pilot(league: LeagueContext, team: Team, player: Player) -> None:
    team.pilots = [pilot.id for pilot in (*_pilots(league, team), player)]
    pilot_of(league, player.id).team = team.id


def _remove_pilot(league: LeagueContext, team: Team, player: str) -> None:
    team.pilots = [pilot.id for pilot in _pilots(league, team) if pilot.id != player]
    pilot_of(league, player).team = ""


def _name_length(ctx: CommandContext) -> int:
    """How many of the first words name a team. In a padded post, the rest is padding."""
    words = ctx.args.words
    counts = range(min(len(words), LONGEST_NAME), 0, -1)
    return next((count for count in counts if team_by_id(ctx.league, name_id(" ".join(words[:count])))), 0)


def _take_name(ctx: CommandContext, command: str) -> str:
    """A name in quotes wins over the words around it, which on a forum may be padding."""
    args = ctx.args
    name = args.quotes[0] if args.quotes else args.take_text()
    finish_question(ctx)
    if not name:
        raise Unreadable("Name the team: `{command} <name>`.", command=command)
    return name


def _named(ctx: CommandContext, command: str) -> Team:
    pressed = ctx.args.take_option("team")
    name = "" if pressed else _take_name(ctx, command)
    team = team_by_id(ctx.league, pressed[:40] if pressed else name_id(name))
    if team is None or not _pilots(ctx.league, team):
        raise _no_such_team(name)
    return team


def _no_such_team(name: str) -> NotFound:
    named = line(" “{name}”", name=echo(name)) if name else ""
    return NotFound("There is no such team{named}. `zoids ranks team` lists them.", named=named)


def _own(ctx: CommandContext, player: Player | None = None) -> Team:
    player = player or ctx.player
    team = team_of(ctx.league, player.id)
    if team is None:
        raise NotFound("{player} is in no team. `zoids found <name>` starts one.", player=player.shown)
    return team


def _captained(ctx: CommandContext) -> Team:
    team = _own(ctx)
    if _pilots(ctx.league, team)[0] is not ctx.player:
        raise Forbidden("Only the captain of {team} can do that. `zoids team` shows who that is.", team=team.shown)
    return team


def _check_teamless(league: LeagueContext, player: Player) -> None:
    if team := team_of(league, player.id):
        raise Illegal("You are in {team}, and a pilot has one team. `zoids leave` first.", team=team.shown)


def _check_room(league: LeagueContext, team: Team) -> None:
    most = rules_for(league).team_size
    if len(_pilots(league, team)) >= most:
        raise Illegal("{team} is full: a team can have {pilots}.", team=team.shown, pilots=counted(most, "pilot"))


def _announce(ctx: CommandContext, team: Team, template: str, *more: Line, player: Player | None = None) -> None:
    told = line(template, team=team.shown, player=(player or ctx.player).shown)
    ctx.league.announce(message(joined([told, *more], " ")), ctx.request.postable_place)


COMMANDS = {
    "team": Command(show_team, "[name]", "Show a team"),
    "found": Command(found, "<name>", "Start a team, as its captain"),
    "invite": Command(invite, "@player", "Invite a pilot to your team"),
    "join": Command(join, "<name>", "Take up an invitation"),
    "leave": Command(leave, "", "Leave your team"),
    "drop": Command(drop, "@player", "Put a pilot out of your team"),
}
MOD_COMMANDS = {"disband": Command(disband, "<team>", "Remove a Zoids team, with its name and its record")}
