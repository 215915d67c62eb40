"""A balance report as one HTML page that needs no other file and runs no script."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from engine.balance import wording
from engine.balance.estimates import Estimate
from engine.balance.group_reports import GroupReport
from engine.balance.reports import Figures, Report

FULL_COLOUR = {False: 0.4, True: 0.2}
"""How far from even a rate is when its cell has the deepest colour, and the same for a change."""

_INTERVAL = re.compile(r"(\[[-+0-9., ]+\])")


def page(report: Report | GroupReport) -> str:
    loader = PackageLoader("handlers.cli")
    jinja = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.globals.update(report=report, wording=wording, colour=_colour, interval=_INTERVAL)
    if isinstance(report, GroupReport):
        return jinja.get_template("group_balance.html").render(heading=report.heading, method=report.method)
    return jinja.get_template("balance.html").render(heading=wording.heading(report), method=wording.method(report))


def _colour(figures: Figures, estimate: Estimate, *, changes: bool) -> str:
    lead = estimate.value if changes else (figures.wins - figures.losses) / figures.duels / 2
    depth = min(abs(lead) / FULL_COLOUR[changes], 1)
    return f"color-mix(in oklab, var({'--up' if lead > 0 else '--down'}) {depth:.0%}, var(--even))"
