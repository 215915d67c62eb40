"""What simulated group fights found: as records, which are its JSON, and in words and tables."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import Struct, to_builtins

from engine.balance.estimates import Estimate, mean, rate
from engine.balance.groups import GroupTally, Sides, Who
from engine.balance.simulations import Play, Simulation
from engine.balance.wording import NOTHING, in_sections, margin_note, options_text, rate_text
from engine.text.messages import Block, Table, table
from engine.text.words import counted

_PLAY = {
    "bot": "The bot plays everyone",
    "random": "Everyone plays random legal moves",
    "bot-vs-random": "The bot plays the first side, and the others play random legal moves",
}


class Placings(Struct, frozen=True):
    name: str
    fights: int
    """Those that finished, counted once for each seat that a fighter took."""
    wins: int
    win: Estimate | None
    place: Estimate | None
    """The mean placing, where 1 is best."""


class GroupReport(Struct, frozen=True):
    game: str
    title: str
    play: Play
    teams: Sides
    seed: int
    options: dict[str, object]
    fights: int
    draws: int
    unfinished: int
    moves: Estimate | None
    fighters: list[Placings]
    sides: list[Placings]

    @property
    def heading(self) -> str:
        shape = "v".join(map(str, self.teams)) if max(self.teams) > 1 else f"free-for-all of {len(self.teams)}"
        return f"{self.title}, {shape}: {counted(self.fights, 'fight')}"

    @property
    def method(self) -> str:
        return f"{_PLAY[self.play]}. Seats are drawn for each fight. Seed {self.seed}.{options_text(self.options)}"

    @property
    def tables(self) -> dict[str, Table]:
        ranked = sorted(self.fighters, key=lambda one: -one.wins / max(one.fights, 1))
        overall = [("Draws", rate_text(rate(self.draws, self.fights))), ("Moves a fight", rate_text(self.moves, 1, ""))]
        return {
            "Fighters": _table("Fighter", ranked),
            "Sides": _table("Side", self.sides),
            "Overall": table(("All fights", "Result"), overall),
        }

    def notes(self) -> Iterator[str]:
        if self.unfinished:
            yield f"{counted(self.unfinished, 'fight')} reached the limit on a duel's length, and had no result."
        if len(self.fighters) < sum(self.teams):
            yield "There are more seats than fighters, so a fighter can take several, and each counts as a fight."
        yield "The best placing is 1, and a side shares one. Brackets hold 95% confidence intervals."
        yield margin_note("A side's win rate", self.fights, self.play)

    def blocks(self) -> list[Block]:
        tables = [(one,) for one in self.tables.values()]
        return in_sections([[self.heading, self.method], *tables, [*self.notes()]])


def group_report(simulation: Simulation, sides: Sides, tallies: Iterable[GroupTally]) -> GroupReport:
    tally = sum(tallies, GroupTally())
    names = [
        f"Side {number}, of {size}" if max(sides) > 1 else f"Seat {number}" for number, size in enumerate(sides, 1)
    ]
    return GroupReport(
        game=simulation.game.name,
        title=simulation.game.title,
        play=simulation.play,
        teams=sides,
        seed=simulation.seed,
        options=to_builtins(simulation.options),
        fights=tally.duels,
        draws=tally.draws,
        unfinished=tally.unfinished,
        moves=mean(tally.lengths),
        fighters=[_placings(one.name, ("fighter", place), tally) for place, one in enumerate(simulation.fighters)],
        sides=[_placings(name, ("side", number), tally) for number, name in enumerate(names)],
    )


def _placings(name: str, who: Who, tally: GroupTally) -> Placings:
    places = Counter({place: count for (whose, place), count in tally.places.items() if whose == who})
    return Placings(name, places.total(), tally.wins[who], rate(tally.wins[who], places.total()), mean(places))


def _table(what: str, rows: Iterable[Placings]) -> Table:
    cells = ((one.name, one.fights, rate_text(one.win), _place_text(one.place)) for one in rows)
    return table((what, "Fights", "Wins", "Mean placing"), cells)


def _place_text(place: Estimate | None) -> str:
    return f"{place.value:.2f} [{max(place.low, 1):.2f}, {place.high:.2f}]" if place else NOTHING
