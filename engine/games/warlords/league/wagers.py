"""The gold at stake, which is never staked twice. Both wagers leave the purses when the duel starts."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct

from engine.games.warlords.stakes import BATTLE, FATES, WAGERED
from engine.league.members.purses import MOST_GOLD, Purse, purse_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.rules.parts import SEATS
from engine.text.convert import convert
from engine.text.messages import Line, line
from engine.text.refusals import Illegal

WAGER = "wager"


class Wagered(Struct, frozen=True):
    wager: Annotated[int, Meta(ge=1, le=MOST_GOLD)]


def wager_of(duel: Duel) -> int:
    return int(duel.stakes.get(WAGER, 0))


def purse_in(league: LeagueContext, duel: Duel, seat: int) -> Purse:
    return purse_of(league, duel.seats[seat].player, duel.game)


def place(duel: Duel, typed: Mapping[str, object]) -> None:
    if duel.kind not in WAGERED:
        raise Illegal("Gold can be wagered only on sparring or a quest. Name one of those, or leave out wager=.")
    duel.stakes[WAGER] = convert(typed, Wagered).wager


def check_covered(league: LeagueContext, duel: Duel, seat: int) -> None:
    if wager_of(duel) and (gold := purse_in(league, duel, seat).gold) < wager_of(duel):
        raise Illegal(
            "{player} has {gold} gold, and cannot cover the wager of {wager}. "
            "Gold that is wagered in a running duel is held until that ends.",
            player=duel.seats[seat].shown,
            gold=f"{gold:,}",
            wager=f"{wager_of(duel):,}",
        )


def check_not_staked(league: LeagueContext, duel: Duel, seat: int) -> None:
    """A second duel could hide or give away what the first is for, unless each has its own wager."""
    if not _pays_at_once(duel):
        return
    player = league.player(duel.seats[seat].player)
    # Each officer is read for the commit to check, so that two duels cannot start in one instant.
    officers = [league.fighter(player.id, officer.id) for officer in league.fighters_of(player, duel.game)]
    for other in league.duels(officer.duel for officer in officers if officer.duel):
        if _pays_at_once(other) and not (wager_of(duel) and wager_of(other)):
            raise Illegal(
                "{player}'s gold is at stake in duel {id}. Let that end first: two duels can share a purse only if "
                "both have a wager.",
                player=player.shown,
                id=other.id,
            )


def hold(league: LeagueContext, duel: Duel) -> list[Line]:
    return _pay_both(league, duel, -wager_of(duel), "I hold {wager} gold from each purse until the duel ends.")


def refund(league: LeagueContext, duel: Duel) -> list[Line]:
    return _pay_both(league, duel, wager_of(duel), "Both get their wager of {wager} gold back.")


def pay_out(league: LeagueContext, duel: Duel, winner: int) -> Line:
    purse = purse_in(league, duel, winner)
    purse.gold += len(SEATS) * wager_of(duel)
    template = "{player} wins the wager of {wager} gold, and now has {gold}."
    return line(template, player=duel.seats[winner].shown, wager=f"{wager_of(duel):,}", gold=f"{purse.gold:,}")


def _pays_at_once(duel: Duel) -> bool:
    return duel.kind in FATES and duel.kind != BATTLE


def _pay_both(league: LeagueContext, duel: Duel, gold: int, template: str) -> list[Line]:
    if not gold:
        return []
    for seat in SEATS:
        purse_in(league, duel, seat).gold += gold
    return [line(template, wager=f"{abs(gold):,}")]
