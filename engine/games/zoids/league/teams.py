"""Founding, joining and leaving teams."""

from engine.commands.core.authority import decree
from engine.commands.core.context import Call, Command
from engine.games.zoids.league.hangar import league_rules
from engine.games.zoids.league.records import Team, pilot_of, team_by_id, team_of
from engine.league.model.context import Scene
from engine.league.model.names import name_id, register_names
from engine.league.model.players import Player, player_key
from engine.text.messages import Line, Message, joined, line, message
from engine.text.refusals import Forbidden, Illegal, NotFound, Unreadable
from engine.text.words import counted, echo, read_name

MECHANIC = "mechanic"
MOST_INVITATIONS = 20
LONGEST_NAME = 8
"""In words, for a team to be found in a padded post without quotes."""


def mechanics_of(scene: Scene, team: Team) -> list[Player]:
    return [pilot for pilot in _pilots(scene, team) if MECHANIC in pilot.roles]


def found(call: Call) -> None:
    scene, name = call.scene, read_name(_take_name(call, "zoids found"))
    _check_teamless(scene, call.player)
    team = scene.books.get_or_add(Team(league=scene.id, id=name_id(name), name=name))
    if _pilots(scene, team):
        raise Illegal("There is already a team {team}. Choose another name, or ask to be invited.", team=team.shown)
    register_names(scene.books, team)
    _enlist(scene, team, call.player)
    _announce(call, team, "{player} founds the team {team}, and as its captain can `zoids invite @player`.")


def invite(call: Call) -> None:
    scene, team, guest = call.scene, _captained(call), call.take_player()
    if guest is None:
        raise Unreadable("Whom do you invite? Mention them: `zoids invite @player`.")
    call.finish()
    if guest.id in team.pilots:
        raise Illegal("{player} is already in {team}.", player=guest.shown, team=team.shown)
    if guest.id in team.invited:
        raise Illegal("{player} is already invited to {team}.", player=guest.shown, team=team.shown)
    if set(call.player.ids) & set(guest.blocked):
        raise Illegal("{player} cannot be invited.", player=guest.shown)
    _check_room(scene, team)
    team.invited = [*team.invited, guest.id][-MOST_INVITATIONS:]
    asked = line(
        "{captain} invites {guest} to {team}. To take it up, send `zoids join {name}`.",
        captain=call.player.shown,
        guest=guest.mention,
        team=team.shown,
        name=team.name,
    )
    scene.announce(message(asked, buttons=[call.button("Join", f"zoids join team={team.id}")]), call.place)


def join(call: Call) -> None:
    if call.request.wordy:
        call.said.words = _without_padding(call) or call.said.words
    scene, player, team = call.scene, call.player, _named(call, "zoids join")
    _check_teamless(scene, player)
    if player.id not in team.invited:
        raise Forbidden("{team} has not invited you. Its captain can, with `zoids invite @player`.", team=team.shown)
    _check_room(scene, team)
    team.invited.remove(player.id)
    _enlist(scene, team, player)
    _announce(call, team, "{player} joins {team}. `zoids team` shows it.")


def leave(call: Call) -> None:
    call.finish()
    scene, team = call.scene, _own(call)
    _discharge(scene, team, call.player.id)
    remaining = _pilots(scene, team)
    after = (
        line("{captain} is its captain.", captain=remaining[0].shown) if remaining else line("It has no pilot left.")
    )
    _announce(call, team, "{player} leaves {team}.", after)


def drop(call: Call) -> None:
    team, pilot = _captained(call), call.take_player()
    call.finish()
    if pilot is None or pilot is call.player:
        raise Unreadable("Mention a teammate: `zoids drop @player`. To go yourself, send `zoids leave`.")
    if pilot.id in team.invited:
        team.invited.remove(pilot.id)
        _announce(call, team, "{team} takes back its invitation to {player}.", player=pilot)
    elif pilot.id in team.pilots:
        _discharge(call.scene, team, pilot.id)
        _announce(call, team, "{team}'s captain drops {player} from the team.", player=pilot)
    else:
        raise NotFound("{player} is not in {team}.", player=pilot.shown, team=team.shown)


