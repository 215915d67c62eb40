"""Challenges for a throne: first come, first served, and none waits for ever."""

from engine.games.dragons.league import forced_duels
from engine.games.dragons.league.kinds import THRONE, league_rules
from engine.games.dragons.league.thrones import (
    Throne,
    can_sit_on,
    leader_on,
    open_challenges,
    throne_at_stake,
    throne_of,
    tribe_of,
)
from engine.league.duels import challenges, endings
from engine.league.duels.prompts import prompted
from engine.league.members.conditions import holding
from engine.league.model.context import Scene
from engine.league.model.duels import FRIENDLY, Duel, Ending
from engine.league.model.players import Fighter, Player
from engine.rules.parts import SEATS
from engine.text.messages import Line, Time, line
from engine.text.refusals import Illegal
from engine.text.words import counted, duration_text

MOST_WAITING = 10
"""For one player. A result wakes all that wait for either of its players, in its own transaction."""


def join(scene: Scene, duel: Duel) -> None:
    """Put a new challenge last in its throne's queue, or refuse it."""
    dragon = scene.fighter_in(duel, 0)
    throne = throne_of(scene, tribe_of(dragon))
    if dragon.is_ready_made:
        raise Illegal("A ready-made dragon cannot hold a throne. Make your own: `create dragons <name> tribe=<tribe>`.")
    leader = _leader_to_challenge(scene, duel, throne)
    check_no_challenge_waits(scene, duel.seats[0].player)
    duel.stakes = {"tribe": throne.tribe}
    challenges.check_fit(scene, duel, 0)
    _check_room(scene, duel, throne)
    throne.queue = [*(other.id for other in open_challenges(scene, throne)), duel.id]
    duel.seats[1].fighter = leader.id
    _start_waiting(scene, duel)


def check_turn(scene: Scene, duel: Duel) -> None:
    """Refuse a challenge in the queue unless it can start now."""
    throne = throne_at_stake(scene, duel)
    if duel.id in throne.queue and (why := _hindrance(scene, duel, throne)):
        raise Illegal("{why}", why=why)


def check_no_challenge_waits(scene: Scene, player: str) -> None:
    for duel in _waiting_with(scene, scene.player(player)):
        if duel.seats[1].player == player:
            raise Illegal(
                "{leader} must first answer {id}, a challenge for {throne}, and starts no other duel meanwhile.",
                leader=duel.seats[1].shown,
                id=duel.id,
                throne=throne_at_stake(scene, duel).title,
            )


def review(scene: Scene, duel: Duel) -> Ending | None:
    """A challenge cannot start: end it, turn it on a new leader, or note when to look again."""
    throne, stakes = throne_at_stake(scene, duel), league_rules(scene).stakes
    if why := _lost_cause(scene, duel, throne):
        return _dropped(scene, duel, throne, why)
    if throne.dragon != duel.seats[1].fighter:
        _turn_on_new_leader(scene, duel, throne)
        return None
    leader, is_first = scene.player(throne.player), not _ahead(scene, duel, throne)
    forfeit_at = _forfeit_time(scene, duel, leader) if is_first else None
    if forfeit_at and forfeit_at <= scene.now:
        why = f"The leader stayed away for {duration_text(stakes.absence)} with {duel.id} waiting, and forfeits."
        return Ending("timeout", scene.now, winner=0, ruling=why)
    lapses_at = duel.created_at + stakes.longest_wait
    if is_first and (friendly := _friendly_to_void(scene, duel, is_last_chance=lapses_at <= scene.now)):
        endings.void(scene, friendly, f"It has no stakes, and gives way to {duel.id}, which is for a throne.")
        duel.deadline = scene.now
        return None
    if is_first and not _leader_hindrance(scene, duel, leader):
        return _dropped(scene, duel, throne, "its turn came, and the challenger's dragon was not free")
    if lapses_at <= scene.now:
        return _dropped(scene, duel, throne, f"it has waited {duration_text(stakes.longest_wait)}, which is the limit")
    if forfeit_at and duel.stakes["warned"] != leader.away_since:
        duel.stakes["warned"] = leader.away_since
        scene.post(duel, prompted(duel, _warning(leader, forfeit_at)))
    moments = (duel.deadline, lapses_at, forfeit_at or 0, forced_duels.spared_until(scene, leader))
    duel.deadline = min(moment for moment in moments if moment > scene.now)
    return None


def advice_on_lapse(scene: Scene, duel: Duel) -> list[Line]:
    told = [line("{challenger}: `dragons thrones` shows when you can try again.", challenger=duel.seats[0].mention)]
    leader = leader_on(scene, throne_at_stake(scene, duel))
    if leader and leader.duel and duel.created_at + league_rules(scene).stakes.longest_wait <= scene.now:
        told.append(line("If duel {id} is being dragged out, `report` it: a mod can end it.", id=leader.duel))
    return told


def _leader_to_challenge(scene: Scene, duel: Duel, throne: Throne) -> Fighter:
    dragon, leader = scene.fighter_in(duel, 0), leader_on(scene, throne)
    if leader is None:
        raise Illegal(
            "{dragon} can only fight for {throne}, which is empty. A mod fills it with `mod crown @player`.",
            dragon=dragon.shown,
            throne=throne.title,
        )
    holder = scene.player(leader.owner)
    if holder.id != duel.seats[1].player:
        raise Illegal(
            "{dragon} can only fight for {throne}, which {holder} holds. `dragons thrones` lists them all.",
            dragon=dragon.shown,
            throne=throne.title,
            holder=holder.shown,
        )
    if throne.safe_until > scene.now:
        template = "{leader} has only just won {throne}, which is safe from challenge until {at}."
        raise Illegal(template, leader=leader.shown, throne=throne.title, at=Time(throne.safe_until))
    return leader


