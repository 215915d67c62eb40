"""A report in words and tables, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from math import sqrt

from engine.balance.estimates import Estimate, Z
from engine.balance.reports import Entrant, Figures, Report
from engine.balance.simulations import USUAL_DUELS, Play
from engine.rules.house_rules import rule_values, value_text
from engine.rules.registry import game_named
from engine.text.messages import Block, Line, Table, UserText, table
from engine.text.words import counted

NOTHING = "–"
MATCHUPS = "How often each row's fighter beats each column's, in percent of all their duels."
MATCHUP_CHANGES = "How much the house rules change that, in percentage points."

_PLAY = {
    "bot": "The bot plays both sides",
    "random": "Both sides play random legal moves",
    "bot-vs-random": "The bot plays each row's fighter, and its opponent plays random legal moves",
}


def plain_report(report: Report) -> list[Block]:
    sections: list[list[str | Table]] = [
        [heading(report), method(report)],
        [rules_table(report)] if report.house_rules else [],
        [fighters_table(report)],
        [MATCHUPS, matchups_table(report, changes=False)],
        [MATCHUP_CHANGES, matchups_table(report, changes=True)] if report.under_defaults else [],
        [overall_table(report)],
        [*notes(report)],
    ]
    return in_sections(sections)


def in_sections(sections: Sequence[Sequence[str | Table]]) -> list[Block]:
    parts = [part for section in sections if section for part in ("", *section)][1:]
    return [Line((UserText(part),)) if isinstance(part, str) else part for part in parts]


def heading(report: Report) -> str:
    rules = "house rules" if report.house_rules else "the default rules"
    game = report.title or f"{game_named(report.game).title} under {rules}"
    return f"{game}: {counted(report.results.overall.duels, 'duel')}"


def method(report: Report) -> str:
    options = options_text(report.options)
    return f"{_PLAY[report.play]}. {report.duels_a_pair:,} a pair, with seats swapped. Seed {report.seed}.{options}"


def options_text(options: dict[str, object]) -> str:
    return "".join(f" {key}={str(value).lower()}." for key, value in options.items())


def rules_table(report: Report) -> Table:
    kind = game_named(report.game).rules_type
    defaults = rule_values(kind())
    rows = (
        (path, value_text(kind, path, defaults.get(path, NOTHING)), value_text(kind, path, value))
        for path, value in report.house_rules.items()
    )
    return table(("House rule", "Default", "Tried"), rows)


def ranked(report: Report) -> list[Entrant]:
    return sorted(report.results.fighters, key=lambda entrant: -entrant.total.wins / max(entrant.total.duels, 1))


def fighters_table(report: Report) -> Table:
    before = {one.name: one.total for one in report.under_defaults.fighters} if report.under_defaults else {}
    rows = []
    for number, entrant in enumerate(ranked(report), 1):
        rates, moved = entrant.total.rates, entrant.total.change
        middle = [_change(moved.win), _percent(before[entrant.name].rates.win)] if moved else [rate_text(rates.decided)]
        rows.append((number, entrant.name, rate_text(rates.win), *middle, rate_text(rates.draw)))
    return table(("#", "Fighter", "Wins", *(("Change", "Default") if before else ("Of decided",)), "Draws"), rows)


def overall_table(report: Report) -> Table:
    now, before = report.results.overall, report.under_defaults and report.under_defaults.overall
    shown = {"decided": "The bot wins, of decided duels"} if report.play == "bot-vs-random" else {}
    shown |= {"draw": "Draws", "first_mover": "First mover wins, of decided duels", "moves": "Moves a duel"}
    rows = []
    for name, label in shown.items():
        scale, unit = (1, "") if name == "moves" else (100, "%")
        row = [label, rate_text(getattr(now.rates, name), scale, unit)]
        if before and now.change:
            row += [rate_text(getattr(before.rates, name), scale, unit), _change(getattr(now.change, name), scale)]
        rows.append(row)
    return table(("All duels", *(("House rules", "Default", "Change") if before else ("Result",))), rows)


def notes(report: Report) -> Iterator[str]:
    overall = report.results.overall
    yield from (f"Not played: {why}" for why in report.results.not_played)
    if overall.median_moves:
        yield f"Half of the duels end within {overall.median_moves} moves, and nine in ten within {overall.p90_moves}."
    if overall.wins + overall.losses and not overall.rates.first_mover:
        yield "Nobody has a first move to gain from: both sides open at once."
    if overall.unfinished:
        yield f"{counted(overall.unfinished, 'duel')} reached the limit on a duel's length, and had no result."
    yield "Brackets hold 95% confidence intervals."
    if report.title:
        yield margin_note("Each matchup", report.duels_a_pair, report.play)
    if report.under_defaults:
        yield "A * marks a change whose interval leaves out 0. Chance marks up to one in twenty."


def margin_note(what: str, duels: int, play: Play) -> str:
    """The widest that a rate's interval can reach, which is at an even rate."""
    points = counted(max(round(50 * Z / sqrt(duels + Z**2)), 1), "point")
    quicker = "" if play == "random" or duels >= USUAL_DUELS else ", and random play is far quicker"
    return f"{what} is good to within {points}. Four times as many duels halve that{quicker}."


def cell_estimate(figures: Figures | None, *, changes: bool) -> Estimate | None:
    rates = figures and (figures.change if changes else figures.rates)
    return rates.win if rates else None


def cell_text(estimate: Estimate | None, *, changes: bool) -> str:
    if estimate is None:
        return NOTHING
    points = round(estimate.value * 100)
    return f"{points:+}{'*' if estimate.is_clear else ''}" if changes and points else str(points)


def cell_detail(figures: Figures, *, changes: bool) -> str:
    if changes and figures.change:
        return f"{_change(figures.change.win)} points"
    return f"wins {rate_text(figures.rates.win)}, draws {rate_text(figures.rates.draw)}"


def matchups_table(report: Report, *, changes: bool) -> Table:
    order = ranked(report)
    rows = []
    for number, entrant in enumerate(order, 1):
        estimates = (cell_estimate(entrant.against.get(other.name), changes=changes) for other in order)
        rows.append((number, entrant.name, *(cell_text(estimate, changes=changes) for estimate in estimates)))
    return table(("#", "Fighter", *(f"#{number}" for number in range(1, len(order) + 1))), rows)


def _percent(estimate: Estimate | None) -> str:
    return f"{estimate.value:.1%}" if estimate else NOTHING


def rate_text(estimate: Estimate | None, scale: int = 100, unit: str = "%") -> str:
    if estimate is None:
        return NOTHING
    return f"{estimate.value * scale:.1f}{unit} [{estimate.low * scale:.1f}, {estimate.high * scale:.1f}]"


def _change(estimate: Estimate | None, scale: int = 100) -> str:
    if estimate is None:
        return NOTHING
    value, low, high = (number * scale for number in (estimate.value, estimate.low, estimate.high))
    return f"{value:+.1f} [{low:+.1f}, {high:+.1f}]{' *' if estimate.is_clear else ''}"
