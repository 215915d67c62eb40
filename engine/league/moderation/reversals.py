"""Replacing a duel's result: what it changed is put back, and the new result is applied in its place."""

from collections.abc import Collection
from typing import Any

from engine.league.duels import endings
from engine.league.duels.hooks import DuelHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, TOURNAMENT, Duel, Ending
from engine.league.model.players import Fighter, Player
from engine.league.moderation.mutes import mute, they_are, unmute
from engine.league.results.history import Appearance, Rivalry, appearances
from engine.league.results.settlements import ROSTER, Change, ChangedSince, undo, whole
from engine.league.results.standings import Standing, open_season, table_prefix
from engine.text.messages import Line, Time, UserText, Value, joined, line
from engine.text.refusals import Illegal
from engine.text.words import is_among, shortened

MOST_TOLD = 10
MOST_LOOKED_BACK = 200
_BY_HAND = line(
    "While the result and its ratings stand, you can mend its stakes by hand: "
    "`mod pardon`, `mod mute`, `mod heal`, `mod grant`, `mod take`, or `mod create` for a fighter who died."
)
_EARLIEST_TIME = 1_500_000_000
"""No count of gold or wins reaches this, so a larger number is a moment."""
_BOOKKEEPING = ("last_played_at", "rated_at", "deviation", "volatility", "presence", "unstarted", "by", "min_duels")


def check_reversible(league: LeagueContext, duel: Duel) -> None:
    if duel.ending is None:
        raise Illegal("Duel {id} is not over. `mod end {id} @winner` or `mod void {id}` ends it.", id=duel.id)
    if not duel.has_result:
        template = "Duel {id} has no result to reverse. {outcome}"
        raise Illegal(template, id=duel.id, outcome=endings.outcome(league, duel))
    if duel.is_solo:
        raise Illegal("Duel {id} was practice against me, and changed nothing that could be reversed.", id=duel.id)
    if duel.kind == TOURNAMENT:
        template = "Duel {id} cannot be reversed: it was a tournament duel, and later rounds rest on it."
        raise Illegal(template, id=duel.id)


def reverse(league: LeagueContext, duel: Duel, ending: Ending) -> list[Line]:
    """Says what was put back, and what the new result brings."""
    hooks = DuelHooks.of(league, duel)
    mutes = {player: league.player(player).muted_until for player in duel.players}
    try:
        changes = undo(league, duel)
    except ChangedSince as since:
        raise _refusal(league, duel, since) from None
    _check_nothing_has_moved_on(league, duel, changes, ending)
    told = [put_back for change in changes if (put_back := _put_back(league, duel, change))]
    if len(told) > MOST_TOLD:
        told[MOST_TOLD:] = [line("And {count} more.", count=len(told) - MOST_TOLD)]
    eased = [
        player for player in map(league.player, duel.players) if player.muted_until < mutes[player.id] > league.now
    ]
    if freed := [player for player in eased if player.muted_until <= league.now]:
        told.append(line("{they_are} no longer muted.", they_are=they_are(freed)))
    for player in eased:
        told += _lift_mute(league, player)
    duel.ending = ending
    told += hooks.call_off(duel) if ending.reason == "void" else endings.settle(league, duel)
    _check_no_namesake(league, duel)
    for player_id in duel.players:
        endings.wake_queued(league, player_id)
    return told


def _check_nothing_has_moved_on(league: LeagueContext, duel: Duel, changes: list[Change], ending: Ending) -> None:
    """A fighter that has retired is no obstacle, or its player could put a result beyond the mods' reach."""
    open_table = table_prefix(league.id, duel.game, open_season(league)).partition
    if any(change.kind == Standing.stored_as and change.key.partition != open_table for change in changes):
        raise Illegal("Duel {id} cannot be reversed: its season is closed.", id=duel.id)
    for fighter in [] if duel.kind == FRIENDLY else [league.fighter_in(duel, seat) for seat in duel.seat_numbers]:
        if fighter.duel:
            raise Illegal(
                "Duel {id} cannot be reversed while {name} is in duel {other}, which started from its outcome. "
                "`mod void {other}` clears the way.",
                id=duel.id,
                name=fighter.shown,
                other=fighter.duel,
            )
        if fighter.standing == "dead" and ending.reason != "void":
            template = "Duel {id} can only be reversed to void: {name} has died since, and stakes cannot reach it."
            raise Illegal(template, id=duel.id, name=fighter.shown)


def _check_no_namesake(league: LeagueContext, duel: Duel) -> None:
    """A player may have given a dead fighter's name to a new one, and no command could tell the two apart."""
    for seat in duel.seats:
        kept = league.fighters_of(league.player(seat.player), duel.game)
        others = [fighter.name for fighter in kept if fighter.id != seat.fighter]
        for fighter in kept:
            if fighter.id == seat.fighter and is_among(fighter.name, others):
                raise Illegal(
                    "Duel {id} cannot be reversed yet: {player} has a new fighter named {name}, like the one who "
                    "would live again. Rename the new one first: `mod edit @player <fighter> name=<name>`.",
                    id=duel.id,
                    player=seat.shown,
                    name=fighter.shown,
                )


