"""Being away, and holidays: a time away that also holds a player's clocks, within a yearly allowance."""

from datetime import UTC, datetime

from engine.league.duels import clocks, held_clocks, timeouts
from engine.league.duels.endings import wake_queued
from engine.league.duels.held_clocks import SHORTEST_HOLIDAY
from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.game_files import load_files
from engine.league.model.players import Holiday, Player
from engine.text.messages import Line, Time, joined, line
from engine.text.refusals import Illegal
from engine.text.words import DAY, duration_text


def go_away(league: LeagueContext, player: Player) -> list[Line]:
    """Until `back`, and holding no clock. Returns what it can cost them."""
    if player.holiday:
        player.holiday.stays_away = True
    if player.away_since is None:
        player.away_since = league.now
    wake_queued(league, player.id)
    return _warnings(league, player)


def is_away_until_back(player: Player) -> bool:
    return player.away_since is not None and player.returns_at is None


def begin(league: LeagueContext, player: Player, seconds: int) -> list[Line]:
    """It replaces any holiday that is under way. Returns what it does to each of their duels."""
    if not league.settings.holiday_days:
        raise Illegal("This league has no holidays. A plain `away` keeps forced duels off, and a mod can add time.")
    if seconds < SHORTEST_HOLIDAY:
        raise Illegal("A holiday lasts at least {least}.", least=duration_text(SHORTEST_HOLIDAY))
    stays_away = is_away_until_back(player)
    _cut_short(league, player)
    if seconds > _seconds_left(league, player):
        raise Illegal("That is too long. {left} A mod can add time to a duel.", left=allowance(league, player))
    player.holiday = Holiday(league.now, league.now + seconds, stays_away)
    player.holiday_taken = _year(league), _taken(league, player) + seconds
    if player.away_since is None:
        player.away_since = league.now
    outcomes: dict[Line, list[str]] = {}
    for duel in _duels_of(league, player):
        outcomes.setdefault(_hold(league, duel, player), []).append(duel.id)
    wake_queued(league, player.id)
    held = [line("{ids}: {outcome}", ids=joined(ids), outcome=outcome) for outcome, ids in outcomes.items()]
    return [*held, *_warnings(league, player)]


def come_back(league: LeagueContext, player: Player) -> None:
    player.away_since = None
    end(league, player)


def end(league: LeagueContext, player: Player) -> None:
    """End any holiday. If its time has come, its duels' deadlines allow for that already."""
    is_early = player.holiday is not None and player.holiday.until > league.now
    if not is_away_until_back(player):
        player.away_since = None
    _cut_short(league, player)
    if is_early:
        update_duels(league, player)
    wake_queued(league, player.id)


def update_duels(league: LeagueContext, player: Player) -> None:
    """Hold their clocks for the holiday that they have now, if any."""
    for duel in _duels_of(league, player):
        _update(league, duel, player)


def allowance(league: LeagueContext, player: Player) -> Line:
    left = _seconds_left(league, player)
    return line("Holiday left for {year}: {left}.", year=_year(league), left=duration_text(left) if left else "none")


def _warnings(league: LeagueContext, player: Player) -> list[Line]:
    """A file game has nothing to lose by an absence, so no file is read."""
    games = (game for game in league.settings.games if game not in league.settings.own_games)
    return [told for game in games for told in DuelHooks.of(league, game).warn_of_absence(player)]


def _cut_short(league: LeagueContext, player: Player) -> None:
    if holiday := player.holiday:
        year, taken = player.holiday_taken
        unused = holiday.until - max(league.now, holiday.since + SHORTEST_HOLIDAY)
        player.holiday, player.holiday_taken = None, (year, taken - max(unused, 0))


def _hold(league: LeagueContext, duel: Duel, player: Player) -> Line:
    """What the holiday does to one duel."""
    if not DuelHooks.of(league, duel).allows_holidays:
        return line("*not held*, since the rules of {game} forbid it.", game=league.title(duel.game))
    if held_clocks.has_own_wait(league, duel):
        return line("*not held*, since it waits only so long for anyone. See its `status`.")
    is_too_late = _has_run_out(league, duel)
    _update(league, duel, player)
    until = held_clocks.held_until(duel, duel.seats_of(player.id))
    if is_too_late and not set(duel.seats_of(player.id)).isdisjoint(clocks.awaited(league, duel)):
        return line("*not held*, since its time has already run out.")
    if player.holiday and until < player.holiday.until:
        held = line("held only until {at}", at=Time(until)) if until else "not held again"
        return line("*{held}*, since others wait for its result.", held=held)
    return line("held.")


def _update(league: LeagueContext, duel: Duel, player: Player) -> None:
    for seat in (duel.seats[number] for number in duel.seats_of(player.id)):
        is_first = not seat.held_for or seat.holiday_news == "first"
        if not held_clocks.note_holiday(league, duel, seat):
            continue
        seat.held_for = max(seat.held_for, 1)  # or coming back at once would make the next holiday the first again
        if not _has_run_out(league, duel):
            hurries = held_clocks.apply(league, duel, player.id) or seat.holiday_news == "hurries"
            seat.holiday_news = "hurries" if hurries else "first" if is_first else "changed"
            clocks.arm(league, duel)


def _has_run_out(league: LeagueContext, duel: Duel) -> bool:
    """Time that we owe the players has not."""
    if duel.paused_with is not None or duel.deadline > league.now:
        return False
    return not duel.is_running or duel.deadline + timeouts.time_owed(league, duel) <= league.now


def _duels_of(league: LeagueContext, player: Player) -> list[Duel]:
    duels = league.duels(player.duels)
    load_files(league.records, league.id, (duel.game_file for duel in duels))
    return [duel for duel in duels if not all(duel.seats[seat].is_out for seat in duel.seats_of(player.id))]


def _seconds_left(league: LeagueContext, player: Player) -> int:
    return max(league.settings.holiday_days * DAY - _taken(league, player), 0)


def _taken(league: LeagueContext, player: Player) -> int:
    year, taken = player.holiday_taken
    return taken if year == _year(league) else 0


def _year(league: LeagueContext) -> int:
    return datetime.fromtimestamp(league.now, UTC).year
