"""The loser's gold, which goes at once, and the items that the winner chooses."""

from collections.abc import Iterable
from typing import ClassVar

from engine.games.warlords.league import wagers
from engine.games.warlords.league.careers import rules_for
from engine.games.warlords.league.choices import Choice
from engine.games.warlords.stakes import IMPERIAL_SEAL
from engine.league.members.purses import MOST_ITEMS, goods_text
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.names import Named, name_id
from engine.league.results.settlements import recording
from engine.text.messages import Line, Message, Time, UserText, joined, line, message
from engine.text.refusals import Illegal
from engine.text.short_forms import MOST_BUTTONS


class Spoils(Choice, Named, kw_only=True):
    stored_as: ClassVar = "warlords.spoils"
    address: ClassVar = ("player#{league}#{winner}", "warlords.spoils#{duel}")
    name_fields: ClassVar = ("items",)

    items: list[str]
    """It never changes, since buttons name an item by its number here."""
    taken: list[int] = []

    @property
    def left(self) -> dict[int, str]:
        return {number: item for number, item in enumerate(self.items, start=1) if number not in self.taken}


def is_seal(item: str) -> bool:
    """It stays the seal if its name is redacted."""
    return name_id(item) in (name_id(IMPERIAL_SEAL), name_id(f"the {IMPERIAL_SEAL}"))


def plunder(league: LeagueContext, duel: Duel) -> Line:
    """Move the gold, and leave the winner to choose among the items."""
    winner = duel.winners[0]
    if items := [item for item in wagers.purse_in(league, duel, 1 - winner).items if not is_seal(item)]:
        deadline = league.now + rules_for(league, duel).time_to_choose
        player = duel.seats[winner].player
        league.records.add(Spoils(league=league.id, winner=player, duel=duel.id, deadline=deadline, items=items))
    return wagers.pay_out(league, duel, winner) if wagers.wager_of(duel) else _take_all_gold(league, duel)


def prompt(duel: Duel, spoils: Spoils, *news: Line) -> Message:
    asked = line(
        "{winner}: you may take any of {loser}'s items by {at}: {items}",
        winner=duel.named(duel.winners, notify=not spoils.is_asked),
        loser=duel.named(duel.losers),
        at=Time(spoils.deadline),
        items=joined(map(UserText, spoils.left.values())),
    )
    how = line("`warlords take <item> {id}` · `warlords take all {id}` · `warlords take nothing {id}`", id=duel.id)
    each = [duel.button(f"Take {item}", f"warlords take number={number}") for number, item in spoils.left.items()]
    rest = [duel.button("Take all", "warlords take all"), duel.button("Leave the rest", "warlords take nothing")]
    return message(*news, asked, how, buttons=[*each[: MOST_BUTTONS - len(rest)], *rest])


def take(league: LeagueContext, spoils: Spoils, numbers: Iterable[int]) -> None:
    """The loser may have parted with an item since, and then it is passed over."""
    duel = league.duel(spoils.duel)
    with recording(league, duel):
        theirs, own = wagers.purse_in(league, duel, duel.losers[0]), wagers.purse_in(league, duel, duel.winners[0])
        moved, gone = [], []
        for number in numbers:
            item = spoils.items[number - 1]
            spoils.taken.append(number)
            if item in theirs.items:
                theirs.items.remove(item)
                own.items.append(item)
                moved.append(item)
            else:
                gone.append(item)
        if moved and len(own.items) > MOST_ITEMS:
            template = "A purse holds at most {most} items, and yours has room for {room} more."
            raise Illegal(template, most=MOST_ITEMS, room=MOST_ITEMS - len(own.items) + len(moved))
        if not spoils.left:
            league.records.remove(spoils.key)
    names = {"winner": duel.named(duel.winners), "loser": duel.named(duel.losers)}
    news = [
        *([line("{winner} takes {items} from {loser}.", items=goods_text(0, moved), **names)] if moved else []),
        *([line("{loser} no longer has {items}.", items=goods_text(0, gone), **names)] if gone else []),
    ]
    league.post(duel, prompt(duel, spoils, *news) if spoils.left else message(*news))


def leave(league: LeagueContext, spoils: Spoils, why: str = "{winner} takes no more.") -> None:
    duel = league.duel(spoils.duel)
    with recording(league, duel):
        league.records.remove(spoils.key)
    template = why + " {loser} keeps the rest of their items."
    league.post(duel, message(line(template, winner=duel.named(duel.winners), loser=duel.named(duel.losers))))


def wake(league: LeagueContext, spoils: Spoils) -> None:
    if league.now >= spoils.deadline:
        leave(league, spoils, "{winner}'s time to choose spoils is over.")
        return
    duel = league.duel(spoils.duel)
    league.post(duel, prompt(duel, spoils))
    with recording(league, duel):
        spoils.is_asked = True


def _take_all_gold(league: LeagueContext, duel: Duel) -> Line:
    own, theirs = wagers.purse_in(league, duel, duel.winners[0]), wagers.purse_in(league, duel, duel.losers[0])
    taken, theirs.gold = theirs.gold, 0
    own.gold += taken
    told = "{winner} takes {taken} gold from {loser}, and now has {gold}." if taken else "{loser} has no gold to take."
    winner, loser = duel.named(duel.winners), duel.named(duel.losers)
    return line(told, winner=winner, loser=loser, taken=f"{taken:,}", gold=f"{own.gold:,}")
