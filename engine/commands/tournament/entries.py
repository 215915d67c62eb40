"""Joining a tournament, and leaving it."""

from engine.commands.core.arguments import finish, offered
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.prose import ask_unless_clear
from engine.commands.tournament.lookup import check_phase, meant_tournament
from engine.league.duels.challenge_limits import block_keys, check_member
from engine.league.duels.tournament_wording import EXITS, called, entry, title
from engine.league.members.roster import fighter_in_use, fighter_named
from engine.league.model.players import Fighter, Player
from engine.league.model.tournaments import Entrant, Exit, Tournament
from engine.league.tournaments.brackets import load_bracket
from engine.text.messages import Line, Message, Time, line, message
from engine.text.refusals import Forbidden, Illegal, NotFound


def join(ctx: CommandContext) -> Message:
    player, name = ctx.player, ctx.args.take_option("as")
    tournament = meant_tournament(
        ctx, "join", lambda each: each.phase == "open" and (name or not each.seed_of(player.id))
    )
    finish(ctx)
    check_phase(tournament, ("open",), "entries are closed")
    check_member(player)
    if not block_keys(player).isdisjoint(tournament.barred):
        raise Forbidden("A mod has disqualified you from {name}.", name=called(tournament))
    number = tournament.seed_of(player.id)
    if number and not name:
        raise Illegal(
            "You are in {name} already. `tournament join {id} as=<fighter>` changes your fighter.",
            name=called(tournament),
            id=tournament.id,
        )
    fighter = _fighter(ctx, tournament, name)
    entrant = Entrant(player.id, fighter.id if fighter else "")
    if number:
        tournament.entrants[number - 1] = entrant
    else:
        _check_room(tournament)
        tournament.entrants.append(entrant)
    told = line(
        "{player} is in {name}, as entrant {number}. {when}, you are called to each of your duels. "
        "`tournament leave {id}` takes you out.",
        player=player.shown,
        name=called(tournament),
        number=number or len(tournament.entrants),
        when=line("From {at}", at=Time(tournament.starts_at)) if tournament.starts_at else "Once a mod starts it",
        id=tournament.id,
    )
    is_away = player.away_since is not None and not 0 < (player.returns_at or 0) <= (tournament.starts_at or 0)
    away = [line("You are away. Send `back`, or your duels must wait, and can be forfeited.")] if is_away else []
    return message(told, entry(ctx.league, tournament, fighter), *away)


def leave(ctx: CommandContext) -> Message:
    player = ctx.player
    tournament = meant_tournament(ctx, "leave", lambda each: each.has_in(player.id))
    if tournament.phase == "running":
        ask_unless_clear(ctx, line("Leave {name}?", name=called(tournament)), f"tournament leave {tournament.id}")
    finish(ctx)
    if _has_played_out(ctx, tournament, player):
        template = "{player} has nothing left to play in {name}, and keeps their place. `tournament show {id}` has it."
        return message(line(template, player=player.shown, name=called(tournament), id=tournament.id))
    follows = remove(ctx, tournament, player, "withdrew")
    return message(
        line("{player} has left {name}. {follows}", player=player.shown, name=called(tournament), follows=follows)
    )


def remove(ctx: CommandContext, tournament: Tournament, player: Player, how: Exit) -> Line:
    """Take an entrant out, and say what follows from that."""
    check_phase(tournament, ("open", "running"), "nobody can leave it")
    seed = tournament.seed_of(player.id)
    if seed is None:
        raise NotFound("{player} is not in {name}.", player=player.shown, name=called(tournament))
    if tournament.phase == "open":
        del tournament.entrants[seed - 1]
        if how == "withdrew":
            return line("`tournament join {id}` works until it starts.", id=tournament.id)
        tournament.barred.append(player.id)
        return line("They cannot join it again.")
    _check_still_in(ctx, tournament, player, seed)
    tournament.entrant(seed).out = how
    tournament.nudge(ctx.league.now)
    return line("Their results stand, and what they had still to play is forfeited.")


def _has_played_out(ctx: CommandContext, tournament: Tournament, player: Player) -> bool:
    """Whether no match waits for an entrant: in the last round, or before a round robin's last bye."""
    seed = tournament.seed_of(player.id)
    if seed is None or tournament.phase != "running" or tournament.is_knockout or seed in tournament.out:
        return False
    bracket = load_bracket(ctx.league.records, tournament)
    if len(bracket.scores()[seed].against) == len(tournament.entrants) - 1:
        return True
    unplayed = [*tournament.undealt, *(match.pair for each in bracket.rounds for match in each if not match.decided_by)]
    return tournament.round == tournament.rounds and not any(seed in pair for pair in unplayed if len(pair) == 2)


def _check_still_in(ctx: CommandContext, tournament: Tournament, player: Player, seed: int) -> None:
    if how := tournament.entrant(seed).out:
        raise Illegal("{player} {how} already.", player=player.shown, how=EXITS[how])
    if tournament.is_knockout and load_bracket(ctx.league.records, tournament).is_knocked_out(seed):
        raise Illegal("{player} has been knocked out of {name} already.", player=player.shown, name=called(tournament))
    if len(tournament.out) + 1 == len(tournament.entrants):
        raise Illegal("{player} is the last entrant left, and is about to win.", player=player.shown)


def _fighter(ctx: CommandContext, tournament: Tournament, name: str | None) -> Fighter | None:
    league, player, game = ctx.league, ctx.player, offered(ctx, tournament.game)
    fighter = fighter_named(league, player, name, game) if name else fighter_in_use(league, player, game)
    if fighter and fighter.standing != "active":
        raise Illegal(
            "{fighter} is {standing}, and cannot be entered. Name another with as=<fighter>.",
            fighter=fighter.shown,
            standing=fighter.standing,
        )
    return fighter


def _check_room(tournament: Tournament) -> None:
    if len(tournament.entrants) >= tournament.system.most_entrants:
        raise Illegal(
            "{title} is full: a {format} tournament has at most {most} entrants.",
            title=title(tournament),
            format=tournament.format,
            most=tournament.system.most_entrants,
        )


COMMANDS = {
    "join": Command(join, "[id] [as=<fighter>]", "Enter a tournament that has not started"),
    "leave": Command(leave, "[id]", "Withdraw. Once it has started, you forfeit what is left, for good"),
}
