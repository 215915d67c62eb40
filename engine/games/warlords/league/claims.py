"""The spoils of battle duels. They wait until the battle is closed, and are then settled a few at a time."""

from typing import ClassVar

from engine.games.warlords.league import fates, spoils
from engine.games.warlords.league.battles import Battle, battle_of, is_on_winning_side
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.results.settlements import recording
from engine.ports.store import Key
from engine.storage.records import Record
from engine.text.messages import Line, joined, line, message

CLAIMS_A_STEP = 5
"""Each takes up to a dozen of a transaction's hundred items."""


class Claim(Record):
    stored_as: ClassVar = "warlords.claim"
    address: ClassVar = ("warlords#{league}#{battle}", "claim#{at:012d}#{duel}")

    league: str
    battle: str
    at: int
    duel: str


def claim_for(duel: Duel) -> Claim:
    return Claim(league=duel.league, battle=duel.stakes["battle"], at=duel.require_ending().at, duel=duel.id)


def defer(league: LeagueContext, duel: Duel) -> Line:
    """A battle has closed already if a mod is reversing one of its results."""
    battle = battle_of(league, duel)
    if not battle.is_open:
        return _settle(league, duel)
    league.records.add(claim_for(duel))
    return line("Gold and items wait until {battle} is closed.", battle=battle.shown)


def wake(league: LeagueContext, battle: Battle) -> None:
    """One step of closing a battle. Claims are met in the order in which their duels ended."""
    claims = league.records.query(Claim, Key(battle.key.partition, "claim#"), limit=CLAIMS_A_STEP + 1)
    battle.steps += 1
    told = []
    for claim in claims[:CLAIMS_A_STEP]:
        duel = league.duel(claim.duel)
        with recording(league, duel):
            league.records.remove(claim.key)
            told.append(line("*{id}* · {outcome}", id=duel.id, outcome=_settle(league, duel)))
    if len(claims) <= CLAIMS_A_STEP:
        battle.phase = "closed"
        told.append(line("All the spoils of {battle} are settled.", battle=battle.shown))
    league.announce(message(*told), battle.place)


def _settle(league: LeagueContext, duel: Duel) -> Line:
    if not is_on_winning_side(league, duel, duel.losers[0]):
        return spoils.plunder(league, duel)
    loser = fates.loser_of(league, duel)
    told = [line("{player}'s side won, so they keep everything.", player=duel.named(duel.losers))]
    if fates.is_held(loser, fates.CAPTIVE, duel.id):
        told += [line("{loser} goes free.", loser=loser.shown), fates.set_free(league, duel, league.now)]
    return joined(told, " ")
