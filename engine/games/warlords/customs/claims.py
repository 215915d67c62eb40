"""The spoils of battle duels. They wait until the battle is closed, and are then settled a few at a time."""

from typing import ClassVar

from engine.games.warlords.customs import fates, spoils, wagers
from engine.games.warlords.customs.battles import Battle, battle_of, is_on_winning_side, open_battles
from engine.games.warlords.customs.choices import decided_duel, losing_seat
from engine.league.duelling.duels import Duel
from engine.league.members.purses import Purse
from engine.league.moderation.settlements import recording
from engine.league.scene import Scene
from engine.messages import Line, joined, line, message
from engine.ports.store import Key
from engine.records import Record
from engine.refusals import Illegal

CLAIMS_A_STEP = 5
"""Each takes up to a dozen of a transaction's hundred items."""
MOST_CLAIMS = 1_000


class Claim(Record):
    stored_as: ClassVar = "warlords.claim"
    address: ClassVar = ("warlords#{league}#{battle}", "claim#{at:012d}#{duel}")

    league: str
    battle: str
    at: int
    duel: str
    loser: str = ""


def check_not_claimed(scene: Scene, duel: Duel, seat: int) -> None:
    """A duel that pays at once could pass to a friend what the winner of a battle duel is waiting for."""
    if not wagers.pays_at_once(duel):
        return
    for battle in open_battles(scene):
        for claim in _claims(scene, battle, MOST_CLAIMS):
            if claim.loser == duel.seats[seat].player and _has_spoils(wagers.purse_in(scene, duel, seat)):
                raise Illegal(
                    "{player} lost duel {id}, so their gold and items cannot be staked again until {battle} is closed. "
                    "A friendly stakes nothing.",
                    player=duel.seats[seat].shown,
                    id=claim.duel,
                    battle=battle.shown,
                )


def defer(scene: Scene, duel: Duel) -> Line:
    """A battle has closed already if a mod is reversing one of its results."""
    battle = battle_of(scene, duel)
    if not battle.is_open:
        return _settle(scene, duel)
    assert duel.ending
    loser = duel.seats[losing_seat(duel)].player
    scene.books.add(Claim(league=scene.id, battle=battle.id, at=duel.ending.at, duel=duel.id, loser=loser))
    return line("Gold and items wait until {battle} is closed.", battle=battle.shown)


def wake(scene: Scene, battle: Battle) -> None:
    """One step of closing a battle. Claims are met in the order in which their duels ended."""
    claims = _claims(scene, battle, CLAIMS_A_STEP + 1)
    battle.steps += 1
    told = []
    for claim in claims[:CLAIMS_A_STEP]:
        duel = decided_duel(scene, claim.duel)
        with recording(scene, duel):
            scene.books.remove(claim.key)
            told.append(line("*{id}* · {outcome}", id=duel.id, outcome=_settle(scene, duel)))
    if len(claims) <= CLAIMS_A_STEP:
        battle.phase = "closed"
        told.append(line("All the spoils of {battle} are settled.", battle=battle.shown))
    scene.announce(message(*told), battle.place)


def _claims(scene: Scene, battle: Battle, limit: int) -> list[Claim]:
    return scene.books.query(Claim, Key(battle.key.partition, "claim#"), limit=limit)


def _has_spoils(purse: Purse) -> bool:
    return bool(purse.gold) or not all(map(spoils.is_seal, purse.items))


def _settle(scene: Scene, duel: Duel) -> Line:
    if not is_on_winning_side(scene, duel, losing_seat(duel)):
        return spoils.plunder(scene, duel)
    loser = fates.loser_of(scene, duel)
    told = [line("{player}'s side won, so they keep everything.", player=duel.seats[losing_seat(duel)].shown)]
    if fates.is_held(loser, fates.CAPTIVE, duel.id):
        told += [line("{loser} goes free.", loser=loser.shown), fates.set_free(scene, duel, scene.now)]
    return joined(told, " ")
