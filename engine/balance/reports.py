"""What a simulation found. These records are its JSON, and the tables and the page are drawn from them."""

from collections.abc import Iterable

from msgspec import Struct, to_builtins
from msgspec.structs import astuple

from engine.balance.duels import Tally
from engine.balance.estimates import Estimate, change, mean, percentile, rate
from engine.balance.trials import Play, Results, Trial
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


def report_of(trial: Trial, results: Results, defaults: tuple[Trial, Results] | None = None) -> Report:
    baseline = _findings(*defaults, None) if defaults else None
    return Report(
        trial.game.name,
        trial.play,
        trial.duels,
        trial.seed,
        to_builtins(trial.options),
        differences(trial.rules),
        _findings(trial, results, baseline),
        baseline,
        trial.game.title if trial.game.source else "",
    )


def _findings(trial: Trial, results: Results, baseline: Findings | None) -> Findings:
    names, entrants = [fighter.name for fighter in trial.fighters], []
    for place, row in enumerate(trial.rows(results)):
        before = baseline.fighters[place] if baseline else None
        against = {
            names[other]: _figures([tally], before.against.get(names[other]) if before else None)
            for other, tally in sorted(row.items())
        }
        total = _figures(row.values(), before.total if before else None)
        entrants.append(Entrant(names[place], to_builtins(trial.fighters[place]), total, against))
    barred = [f"{names[one]} and {names[other]}: {why}" for (one, other), why in trial.barred().items()]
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
