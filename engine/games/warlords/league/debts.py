"""What a duel can still take from a purse, before its result and after it."""

from engine.games.warlords.league import wagers
from engine.games.warlords.league.careers import career_of
from engine.games.warlords.league.claims import Claim, claim_for
from engine.games.warlords.league.spoils import Spoils, is_seal
from engine.games.warlords.stakes import BATTLE, FATES
from engine.league.members.purses import Hold, Purse
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter

MOST_OFFICERS = 200


def hold_of(duel: Duel, purse: Purse) -> Hold:
    """A wager has left the purse once its duel has started."""
    if duel.kind not in FATES:
        return Hold(duel.id)
    wager = wagers.wager_of(duel)
    gold = purse.gold if not wager else 0 if duel.has_started else wager
    return Hold(duel.id, gold, [item for item in purse.items if not is_seal(item)])


def owed(league: LeagueContext, purse: Purse) -> list[Hold]:
    """A dead officer's losses count too. Claims are read first, since each turns into spoils."""
    start = Fighter.key_of(league=league.id, owner=purse.player, id="")
    fighters = league.records.query(Fighter, start, limit=MOST_OFFICERS)
    careers = [career_of(fighter) for fighter in fighters if fighter.game == purse.game]
    ids = dict.fromkeys(duel for career in careers for duel in (career.beaten_in, *career.lost_in) if duel)
    lost = {duel.id: duel for duel in league.duels(ids) if duel.winners and _winner(duel) != purse.player}
    claims = league.records.peek_all(Claim, (claim_for(duel).key for duel in lost.values() if duel.kind == BATTLE))
    keys = (Spoils.key_of(league=league.id, winner=_winner(duel), duel=duel.id) for duel in lost.values())
    choices = [spoils for spoils in league.records.peek_all(Spoils, keys) if league.now < spoils.deadline]
    return [
        *(hold_of(lost[claim.duel], purse) for claim in claims),
        *(Hold(spoils.duel, items=list(spoils.left.values())) for spoils in choices),
    ]


def _winner(duel: Duel) -> str:
    return duel.seats[duel.winners[0]].player
