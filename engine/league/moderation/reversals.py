"""Replacing a duel's result: what it changed is put back, and the new result is applied in its place."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from engine.league.duels import endings, outcomes
from engine.league.duels.hooks import DuelHooks
from engine.league.members.conditions import UNTIL_LIFTED, impose, in_force
from engine.league.members.purses import Purse, purse_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.league.model.players import Fighter, Player
from engine.league.moderation import stakes_put_back
from engine.league.moderation.mutes import mute, unmute
from engine.league.results import counting, recounts
from engine.league.results.settlements import Settlement, Undone, recording, undo
from engine.text.messages import Line, line
from engine.text.people import Place
from engine.text.refusals import Illegal
from engine.text.words import LONGEST_NAME, is_among


def check_reversible(league: LeagueContext, duel: Duel) -> None:
    if duel.ending is None:
        raise Illegal("Duel {id} is not over. `mod end {id} @winner` or `mod void {id}` ends it.", id=duel.id)
    if not duel.has_result:
        template = "Duel {id} has no result to reverse. {outcome}"
        raise Illegal(template, id=duel.id, outcome=outcomes.outcome(league, duel))
    if duel.is_solo:
        raise Illegal("Duel {id} was practice against me, and changed nothing that could be reversed.", id=duel.id)


def reverse(league: LeagueContext, duel: Duel, ending: Ending, tell: Place | None) -> list[Line]:
    """Says what was put back, what the new result brings, and what is left to mend. `tell` hears of the recount."""
    counting.correct(league, duel, ending)
    told = [] if duel.is_by_hand else _settle_again(league, duel)
    if duel.rated:
        recounts.ask_for(league, duel.game, duel.players, tell)
        told.append(line("The table is then recounted, with every result since."))
    for player_id in duel.players:
        endings.wake_queued(league, player_id)
    return told


def _settle_again(league: LeagueContext, duel: Duel) -> list[Line]:
    hooks = DuelHooks.of(league, duel)
    mutes = {player: league.player(player).muted_until for player in duel.players}
    undone = undo(league, duel, hooks.counts(duel))
    for one in undone:
        hooks.finish_undoing(one)
    debts = _clear_overdrafts(undone)
    told, left = stakes_put_back.put_back(league, duel, undone), stakes_put_back.left_over(league, duel, undone)
    left += _rename_the_revived(league, undone)
    for player in map(league.player, duel.players):
        if player.muted_until < mutes[player.id] > league.now:
            told += _lift_mute(league, player)
    fighters = [league.fighter_in(duel, seat) for seat in duel.seat_numbers]
    conditions = [in_force(fighter, league.now) for fighter in fighters]
    settled = endings.settle(league, duel)
    with recording(league, duel):
        left += hooks.after_reversal(duel)
        for fighter, held in zip(fighters, conditions, strict=True):
            _keep_conditions(fighter, held)
    told += [*stakes_put_back.set_free(league, undone), *settled]
    settlement = league.records.get(Settlement, Settlement.key_of(league=league.id, duel=duel.id))
    if settlement is None:
        return told
    left += stakes_put_back.unpaid(league, duel, _collect(league, duel, settlement, debts))
    return [*told, *([line("*Left for a mod to mend*"), *left] if left else [])]


def _clear_overdrafts(undone: Sequence[Undone]) -> Counter[str]:
    """Returns the gold that each player has spent, and so cannot give back."""
    debts: Counter[str] = Counter()
    for purse in (one.now for one in undone if isinstance(one.now, Purse) and one.now.gold < 0):
        debts[purse.player], purse.gold = -purse.gold, 0
    return debts


def _collect(league: LeagueContext, duel: Duel, settlement: Settlement, debts: Counter[str]) -> dict[str, int]:
    """What the new result has paid a debtor goes to their debts, those of earlier reversals included."""
    debts.update(settlement.unpaid)
    for player, debt in debts.items():
        purse = purse_of(league, player, duel.game)
        paid = min(debt, purse.gold)
        purse.gold, debts[player] = purse.gold - paid, debt - paid
    settlement.unpaid = dict(+debts)
    return settlement.unpaid


def _keep_conditions(fighter: Fighter, held: dict[str, int]) -> None:
    """The new result cuts short no lock-out or captivity that something else has imposed."""
    for condition, until in held.items():
        if until == UNTIL_LIFTED or until > fighter.conditions.get(condition, 0):
            impose(fighter, condition, until)


def _rename_the_revived(league: LeagueContext, undone: Sequence[Undone]) -> Iterator[Line]:
    """A player may have given a dead fighter's name to a new one, and no command could tell the two apart."""
    for fighter in (one.now for one in undone if isinstance(one.now, Fighter) and one.now.standing == "active"):
        kept = league.fighters_of(league.player(fighter.owner), fighter.game)
        taken, old = [other.name for other in kept if other.id != fighter.id], fighter.shown
        if is_among(fighter.name, taken):
            numbered = (f"{fighter.name[: LONGEST_NAME - 3]} {number}" for number in count(2))
            fighter.sheet["name"] = next(name for name in numbered if not is_among(name, taken))
            template = "A newer fighter is named {old}, so this one comes back as {new}. `mod edit` changes a name."
            yield line(template, old=old, new=fighter.shown)


def _lift_mute(league: LeagueContext, player: Player) -> list[Line]:
    """An earlier mute, which the result only lengthened, still runs its course."""
    earlier = player.muted_until
    if earlier <= league.now:
        return unmute(league, player, None)
    if player.silenced_until <= earlier:
        return []
    player.muted_until = 0
    return [*unmute(league, player, None), *mute(league, player, earlier, "An earlier mute stands", player.silenced_in)]