def _lift_mute(league: LeagueContext, player: Player) -> list[Line]:
    """An earlier mute, which the result only lengthened, still runs its course."""
    earlier = player.muted_until
    if earlier <= league.now:
        return unmute(league, player, None)
    if player.silenced_until <= earlier:
        return []
    player.muted_until = 0
    return [*unmute(league, player, None), *mute(league, player, earlier, "An earlier mute stands", player.silenced_in)]


def _refusal(league: LeagueContext, duel: Duel, since: ChangedSince) -> Illegal:
    record = _record_name(league, duel, since.change)
    if later := _later_duel(league, duel, since.change):
        return Illegal(
            "Duel {id} cannot be reversed: {record} has changed since, last by duel {later}. Only voiding the later "
            'results, newest first and for good, clears the way: `mod reverse {later} void "reason"`. {by_hand}',
            id=duel.id,
            record=record,
            later=later,
            by_hand=_BY_HAND,
        )
    template = "Duel {id} cannot be reversed: {record} has changed since{fields}. {by_hand}"
    fields = f" ({', '.join(since.fields).replace('_', ' ')})" if since.fields else ""
    return Illegal(template, id=duel.id, record=record, fields=fields, by_hand=_BY_HAND)


def _later_duel(league: LeagueContext, duel: Duel, change: Change) -> str | None:
    """The newest rated duel since, if it is a standing that is in the way."""
    if change.kind != Standing.stored_as:
        return None
    played = appearances(league, change.key.name.rpartition("#")[2], limit=MOST_LOOKED_BACK)
    since = duel.require_ending().at
    rated = (one for one in played if one.game == duel.game and one.rating is not None and one.at >= since)
    return next((one.duel for one in rated if one.duel != duel.id), None)


def _put_back(league: LeagueContext, duel: Duel, change: Change) -> Line | None:
    if change.kind in (Appearance.stored_as, Rivalry.stored_as):
        return None
    before, after = (_flat(whole(change, side), (*ROSTER, "paid_in_groups")) for side in (change.before, change.after))
    names = _names(league, duel)
    counts = {field for field, value in before.items() if type(value) in (int, float)}
    values = [
        _value_put_back(field, after.get(field), before.get(field), names)
        for field in sorted(counts if change.before is None else before.keys() | after.keys())
        if before.get(field) != after.get(field) and field not in _BOOKKEEPING
    ]
    record = _record_name(league, duel, change)
    if values:
        return line("Put back in {record}: {values}.", record=record, values=joined(values[:6]))
    return line("Undone: {record}.", record=record) if change.before is None else None


def _value_put_back(field: str, after: object, before: object, names: dict[str, str]) -> Line:
    if _is_time(after) or _is_time(before):
        after, before = after or None, before or None
    elif int in (type(after), type(before)):
        after, before = after or 0, before or 0
    name = UserText(field.replace("_", " "))
    return line("{name} {after} → {before}", name=name, after=_shown(after, names), before=_shown(before, names))


def _is_time(value: object) -> bool:
    return isinstance(value, int) and value >= _EARLIEST_TIME


def _record_name(league: LeagueContext, duel: Duel, change: Change) -> Line:
    names = _names(league, duel)
    ids = [part for half in change.key for part in half.split("#") if part in names]
    if change.kind == Fighter.stored_as and len(ids) > 1:
        return line("the fighter {name}", name=UserText(names[ids[-1]]))
    kind = "record" if change.kind == Player.stored_as else change.kind.rpartition(".")[2].replace("-", " ")
    return line("{owner}'s {kind}", owner=UserText(names[ids[0]]), kind=kind) if ids else line("the {kind}", kind=kind)


def _names(league: LeagueContext, duel: Duel) -> dict[str, str]:
    fighters = {seat.fighter: league.fighter(seat.player, seat.fighter).name for seat in duel.seats if seat.fighter}
    return {seat.player: seat.name for seat in duel.seats} | fighters


def _flat(fields: dict[str, Any], but: Collection[str] = ()) -> dict[str, Any]:
    fields = {name: value for name, value in fields.items() if name not in but}
    nested = [_flat(value) for value in fields.values() if isinstance(value, dict)]
    own = {name: value for name, value in fields.items() if not isinstance(value, dict)}
    return {name: value for inner in nested for name, value in inner.items()} | own


def _shown(value: object, names: dict[str, str]) -> Value:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return round(value)
    if isinstance(value, int):
        return Time(value) if _is_time(value) else f"{value:,}"
    parts = value if isinstance(value, list) else [value] if value else []
    return UserText(shortened(" + ".join(names.get(str(part), str(part)) for part in parts) or "none", 60))
