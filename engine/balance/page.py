"""A report as one HTML page that needs no other file and runs no script."""

import re
from collections.abc import Iterable
from html import escape

from engine.balance import wording
from engine.balance.reports import Entrant, Report
from engine.text.messages import Table

FULL_COLOUR = {False: 0.4, True: 0.2}
"""How far from even a rate is when its cell has the deepest colour, and the same for a change."""

_STYLE = """
:root { color-scheme: light dark; --page: #fff; --ink: #1b1f24; --soft: #59636e; --rule: #d8dee4;
  --even: #f3f4f6; --up: #4d9be6; --down: #f0883e }
@media (prefers-color-scheme: dark) { :root { --page: #14171c; --ink: #eef1f5; --soft: #a3adb9; --rule: #363d47;
  --even: #23272f; --up: #1f66b8; --down: #a84a0e } }
body { font: 16px/1.5 system-ui, sans-serif; background: var(--page); color: var(--ink); max-width: 56rem;
  margin: 0 auto; padding: 1.5rem 1rem 3rem }
h1 { font-size: 1.6rem; line-height: 1.2; margin: 0 } h2 { font-size: 1.15rem; margin: 2rem 0 .25rem }
p, small { color: var(--soft) } p { margin: .4rem 0 }
.wide { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { text-align: left; padding: .3rem 1.25rem .3rem 0; border-bottom: 1px solid var(--rule) }
.heat { border-collapse: separate; border-spacing: 2px }
.heat th, .heat td { border: 0; padding: 0 }
.heat td { min-width: 3rem; height: 2.4rem; text-align: center; border-radius: 4px }
.heat tbody th { position: sticky; left: 0; background: var(--page); text-align: right; padding-right: .6rem }
.heat thead th { vertical-align: bottom; text-align: center }
.heat thead span { writing-mode: vertical-rl; rotate: 180deg; padding: .4rem 0 }
.key { display: inline-block; width: 9rem; height: .7rem; border-radius: 4px; margin: 0 .5rem;
  background: linear-gradient(to right in oklab, var(--down), var(--even), var(--up)) }
"""


def page(report: Report) -> str:
    title = escape(wording.heading(report))
    body = [f"<h1>{title}</h1>", _paragraph(wording.method(report))]
    if report.house_rules:
        body += ["<h2>House rules</h2>", _table(wording.rules_table(report))]
    body += ["<h2>Fighters</h2>", _table(wording.fighters_table(report))]
    body += ["<h2>Matchups</h2>", _paragraph(wording.MATCHUPS), _heat_map(report, changes=False)]
    if report.under_defaults:
        body += ["<h2>Changes</h2>", _paragraph(wording.MATCHUP_CHANGES), _heat_map(report, changes=True)]
    body += ["<h2>Overall</h2>", _table(wording.overall_table(report)), *map(_paragraph, wording.notes(report))]
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">""",
            f"<title>{title}</title>\n<style>{_STYLE}</style>\n<main>",
            *body,
            "</main>\n</html>\n",
        ]
    )


def _heat_map(report: Report, *, changes: bool) -> str:
    order = wording.ranked(report)
    header = "<td></td>" + "".join(f'<th scope="col"><span>{escape(one.name)}</span></th>' for one in order)
    rows = (
        f'<th scope="row">{escape(one.name)}</th>' + "".join(_cell(one, other, changes=changes) for other in order)
        for one in order
    )
    worse, better = ("does worse", "does better") if changes else ("loses more", "wins more")
    return f'{_grid("heat", header, rows)}\n<p>Row {worse}<span class="key"></span>{better}</p>'


def _cell(entrant: Entrant, other: Entrant, *, changes: bool) -> str:
    figures = entrant.against.get(other.name)
    estimate = wording.cell_estimate(figures, changes=changes)
    if figures is None or estimate is None:
        return f"<td>{wording.NOTHING}</td>"
    lead = estimate.value if changes else (figures.wins - figures.losses) / figures.duels / 2
    depth = min(abs(lead) / FULL_COLOUR[changes], 1)
    colour = f"color-mix(in oklab, var({'--up' if lead > 0 else '--down'}) {depth:.0%}, var(--even))"
    detail = escape(f"{entrant.name} against {other.name}: {wording.cell_detail(figures, changes=changes)}")
    return f'<td style="background: {colour}" title="{detail}">{wording.cell_text(estimate, changes=changes)}</td>'


def _table(table: Table) -> str:
    header = "".join(f'<th scope="col">{escape(cell)}</th>' for cell in table.header)
    return _grid("figures", header, ("".join(f"<td>{_figure(cell)}</td>" for cell in row) for row in table.rows))


def _figure(text: str) -> str:
    return re.sub(r"\[[-+0-9., ]+\]", r"<small>\g<0></small>", escape(text))


def _grid(kind: str, header: str, rows: Iterable[str]) -> str:
    """It scrolls by itself on a narrow screen, so it can take the keyboard's focus."""
    body = "".join(f"<tr>{row}</tr>\n" for row in rows)
    table = f'<table class="{kind}"><thead><tr>{header}</tr></thead><tbody>\n{body}</tbody></table>'
    return f'<div class="wide" tabindex="0">{table}</div>'


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"
