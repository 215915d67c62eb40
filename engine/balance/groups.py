"""Simulated group fights: who sits where in each, and how the fighters and the sides are placed."""

import re
from collections import Counter
from collections.abc import Iterator
from math import ceil

from msgspec import Struct, field
from msgspec.structs import replace

from engine.balance.duels import Style, play_out, seed_of
from engine.balance.portable import Portable
from engine.balance.simulations import FILE_BATCH, STYLES, Simulation, shares
from engine.rules.game import AnyGame
from engine.text.messages import UserText
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import echo

Sides = tuple[int, ...]
"""How many fighters each side has."""
Who = tuple[str, int]
"""`fighter` and a place in the list, or `side` and its number."""


class GroupTally(Struct, frozen=True):
    duels: int = 0
    draws: int = 0
    unfinished: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    wins: Counter[Who] = field(default_factory=Counter)
    places: Counter[tuple[Who, int]] = field(default_factory=Counter)

    def __add__(self, other: "GroupTally") -> "GroupTally":
        return GroupTally(*(getattr(self, name) + getattr(other, name) for name in self.__struct_fields__))


class GroupBatch(Struct, frozen=True):
    entrants: Portable
    """The game with every fighter who is entered, and the teams of one fight."""
    styles: tuple[Style, Style]
    """Of the first side, and of the others."""
    seed: str
    numbers: range

    def play(self) -> GroupTally:
        entrants = self.entrants.rebuilt()
        return sum((self._fight(entrants, seed_of(self.seed, number)) for number in self.numbers), GroupTally())

    def _fight(self, entrants: AnyGame, seed: str) -> GroupTally:
        teams = entrants.teams
        seated = _drawn(len(entrants.fighters), len(teams), seed)
        game = type(entrants)([entrants.fighters[place] for place in seated], entrants.options, entrants.rules)
        result, steps, _ = play_out(game, [self.styles[team > 0] for team in teams], seed)
        if result is None:
            return GroupTally(duels=1, unfinished=1)
        seats = [(("fighter", place), seat) for seat, place in enumerate(seated)]
        seats += [(("side", team), teams.index(team)) for team in set(teams)]
        winning_side = None if result.winner is None else teams[result.winner]
        return GroupTally(
            duels=1,
            draws=int(result.winner is None),
            lengths=Counter([steps]),
            wins=Counter(who for who, seat in seats if teams[seat] == winning_side),
            places=Counter((who, result.places[seat]) for who, seat in seats),
        )


def read_sides(game: type[AnyGame], seats: int | None, teams: str | None) -> Sides:
    """Of a free-for-all with that many seats, or of teams such as `2v2`."""
    if teams is not None and not re.fullmatch(r"[1-9](vs?[1-9])+", "".join(teams.lower().split())):
        raise Unreadable("“{teams}” is not written as the sides' sizes, such as 2v2 or 1v1v2.", teams=echo(teams))
    sides = tuple(map(int, re.findall(r"\d", teams))) if teams else (1,) * (seats or 2)
    if seats not in (None, sum(sides)):
        raise Illegal("Those teams take {count} seats. Leave out --seats.", count=sum(sides))
    if sum(sides) > game.max_fighters:
        template = "{game} is for at most {most} fighters." + " Its file's max_fighters sets that." * bool(game.source)
        raise Illegal(template, game=UserText(game.title), most=game.max_fighters)
    return sides


def group_batches(simulation: Simulation, sides: Sides) -> Iterator[GroupBatch]:
    """`simulation.duels` counts all the fights."""
    teams = tuple(team for team, size in enumerate(sides) for _ in range(size))
    entrants = Portable.of(
        simulation.game(simulation.fighters, replace(simulation.options, teams=teams), simulation.rules)
    )
    for numbers in shares(simulation.duels, FILE_BATCH):
        yield GroupBatch(entrants, STYLES[simulation.play], str(simulation.seed), numbers)


def _drawn(entrants: int, seats: int, seed: str) -> list[int]:
    """Each seat's fighter, by lot. Nobody has a second seat unless there are more seats than fighters."""
    lots = sorted(range(entrants * ceil(seats / entrants)), key=lambda lot: seed_of(seed, lot))
    return [lot % entrants for lot in lots[:seats]]
