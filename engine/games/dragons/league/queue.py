"""Challenges for a throne: first come, first served, and none waits for ever."""

from engine.games.dragons.league import forced_duels
from engine.games.dragons.league.kinds import THRONE, rules_for
from engine.games.dragons.league.thrones import (
    Throne,
    can_sit_on,
    check_has_no_other,
    leader_on,
    open_challenges,
    throne_at_stake,
    throne_of,
    throne_of_player,
    tribe_of,
)
from engine.league.duels import challenges, endings
from engine.league.duels.prompts import prompted
from engine.league.members.conditions import holding
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, Duel, Ending
from engine.league.model.players import Fighter, Player
from engine.rules.parts import SEATS
from engine.text.messages import Line, Time, line
from engine.text.refusals import Illegal
from engine.text.words import counted, duration_text

MOST_WAITING = 10
"""For one player. A result wakes all that wait for either of its players, in its own transaction."""


def join(league: LeagueContext, duel: Duel) -> None:
    """Put a new challenge last in its throne's queue, or refuse it."""
    dragon = league.fighter_in(duel, 0)
    throne = throne_of(league, tribe_of(dragon))
    if dragon.is_ready_made:
        raise Illegal("A ready-made dragon cannot hold a throne. Make your own: `create dragons <name> tribe=<tribe>`.")
    leader = _leader_to_challenge(league, duel, throne)
    check_has_no_other(league, league.player(dragon.owner), throne)
    check_no_challenge_waits(league, duel.challenger.player)
    duel.stakes["tribe"] = throne.tribe
    challenges.check_fit(league, duel, 0)
    _check_room(league, duel)
    throne.queue = [*(other.id for other in open_challenges(league, throne)), duel.id]
    duel.seats[1].fighter = leader.id
    _start_waiting(league, duel)


def check_turn(league: LeagueContext, duel: Duel) -> None:
    """Refuse a challenge in the queue unless it can start now."""
    throne = throne_at_stake(league, duel)
    if duel.id in throne.queue and (why := _hindrance(league, duel, throne)):
        raise Illegal("{why}", why=why)


def check_no_challenge_waits(league: LeagueContext, player: str) -> None:
    for duel in _waiting_with(league, league.player(player)):
        if duel.seats[1].player == player:
            template = "{leader} must first answer {id}, a challenge for {throne}, and starts no other duel meanwhile."
            raise Illegal(template, leader=duel.seats[1].shown, id=duel.id, throne=throne_at_stake(league, duel).title)


def review(league: LeagueContext, duel: Duel) -> Ending | None:
    """A challenge cannot start: end it, turn it on a new leader, or note when to look again."""
    throne, stakes = throne_at_stake(league, duel), rules_for(league).stakes
    if why := _why_hopeless(league, duel, throne):
        return _dropped(league, duel, throne, why)
    if throne.dragon != duel.seats[1].fighter:
        _turn_on_new_leader(league, duel, throne)
        return None
    leader, is_first = league.player(throne.player), open_challenges(league, throne).index(duel) == 0
    forfeit_at = _forfeit_time(league, duel, leader) if is_first else None
    if forfeit_at and forfeit_at <= league.now:
        why = f"The leader stayed away for {duration_text(stakes.absence)} with {duel.id} waiting, and forfeits."
        return Ending("timeout", league.now, winner=0, ruling=why)
    lapses_at = duel.created_at + stakes.longest_wait
    if is_first and (friendly := _friendly_to_void(league, duel, is_last_chance=lapses_at <= league.now)):
        endings.void(league, friendly, f"It has no stakes, and gives way to {duel.id}, which is for a throne.")
        duel.deadline = league.now
        return None
    if is_first and not _leader_hindrance(league, duel, leader):
        return _dropped(league, duel, throne, "its turn came, and the challenger's dragon was not free")
    if lapses_at <= league.now:
        return _dropped(league, duel, throne, f"it has waited {duration_text(stakes.longest_wait)}, which is the limit")
    if forfeit_at and not _is_back_by(leader, forfeit_at) and duel.stakes["warned"] != leader.away_since:
        duel.stakes["warned"] = leader.away_since
        league.post(duel, prompted(league, duel, _warning(leader, forfeit_at)))
    moments = (duel.deadline, lapses_at, forfeit_at or 0, forced_duels.spared_until(league, leader))
    duel.deadline = min(moment for moment in moments if moment > league.now)
    return None


