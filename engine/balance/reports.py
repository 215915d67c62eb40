"""What a simulation found. These records are its JSON, and the tables and the page are drawn from them."""

from collections.abc import Iterable

from msgspec import Struct, to_builtins
from msgspec.structs import astuple

from engine.balance.duels import Tally
from engine.balance.estimates import Estimate, change, mean, percentile, rate
from engine.balance.simulations import Play, Results, Simulation
from engine.rules.house_rules import HouseRules, differences


class Rates(Struct, frozen=True):
    win: Estimate | None
    """Of all duels."""
    draw: Estimate | None
    decided: Estimate | None
    """Wins, of the duels that somebody won."""
    first_mover: Estimate | None
    """The wins of whoever moved first, of the duels that somebody won and only one side opened."""
    moves: Estimate | None
    """The mean length of a finished duel, counting both sides' moves."""


class Figures(Struct, frozen=True):
    duels: int
    wins: int
    losses: int
    draws: int
    unfinished: int
    rates: Rates
    median_moves: int | None
    p90_moves: int | None
    change: Rates | None
    """From the same figures under the default rules."""


class Entrant(Struct, frozen=True):
    name: str
    sheet: dict[str, object]
    total: Figures
    against: dict[str, Figures]


class Findings(Struct, frozen=True):
    overall: Figures
    """Its wins are those of each pair's first fighter, so they mean something only where the bot meets random play."""
    fighters: list[Entrant]
    not_played: list[str]


class Report(Struct, frozen=True, omit_defaults=True):
    game: str
    play: Play
    duels_a_pair: int
    seed: int
    options: dict[str, object]
    house_rules: HouseRules
    results: Findings
    under_defaults: Findings | None
    title: str = ""
    """Of a game file."""


def report_of(simulation: Simulation, results: Results, defaults: tuple[Simulation, Results] | None = None) -> Report:
    baseline = _findings(*defaults, None) if defaults else None
    return Report(
        simulation.game.name,
        simulation.play,
        simulation.duels,
        simulation.seed,
        to_builtins(simulation.options),
        differences(simulation.rules),
        _findings(simulation, results, baseline),
        baseline,
        simulation.game.title if simulation.game.source else "",
    )


def _findings(simulation: Simulation, results: Results, baseline: Findings | None) -> Findings:
    names, entrants = [fighter.name for fighter in simulation.fighters], []
    for place, row in enumerate(simulation.rows(results)):
        before = baseline.fighters[place] if baseline else None
        against = {
            names[other]: _figures([tally], before.against.get(names[other]) if before else None)
            for other, tally in sorted(row.items())
        }
        total = _figures(row.values(), before.total if before else None)
        entrants.append(Entrant(names[place], to_builtins(simulation.fighters[place]), total, against))
    barred = [f"{names[one]} and {names[other]}: {why}" for (one, other), why in simulation.barred().items()]
    return Findings(_figures(results.values(), baseline.overall if baseline else None), entrants, barred)


def _figures(tallies: Iterable[Tally], before: Figures | None) -> Figures:
    tally = sum(tallies, Tally())
    rates = Rates(
        win=rate(tally.wins, tally.duels),
        draw=rate(tally.draws, tally.duels),
        decided=rate(tally.wins, tally.wins + tally.losses),
        first_mover=rate(tally.first_mover_wins, tally.first_mover_wins + tally.first_mover_losses),
        moves=mean(tally.lengths),
    )
    changes = Rates(*map(change, astuple(before.rates), astuple(rates))) if before else None
    median, p90 = percentile(tally.lengths, 0.5), percentile(tally.lengths, 0.9)
    return Figures(tally.duels, tally.wins, tally.losses, tally.draws, tally.unfinished, rates, median, p90, changes)
