"""What a file's kind of duel puts at stake, and what its result then does."""

from engine.game_files.reading.rulebook import KindRule
from engine.league.members.purses import Purse, peek_purse, purse_of
from engine.league.members.roster import remove_fighter
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.moderation.mutes import mute_all
from engine.text.messages import Line, joined, line
from engine.text.words import duration_text


def stated(league: LeagueContext, kind: KindRule, *, in_a_group: bool = False) -> list[str]:
    """As sentences."""
    loser, winner = ("Each loser", "the winning side") if in_a_group else ("The loser", "the winner")
    muted = f"is muted for {duration_text(kind.mute)}"
    if league.settings.mutes == "platform":
        muted += " (from posting too, where the platform allows)"
    costs = [
        cost for cost, applies in ((f"pays {winner} {kind.gold:,} gold", kind.gold), (muted, kind.mute)) if applies
    ]
    sentences = {
        f"{loser} {' and '.join(costs)}.": costs,
        f"{loser}'s fighter dies for good.": kind.loser_dies,
        "It cannot be declined.": kind.forced,
    }
    return [sentence for sentence, applies in sentences.items() if applies]


def open_purses(league: LeagueContext, duel: Duel, opening: int) -> None:
    """So that no later file changes the gold at stake. `opening` serves if today's file has no purse."""
    for player in duel.players:
        unopened = Purse(league=league.id, player=player, game=duel.game, gold=opening)
        league.records.get_or_add(peek_purse(league, player, duel.game) or unopened)


def settle(league: LeagueContext, duel: Duel, kind: KindRule) -> list[Line]:
    if not (kind.gold or kind.mute or kind.loser_dies):
        return []
    if not duel.losers:
        return [line("Nobody has won, so nothing that was at stake is won or lost.")]
    told = [_pay(league, duel, kind.gold)] if kind.gold else []
    if kind.loser_dies:
        told.append(_bury(league, duel))
    if kind.mute:
        losers = [(league.player(duel.seats[seat].player), duel.seats[seat].place) for seat in duel.losers]
        told += mute_all(league, losers, league.now + kind.mute, f"Lost duel {duel.id}")
    return told


def _pay(league: LeagueContext, duel: Duel, stake: int) -> Line:
    """Each loser pays what they can of the stake, and the winners share it, as do those who drew a group fight."""
    pot, firsts = 0, [seat for seat in duel.seat_numbers if seat not in duel.losers]
    for seat in duel.losers:
        purse = purse_of(league, duel.seats[seat].player, duel.game)
        paid = min(stake, purse.gold)
        purse.gold, pot = purse.gold - paid, pot + paid
    share, odd = divmod(pot, len(firsts))
    for place, seat in enumerate(firsts):
        purse_of(league, duel.seats[seat].player, duel.game).gold += share + (place < odd)
    purses = (
        line("{name} has {gold}", name=seat.shown, gold=f"{purse_of(league, seat.player, duel.game).gold:,}")
        for seat in duel.seats
    )
    template = "{gold} gold goes to {winners}. Now {purses}."
    return line(template, gold=f"{pot:,}", winners=duel.named(firsts), purses=joined(purses, last=" and "))


def _bury(league: LeagueContext, duel: Duel) -> Line:
    dead = [league.fighter_in(duel, seat) for seat in duel.losers]
    for fighter in dead:
        fighter.standing = "dead"
        remove_fighter(league, fighter)
    return line(
        "{names} {are} dead. `create {game} <name>` makes a new fighter.",
        names=joined((fighter.shown for fighter in dead), last=" and "),
        are="are" if len(dead) > 1 else "is",
        game=duel.game,
    )