def show_team(call: Call) -> Message:
    scene = call.scene
    if call.request.wordy and not call.said.quotes:
        call.said.words = _without_padding(call)
    team = _named(call, "zoids team") if call.said.words or call.said.quotes else _own(call, call.take_player())
    call.finish()
    pilots, mechanics = _pilots(scene, team), mechanics_of(scene, team)
    return message(
        line("{team} · {wins} won, {losses} lost", team=team.shown, wins=team.wins, losses=team.losses),
        line("Pilots, captain first: {pilots}.", pilots=joined(pilot.shown for pilot in pilots)),
        line("Mechanic: {names}.", names=joined(pilot.shown for pilot in mechanics))
        if mechanics
        else line("It has no mechanic. A mod can make one of its pilots one: `mod appoint @player mechanic`."),
    )


def disband(call: Call) -> None:
    scene, name = call.scene, _take_name(call, "mod disband")
    team = team_by_id(scene, name_id(name))
    if team is None:
        raise _no_such_team(name)
    pilots = list(team.pilots)
    for pilot in pilots:
        _discharge(scene, team, pilot)
    scene.books.remove(team.key)
    # The name may be the offence, so it is not repeated.
    decree(call, line("disbands a Zoids team of {pilots}.", pilots=counted(len(pilots), "pilot")), pilots)


def _pilots(scene: Scene, team: Team) -> list[Player]:
    """Without any who has been erased, and so has no account left."""
    keys = [player_key(scene.id, pilot) for pilot in team.pilots]
    scene.books.load(keys)
    return [pilot for key in keys if (pilot := scene.books.get(Player, key)) and pilot.people]


def _enlist(scene: Scene, team: Team, player: Player) -> None:
    team.pilots = [pilot.id for pilot in (*_pilots(scene, team), player)]
    pilot_of(scene, player.id).team = team.id


def _discharge(scene: Scene, team: Team, player: str) -> None:
    team.pilots.remove(player)
    pilot_of(scene, player).team = ""
    if not team.pilots:
        team.invited = []


def _without_padding(call: Call) -> list[str]:
    """The first words that name a team, if any do."""
    words = call.said.words
    starts = (words[:count] for count in range(min(len(words), LONGEST_NAME), 0, -1))
    return next((start for start in starts if team_by_id(call.scene, name_id(" ".join(start)))), [])


def _take_name(call: Call, command: str) -> str:
    """A name in quotes wins over the words around it, which on a forum may be padding."""
    said = call.said
    name = said.quotes[0] if said.quotes else said.take_text()
    call.finish()
    if not name:
        raise Unreadable("Name the team: `{command} <name>`.", command=command)
    return name


def _named(call: Call, command: str) -> Team:
    pressed = call.said.take_option("team")
    name = "" if pressed else _take_name(call, command)
    team = team_by_id(call.scene, pressed[:40] if pressed else name_id(name))
    if team is None or not _pilots(call.scene, team):
        raise _no_such_team(name)
    return team


def _no_such_team(name: str) -> NotFound:
    named = line(" “{name}”", name=echo(name)) if name else ""
    return NotFound("There is no such team{named}. `zoids ranks team` lists them.", named=named)


def _own(call: Call, player: Player | None = None) -> Team:
    player = player or call.player
    team = team_of(call.scene, player.id)
    if team is None:
        raise NotFound("{player} is in no team. `zoids found <name>` starts one.", player=player.shown)
    return team


def _captained(call: Call) -> Team:
    team = _own(call)
    if _pilots(call.scene, team)[0] is not call.player:
        raise Forbidden("Only the captain of {team} can do that. `zoids team` shows who that is.", team=team.shown)
    return team


def _check_teamless(scene: Scene, player: Player) -> None:
    if team := team_of(scene, player.id):
        raise Illegal("You are in {team}, and a pilot has one team. `zoids leave` first.", team=team.shown)


def _check_room(scene: Scene, team: Team) -> None:
    most = league_rules(scene).team_size
    if len(_pilots(scene, team)) >= most:
        raise Illegal("{team} is full: a team can have {pilots}.", team=team.shown, pilots=counted(most, "pilot"))


def _announce(call: Call, team: Team, template: str, *more: Line, player: Player | None = None) -> None:
    told = line(template, team=team.shown, player=(player or call.player).shown)
    call.scene.announce(message(joined([told, *more], " ")), call.request.place)


COMMANDS = {
    "team": Command(show_team, "[name]", "Show a team"),
    "found": Command(found, "<name>", "Start a team, as its captain"),
    "invite": Command(invite, "@player", "Invite a pilot to your team"),
    "join": Command(join, "<name>", "Take up an invitation"),
    "leave": Command(leave, "", "Leave your team"),
    "drop": Command(drop, "@player", "Put a pilot out of your team"),
}
MOD_COMMANDS = {"disband": Command(disband, "<team>", "Remove a Zoids team, with its name and its record")}
