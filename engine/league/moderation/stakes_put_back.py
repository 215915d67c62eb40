"""Telling which stakes a reversal has put back, and which a mod is left to mend. Like cases share a line."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from engine.league.duels.hooks import DuelHooks
from engine.league.members.conditions import in_force
from engine.league.members.purses import Purse, goods_text
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter, Player
from engine.league.results.settlements import Undone
from engine.storage.records import Record
from engine.text.messages import Line, UserText, Value, joined, line

R = TypeVar("R", bound=Record)


def put_back(league: LeagueContext, duel: Duel, undone: Sequence[Undone]) -> list[Line]:
    """It is asked before the new result is applied."""
    hooks, changed = DuelHooks.of(league, duel), [one.now for one in undone if one.was != one.now]
    return [
        *([line("What the old result won and cost is put back.")] if changed else []),
        *_about("Returned: {who}.", _goods_returned(league, undone)),
        *(told for record in changed if record for told in hooks.tell_put_back(record)),
    ]


def set_free(league: LeagueContext, undone: Sequence[Undone]) -> list[Line]:
    """It is asked afterwards, so that it leaves out whoever has lost either way."""
    fighters = [(was, now) for was, now, _ in _of(Fighter, undone)]
    revived = [now.shown for was, now in fighters if was.standing == "dead" != now.standing]
    freed = [now.shown for was, now in fighters if in_force(was, league.now) and not in_force(now, league.now)]
    unmuted = [now.shown for was, now, _ in _of(Player, undone) if was.muted_until > league.now >= now.muted_until]
    return [
        *_about("Alive again: {who}.", revived),
        *_about("Free to duel again: {who}.", freed),
        *_about("No longer muted: {who}.", unmuted),
    ]


def left_over(league: LeagueContext, duel: Duel, undone: Sequence[Undone]) -> list[Line]:
    """It is asked before the new result is applied."""
    fighters = [league.fighter_in(duel, seat) for seat in duel.seat_numbers]
    dead = [fighter.shown for fighter in fighters if fighter.standing == "dead"]
    busy = [line("{name} in {id}", name=fighter.shown, id=fighter.duel) for fighter in fighters if fighter.duel]
    muted = [now.shown for _, now, one in _of(Player, undone) if "" in one.left and now.muted_until > league.now]
    earlier = [now.shown for was, now, _ in _of(Player, undone) if was.muted_until > now.muted_until > league.now]
    held = [now.shown for _, now, one in _of(Fighter, undone) if one.has_later_condition and in_force(now, league.now)]
    gone = [UserText(item) for _, _, one in _of(Purse, undone) for item in one.missing]
    hooks = DuelHooks.of(league, duel)
    return [
        *_about("Died since, and not brought back: {who}. `mod create` makes a fighter anew.", dead),
        *_about("Still fighting as before: {who}. `mod void` calls a duel off.", busy),
        *_about("Muted again since, and still muted: {who}. `mod pardon` lifts a mute.", muted),
        *_about("Still under an earlier mute: {who}. `mod pardon` lifts a mute.", earlier),
        *_about("Kept from duelling by something later: {who}. `mod pardon` lifts that.", held),
        *_about("Returned, though the old winner had parted with it: {who}. `mod take` removes the spare.", gone),
        *(told for one in undone if one.now and one.left for told in hooks.tell_left(one.now)),
    ]


def unpaid(league: LeagueContext, duel: Duel, debts: Mapping[str, int]) -> list[Line]:
    owed = [
        line("{gold} by {name}", gold=f"{gold:,}", name=league.player(player).shown) for player, gold in debts.items()
    ]
    template = "Gold spent since, and not paid back: {who}. `mod take @player {game} gold=N` collects it later."
    return [line(template, who=joined(owed, last=" and "), game=duel.game)] if owed else []


def _goods_returned(league: LeagueContext, undone: Sequence[Undone]) -> Iterator[Line]:
    receivers: dict[tuple[int, tuple[str, ...]], list[UserText]] = {}
    for was, now, _ in _of(Purse, undone):
        goods = max(now.gold - was.gold, 0), tuple((Counter(now.items) - Counter(was.items)).elements())
        if any(goods):
            receivers.setdefault(goods, []).append(league.player(was.player).shown)
    for goods, names in receivers.items():
        each = "each of " if len(names) > 1 else ""
        yield line("{goods} to {each}{names}", goods=goods_text(*goods), each=each, names=joined(names, last=" and "))


def _of(kind: type[R], undone: Sequence[Undone]) -> list[tuple[R, R, Undone]]:
    return [(one.was, one.now, one) for one in undone if isinstance(one.was, kind) and isinstance(one.now, kind)]


def _about(template: str, subjects: Iterable[Value]) -> list[Line]:
    named = list(subjects)
    return [line(template, who=joined(named, last=" and "))] if named else []
