"""Who can be forced into a duel: only an active player who was told so with their fighter, and not again and again."""

from engine.game_files import FileGame
from engine.league.duels.silence import check_not_silent
from engine.league.members.roster import fighter_in_use
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import Fighter
from engine.text.messages import Line, Time, UserText, joined, line
from engine.text.refusals import Illegal
from engine.text.words import DAY

RESPITE = DAY
"""After a forced duel, and after a mute."""

_AGREED_TO, _SPARED_UNTIL = "agreed to", "spared until"


def note_consent(game: type[FileGame], fighter: Fighter) -> None:
    if forced := _forced_kinds(game):
        fighter.life[_AGREED_TO] = forced


def warning(league: LeagueContext, game: type[FileGame]) -> list[Line]:
    forced = [kind for kind in _forced_kinds(game) if not league.settings.is_off(game.name, kind)]
    template = (
        "*With a fighter of your own, you can be forced into a duel:* {kinds}. `help {game}` gives the stakes. "
        "`away` stops that for as long as you like, `block @player` stops one player, and `retire` ends it."
    )
    return [line(template, kinds=joined(map(UserText, forced), last=" or "), game=game.name)] if forced else []


def _forced_kinds(game: type[FileGame]) -> list[str]:
    return [name for name, kind in game.book.kinds.items() if kind.forced]


def seat_targets(league: LeagueContext, duel: Duel) -> None:
    if league.player(duel.challenger.player).away_since is not None:
        raise Illegal("You are away, so nobody can force a duel on you, and you can force none. Send `back` first.")
    for seat in duel.challenged:
        seat.fighter = _target(league, duel, seat).id
        check_not_silent(league, league.player(seat.player))
        check_target(league, seat)


def check_target(league: LeagueContext, seat: Seat) -> None:
    player = league.player(seat.player)
    if player.away_since is not None:
        raise Illegal("{player} is away, so no duel can be forced on them.", player=player.shown)
    spared = (fighter.life.get(_SPARED_UNTIL, 0) for fighter in league.fighters_of(player))
    if (until := max(player.muted_until and player.muted_until + RESPITE, 0, *spared)) > league.now:
        template = "{player} was lately muted or forced into a duel, so none can be forced on them until {at}."
        raise Illegal(template, player=player.shown, at=Time(until))


def spare(league: LeagueContext, duel: Duel) -> None:
    for seat in duel.challenged:
        league.fighter(seat.player, seat.fighter).life[_SPARED_UNTIL] = league.now + RESPITE


def _target(league: LeagueContext, duel: Duel, seat: Seat) -> Fighter:
    """The one in use comes first."""
    if seat.player:
        player = league.player(seat.player)
        for fighter in filter(
            None, [fighter_in_use(league, player, duel.game), *league.fighters_of(player, duel.game)]
        ):
            if duel.kind in fighter.life.get(_AGREED_TO, ()):
                return fighter
    raise Illegal(
        "{player} has made no fighter since this game had that kind of duel, so it cannot be forced on them. "
        "You can offer another: `challenge @player {game} friendly`.",
        player=seat.shown,
        game=duel.game,
    )
