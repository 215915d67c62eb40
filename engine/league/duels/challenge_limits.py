"""Whether a challenge is welcome: bans, blocks, and not asking again and again."""

from itertools import permutations

from engine.league.duels.hooks import kind_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Seat
from engine.league.model.players import MOST_OPEN_DUELS, Player, likely_player
from engine.storage.records import short_hash
from engine.text.messages import Line, Time, UserText, joined, line
from engine.text.refusals import Illegal
from engine.text.words import DAY

REBUFFS_ALLOWED = 2
PAUSE = DAY
MOST_REMEMBERED = 100


def check_welcome(league: LeagueContext, duel: Duel) -> None:
    for player in map(league.player, duel.players):
        check_member(player)
    check_no_block(league, duel)
    for seat in duel.challenged:
        if is_unwanted(league, duel, seat):
            raise Illegal("{player} is not taking challenges just now.", player=seat.shown)
    if _counts_rebuffs(league, duel) and (pauses := _pauses(league, duel)):
        raise Illegal("{pause}", pause=pauses[0])


def check_kind_is_on(league: LeagueContext, game: str, kind: str) -> None:
    if league.settings.is_off(game, kind):
        raise Illegal(
            "This league has switched {kind} duels off. `help {game}` lists the others.", kind=kind, game=game
        )


def check_member(player: Player) -> None:
    if player.is_erased:
        raise Illegal("{player} has left this league.", player=player.shown)
    if player.banned:
        raise Illegal("{player} is banned from duelling in this league.", player=player.shown)


def check_room(player: Player) -> None:
    if len(player.duels) >= MOST_OPEN_DUELS:
        raise Illegal("{player} has {most} open duels, which is the limit.", player=player.shown, most=MOST_OPEN_DUELS)


def check_no_block(league: LeagueContext, duel: Duel) -> None:
    """The refusal names nobody, since it would tell the challenger of a block between two others."""
    if has_block(league, duel):
        raise Illegal("Those players cannot all be in one fight just now.")


def has_block(league: LeagueContext, duel: Duel) -> bool:
    """Whether anyone in a group or an open challenge has blocked anyone else in it, on either side."""
    if not (duel.is_group or any(seat.has_joined for seat in duel.seats)):
        return False
    players = list(map(league.player, duel.players))
    return any(has_blocked(other, one) for one, other in permutations(players, 2))


def is_unwanted(league: LeagueContext, duel: Duel, challenged: Seat) -> bool:
    """Nobody keeps a throne by blocking its challengers."""
    if not challenged.player or kind_of(league, duel).queues:
        return False
    challenger = league.player(duel.challenger.player)
    return has_blocked(league.player(challenged.player), challenger)


def has_blocked(player: Player, other: Player) -> bool:
    return not block_keys(other).isdisjoint(player.blocked)


def block_keys(player: Player) -> set[str]:
    """An account's first id counts too, so that coming back after an erasure sheds no block."""
    return {*player.ids, *(likely_player(player.league, person.account) for person in player.people)}


def note_ending(league: LeagueContext, duel: Duel) -> list[Line]:
    """Count a challenge that was declined, or cancelled unanswered. A duel that was played clears the count."""
    if not _counts_rebuffs(league, duel):
        return []
    challenger, ending = league.player(duel.challenger.player), duel.require_ending()
    is_rebuff = ending.reason in ("declined", "cancelled") and not ending.ruling
    unwilling = duel.unanswered if ending.declined_by is None else [ending.declined_by]
    rebuffing = [duel.seats[seat] for seat in unwilling if not duel.seats[seat].has_joined]
    for target in map(_target, rebuffing if is_rebuff else _asked(duel) if duel.has_started else []):
        earlier = challenger.rebuffs.pop(target, [])
        if is_rebuff:
            if len(earlier) >= REBUFFS_ALLOWED and earlier[-1] + PAUSE <= league.now:
                earlier = []
            others = list(challenger.rebuffs.items())[1 - MOST_REMEMBERED :]
            challenger.rebuffs = dict([*others, (target, [*earlier, league.now][-REBUFFS_ALLOWED:])])
    return _pauses(league, duel) if is_rebuff else []


def _pauses(league: LeagueContext, duel: Duel) -> list[Line]:
    template = "After {count} declined or cancelled challenges, {who} cannot challenge {whom} again until {at}."
    rebuffs = league.player(duel.challenger.player).rebuffs
    paused: dict[int, list[UserText]] = {}
    for seat in _asked(duel):
        if len(times := rebuffs.get(_target(seat), [])) >= REBUFFS_ALLOWED and times[-1] + PAUSE > league.now:
            paused.setdefault(times[-1] + PAUSE, []).append(seat.shown)
    return [
        line(template, count=REBUFFS_ALLOWED, who=duel.challenger.shown, whom=joined(names, last=" or "), at=Time(at))
        for at, names in paused.items()
    ]


def _asked(duel: Duel) -> list[Seat]:
    return [seat for seat in duel.challenged if not seat.has_joined]


def _counts_rebuffs(league: LeagueContext, duel: Duel) -> bool:
    return not (duel.is_against_self or kind_of(league, duel).can_insist)


def _target(seat: Seat) -> str:
    """Someone who is known only by a handle can be pestered too."""
    return seat.player or short_hash(*(person.handle.lower() for person in seat.people))