def _check_room(scene: Scene, duel: Duel, throne: Throne) -> None:
    for other in open_challenges(scene, throne):
        if other.seats[0].player == duel.seats[0].player:
            raise Illegal("You have already challenged for {throne}, in {id}.", throne=throne.title, id=other.id)
    for player in map(scene.player, duel.players):
        if len(_waiting_with(scene, player)) >= MOST_WAITING:
            template = "{player} has {most} throne duels waiting, which is the limit. Try again when one is over."
            raise Illegal(template, player=player.shown, most=MOST_WAITING)


def _waiting_with(scene: Scene, player: Player) -> list[Duel]:
    return [duel for duel in scene.duels(player.duels) if duel.kind == THRONE and duel.phase != "running"]


def _ahead(scene: Scene, duel: Duel, throne: Throne) -> int:
    return open_challenges(scene, throne).index(duel)


def _hindrance(scene: Scene, duel: Duel, throne: Throne) -> Line | None:
    if _lost_cause(scene, duel, throne) or throne.dragon != duel.seats[1].fighter:
        return line("Things have changed since this challenge was made.")
    if ahead := _ahead(scene, duel, throne):
        why: Line | None = line("It has {count} ahead of it.", count=counted(ahead, "throne duel"))
    else:
        why = _leader_hindrance(scene, duel, scene.player(throne.player))
    advice = "{why} Keep {dragon} free: the challenge is dropped if it is in another duel when its turn comes."
    return why and line(advice, why=why, dragon=scene.fighter_in(duel, 0).shown)


def _leader_hindrance(scene: Scene, duel: Duel, leader: Player) -> Line | None:
    dragon = scene.fighter_in(duel, 1)
    if forfeit_at := _forfeit_time(scene, duel, leader):
        return _warning(leader, forfeit_at)
    if dragon.duel:
        return line("{dragon} is in duel {id}, and starts no other before this.", dragon=dragon.shown, id=dragon.duel)
    return forced_duels.shelter(scene, leader) or next(iter(holding(dragon, scene.now)), None)


def _friendly_to_void(scene: Scene, duel: Duel, *, is_last_chance: bool) -> Duel | None:
    """The leader's friendly, if nothing else holds the challenge up and it could be kept going for ever.

    One between the leader's own dragons goes at once. One with another player may be honest, and has all the time
    that a challenge can wait. A duel with stakes never gives way, or a friend's challenge would be a way out of it.
    """
    challenger, leader = (scene.fighter_in(duel, seat) for seat in SEATS)
    if not leader.duel or challenger.duel or forced_duels.shelter(scene, scene.player(leader.owner)):
        return None
    (other,) = scene.duels([leader.duel])
    is_overlong = is_last_chance and other.kind == FRIENDLY and other.paused_with is None
    return other if is_overlong or len(other.players) == 1 else None


def _lost_cause(scene: Scene, duel: Duel, throne: Throne) -> str | None:
    """It is kept with the duel's ending, so it names nobody."""
    challenger, leader = scene.player(duel.seats[0].player), leader_on(scene, throne)
    if leader is None:
        return "the throne is empty, until a mod crowns a leader"
    causes = {
        "the challenger now holds the throne": leader.owner == challenger.id,
        "the throne has just been won, and is safe from challenge": throne.safe_until > scene.now,
        "the leader is banned, so a mod should crown another": scene.player(leader.owner).banned,
        "the challenger is banned": challenger.banned,
        "the challenger is muted": challenger.muted_until > scene.now,
        "the challenger is away": challenger.away_since is not None,
        "the challenger's dragon is no longer in the tribe": not can_sit_on(scene.fighter_in(duel, 0), throne),
    }
    return next((cause for cause, holds in causes.items() if holds), None)


def _dropped(scene: Scene, duel: Duel, throne: Throne, why: str) -> Ending:
    return Ending("lapsed", scene.now, ruling=f"Challenge {duel.id} for {throne.title} is dropped: {why}.")


def _turn_on_new_leader(scene: Scene, duel: Duel, throne: Throne) -> None:
    heir = scene.player(throne.player)
    dragon = scene.fighter(heir.id, throne.dragon)
    scene.player(duel.seats[1].player).duels.remove(duel.id)
    heir.duels.append(duel.id)
    duel.seats[1] = challenges.seat_for(scene, heir, duel.seats[0].place, dragon)
    _start_waiting(scene, duel)
    duel.stakes["warned"] = None
    duel.deadline = scene.now
    news = line(
        "{challenger}'s challenge for {throne} keeps its place, and now falls to {heir}'s {dragon}.",
        challenger=duel.seats[0].shown,
        throne=throne.title,
        heir=heir.mention,
        dragon=dragon.shown,
    )
    scene.post(duel, prompted(duel, news))


def _start_waiting(scene: Scene, duel: Duel) -> None:
    """`warned` is the start of the last absence that this duel has told its leader the cost of."""
    duel.stakes |= {"since": scene.now, "warned": scene.player(duel.seats[1].player).away_since}


def _forfeit_time(scene: Scene, duel: Duel, leader: Player) -> int | None:
    if leader.away_since is None:
        return None
    waiting_since: int = duel.stakes["since"]
    return max(leader.away_since, waiting_since, scene.league.imported_at) + league_rules(scene).stakes.absence


def _warning(leader: Player, forfeit_at: int) -> Line:
    template = "{leader} is away, and forfeits the throne unless they send `back` before {at}."
    return line(template, leader=leader.mention, at=Time(forfeit_at))
