"""The limits that keep forced duels from being used to hound anyone."""

from engine.games.dragons.league.kinds import rules_for
from engine.games.dragons.league.thrones import throne_of_player
from engine.league.duels.silence import check_not_silent
from engine.league.members.roster import fighter_in_use
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter, Player
from engine.text.messages import Line, Time, line
from engine.text.refusals import Illegal


def own_dragons(league: LeagueContext, player: Player, game: str) -> list[Fighter]:
    """Those that are not ready-made. The one in use comes first."""
    in_use = fighter_in_use(league, player, game)
    made = [one for one in league.fighters_of(player, game) if not one.is_ready_made and one.standing == "active"]
    return sorted(made, key=lambda dragon: dragon is not in_use)


def spared_until(league: LeagueContext, player: Player) -> int:
    return player.muted_until + rules_for(league).stakes.respite if player.muted_until else 0


def why_protected(league: LeagueContext, player: Player) -> Line | None:
    """Why no duel can be forced on a player now."""
    if player.away_since is not None:
        return line("{player} is away, so no duel can be forced on them.", player=player.shown)
    if (until := spared_until(league, player)) > league.now:
        template = "{player} {state} muted, so no duel can be forced on them until {at}."
        state = "is" if player.muted_until > league.now else "was lately"
        return line(template, player=player.shown, state=state, at=Time(until))
    return None


def check_challenger(league: LeagueContext, duel: Duel) -> None:
    if league.player(duel.challenger.player).away_since is not None:
        raise Illegal("You are away, so nobody can force a duel on you, and you can force none. Send `back` first.")


def seat_target(league: LeagueContext, duel: Duel) -> None:
    """Choose the dragon on which a mute duel is forced, or refuse."""
    seat = duel.seats[1]
    dragons = own_dragons(league, league.player(seat.player), duel.game) if seat.player else []
    if not dragons:
        raise Illegal(
            "{player} has no dragon of their own, so no duel can be forced on them. "
            "You can offer one: `challenge @player {game}`.",
            player=seat.shown,
            game=duel.game,
        )
    if not throne_of_player(league, player := league.player(seat.player)):
        check_not_silent(league, player)
    seat.fighter = dragons[0].id
    check_target(league, duel)


def check_target(league: LeagueContext, duel: Duel) -> None:
    dragon = league.fighter_in(duel, 1)
    if why := why_protected(league, league.player(dragon.owner)):
        raise Illegal("{why}", why=why)
    if dragon.duel:
        raise Illegal("{dragon} is in duel {id}. Try again when that is over.", dragon=dragon.shown, id=dragon.duel)
