"""Whether a challenge is welcome: bans, blocks, and not asking again and again."""

from engine.league.model.context import LeagueContext
from engine.league.model.duels import TOURNAMENT, Duel
from engine.league.model.hooks import kind_of
from engine.league.model.players import Player, likely_player
from engine.storage.records import short_hash
from engine.text.messages import Line, Time, line
from engine.text.refusals import Illegal
from engine.text.words import DAY

REBUFFS_ALLOWED = 2
PAUSE = DAY
MOST_REMEMBERED = 100


def check_welcome(league: LeagueContext, duel: Duel) -> None:
    for player in map(league.player, duel.players):
        check_member(player)
    if is_unwanted(league, duel):
        raise Illegal("{player} is not taking challenges just now.", player=duel.seats[1].shown)
    if _counts_rebuffs(duel) and (pause := _pause(league, duel)):
        raise Illegal("{pause}", pause=pause)


def check_member(player: Player) -> None:
    if player.is_erased:
        raise Illegal("{player} has left this league.", player=player.shown)
    if player.banned:
        raise Illegal("{player} is banned from duelling in this league.", player=player.shown)


def is_unwanted(league: LeagueContext, duel: Duel) -> bool:
    """Nobody keeps a throne by blocking its challengers."""
    challenger, challenged = (seat.player for seat in duel.seats)
    if not challenged or kind_of(duel).queues:
        return False
    return not block_keys(league.player(challenger)).isdisjoint(league.player(challenged).blocked)


def block_keys(player: Player) -> set[str]:
    """An account's first id counts too, so that coming back after an erasure sheds no block."""
    return {*player.ids, *(likely_player(player.league, person.account) for person in player.people)}


def note_ending(league: LeagueContext, duel: Duel) -> list[Line]:
    """Count a challenge that was declined or cancelled. A duel that was played clears the count."""
    assert duel.ending
    if not _counts_rebuffs(duel):
        return []
    challenger, target = league.player(duel.seats[0].player), _target(duel)
    if duel.seed:
        challenger.rebuffs.pop(target, None)
    if duel.ending.reason not in ("declined", "cancelled") or duel.ending.ruling:
        return []
    earlier = challenger.rebuffs.pop(target, [])
    if len(earlier) >= REBUFFS_ALLOWED and earlier[-1] + PAUSE <= league.now:
        earlier = []
    others = list(challenger.rebuffs.items())[1 - MOST_REMEMBERED :]
    challenger.rebuffs = dict([*others, (target, [*earlier, league.now][-REBUFFS_ALLOWED:])])
    pause = _pause(league, duel)
    return [pause] if pause else []


def _pause(league: LeagueContext, duel: Duel) -> Line | None:
    first, second = duel.seats
    rebuffs = league.player(first.player).rebuffs.get(_target(duel), [])
    if len(rebuffs) < REBUFFS_ALLOWED or rebuffs[-1] + PAUSE <= league.now:
        return None
    return line(
        "After {count} declined or cancelled challenges, {first} cannot challenge {second} again until {at}.",
        count=REBUFFS_ALLOWED,
        first=first.shown,
        second=second.shown,
        at=Time(rebuffs[-1] + PAUSE),
    )


def _counts_rebuffs(duel: Duel) -> bool:
    return duel.kind != TOURNAMENT and duel.seats[0].player != duel.seats[1].player and not kind_of(duel).can_insist


def _target(duel: Duel) -> str:
    """Someone who is known only by a handle can be pestered too."""
    seat = duel.seats[1]
    return seat.player or short_hash(*(person.handle.lower() for person in seat.people))