def warn_of_absence(league: LeagueContext, player: Player) -> list[Line]:
    throne, absence = throne_of_player(league, player), rules_for(league).stakes.absence
    if throne is None or _is_back_by(player, (player.away_since or league.now) + absence):
        return []
    template = "{leader} can still be challenged for {throne}, and forfeits it by staying away {absence} after that."
    return [line(template, leader=player.shown, throne=throne.title, absence=duration_text(absence))]


def advice_on_lapse(league: LeagueContext, duel: Duel) -> list[Line]:
    told = [line("{challenger}: `dragons thrones` shows when you can try again.", challenger=duel.challenger.mention)]
    leader = leader_on(league, throne_at_stake(league, duel))
    if leader and leader.duel and duel.created_at + rules_for(league).stakes.longest_wait <= league.now:
        told.append(line("If duel {id} is being dragged out, `report` it: a mod can end it.", id=leader.duel))
    return told


def _leader_to_challenge(league: LeagueContext, duel: Duel, throne: Throne) -> Fighter:
    dragon, leader = league.fighter_in(duel, 0), leader_on(league, throne)
    if leader is None:
        template = "{dragon} can only fight for {throne}, which is empty. A mod fills it with `mod crown @player`."
        raise Illegal(template, dragon=dragon.shown, throne=throne.title)
    holder = league.player(leader.owner)
    if holder.id != duel.seats[1].player:
        template = "{dragon} can only fight for {throne}, which {holder} holds. `dragons thrones` lists them all."
        raise Illegal(template, dragon=dragon.shown, throne=throne.title, holder=holder.shown)
    if throne.safe_until > league.now:
        template = "{leader} holds {throne}, which is safe from challenge until {at}."
        raise Illegal(template, leader=leader.shown, throne=throne.title, at=Time(throne.safe_until))
    return leader


def _check_room(league: LeagueContext, duel: Duel) -> None:
    for other in league.duels(league.player(duel.challenger.player).duels):
        if other.kind == THRONE and other.challenger.player == duel.challenger.player:
            template = "You have already challenged for {throne}, in {id}, and a player can hold only one."
            raise Illegal(template, throne=throne_at_stake(league, other).title, id=other.id)
    for player in map(league.player, duel.players):
        if len(_waiting_with(league, player)) >= MOST_WAITING:
            template = "{player} has {most} throne duels waiting, which is the limit. Try again when one is over."
            raise Illegal(template, player=player.shown, most=MOST_WAITING)


def _waiting_with(league: LeagueContext, player: Player) -> list[Duel]:
    return [duel for duel in league.duels(player.duels) if duel.kind == THRONE and not duel.is_running]


def _hindrance(league: LeagueContext, duel: Duel, throne: Throne) -> Line | None:
    if _why_hopeless(league, duel, throne) or throne.dragon != duel.seats[1].fighter:
        return line("Things have changed since this challenge was made.")
    if ahead := open_challenges(league, throne).index(duel):
        why: Line | None = line("It has {count} ahead of it.", count=counted(ahead, "throne duel"))
    else:
        why = _leader_hindrance(league, duel, league.player(throne.player))
    advice = "{why} Keep {dragon} free: the challenge is dropped if it is in another duel when its turn comes."
    return why and line(advice, why=why, dragon=league.fighter_in(duel, 0).shown)


def _leader_hindrance(league: LeagueContext, duel: Duel, leader: Player) -> Line | None:
    dragon = league.fighter_in(duel, 1)
    if forfeit_at := _forfeit_time(league, duel, leader):
        return _warning(leader, forfeit_at)
    if dragon.duel:
        return line("{dragon} is in duel {id}, and starts no other before this.", dragon=dragon.shown, id=dragon.duel)
    return forced_duels.why_protected(league, leader) or next(iter(holding(dragon, league.now)), None)


def _friendly_to_void(league: LeagueContext, duel: Duel, *, is_last_chance: bool) -> Duel | None:
    """The leader's friendly, if nothing else holds the challenge up and it could be kept going for ever.

    One between the leader's own dragons goes at once. One with another player may be honest, and has all the time
    that a challenge can wait. A duel with stakes never gives way, or a friend's challenge would be a way out of it.
    """
    challenger, leader = (league.fighter_in(duel, seat) for seat in SEATS)
    if not leader.duel or challenger.duel or forced_duels.why_protected(league, league.player(leader.owner)):
        return None
    (other,) = league.duels([leader.duel])
    is_overlong = is_last_chance and other.kind == FRIENDLY and other.paused_with is None
    return other if is_overlong or len(other.players) == 1 else None


def _why_hopeless(league: LeagueContext, duel: Duel, throne: Throne) -> str | None:
    """It is kept with the duel's ending, so it names nobody."""
    challenger, leader = league.player(duel.challenger.player), leader_on(league, throne)
    if leader is None:
        return "the throne is empty, until a mod crowns a leader"
    causes = {
        "the challenger now holds the throne": leader.owner == challenger.id,
        "the challenger now holds another throne": bool(throne_of_player(league, challenger)),
        "a mod has switched throne duels off": league.settings.is_off(duel.game, THRONE),
        "the throne has just been won, and is safe from challenge": throne.safe_until > league.now,
        "the leader is banned, so a mod should crown another": league.player(leader.owner).banned,
        "the challenger is banned": challenger.banned,
        "the challenger is muted": challenger.muted_until > league.now,
        "the challenger is away": challenger.away_since is not None,
        "the challenger's dragon is no longer in the tribe": not can_sit_on(league.fighter_in(duel, 0), throne),
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def _dropped(league: LeagueContext, duel: Duel, throne: Throne, why: str) -> Ending:
    return Ending("lapsed", league.now, ruling=f"Challenge {duel.id} for {throne.title} is dropped: {why}.")


def _turn_on_new_leader(league: LeagueContext, duel: Duel, throne: Throne) -> None:
    heir = league.player(throne.player)
    dragon = league.fighter(heir.id, throne.dragon)
    league.player(duel.seats[1].player).duels.remove(duel.id)
    heir.duels.append(duel.id)
    duel.seats[1] = challenges.seat_for(league, heir, duel.challenger.place, dragon)
    _start_waiting(league, duel)
    duel.stakes["warned"] = None
    duel.deadline = league.now
    template = "{challenger}'s challenge for {throne} keeps its place, and now falls to {heir}'s {dragon}."
    news = line(template, challenger=duel.challenger.shown, throne=throne.title, heir=heir.mention, dragon=dragon.shown)
    league.post(duel, prompted(league, duel, news))


def _start_waiting(league: LeagueContext, duel: Duel) -> None:
    """`warned` is the start of the last absence that this duel has told its leader the cost of."""
    leader = league.player(duel.seats[1].player)
    is_safe = _is_back_by(leader, league.now + rules_for(league).stakes.absence)
    duel.stakes |= {"since": league.now, "warned": None if is_safe else leader.away_since}


def _forfeit_time(league: LeagueContext, duel: Duel, leader: Player) -> int | None:
    if leader.away_since is None:
        return None
    waiting_since: int = duel.stakes["since"]
    return max(leader.away_since, waiting_since, league.settings.imported_at) + rules_for(league).stakes.absence


def _is_back_by(leader: Player, moment: int) -> bool:
    return leader.returns_at is not None and leader.returns_at < moment


def _warning(leader: Player, forfeit_at: int) -> Line:
    if leader.returns_at and _is_back_by(leader, forfeit_at):
        return line("{leader} is on holiday until {at}.", leader=leader.mention, at=Time(leader.returns_at))
    template = "{leader} is away, and forfeits the throne unless they send `back` before {at}."
    return line(template, leader=leader.mention, at=Time(forfeit_at))
