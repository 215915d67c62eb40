"""`duelbot simulate`."""

from collections.abc import Sequence
from pathlib import Path

import click
import msgspec
from click.core import ParameterSource
from msgspec.structs import replace

from adapters.files import MEGABYTE, STANDARD_STREAM, read_text
from engine.balance.group_reports import GroupReport, group_report
from engine.balance.groups import group_batches, read_sides
from engine.balance.inputs import (
    MOST_ENTRANTS,
    Written,
    fighters_in,
    make_fighters,
    read_options,
    read_rules,
    usual_fighters,
)
from engine.balance.reports import Report, report_of
from engine.balance.simulations import STYLES, USUAL_DUELS, Play, Simulation
from engine.balance.sizing import sized
from engine.balance.wording import plain_report
from engine.bouts.bout import placed
from engine.game_files.bundled import BUNDLED
from engine.rules.game import AnyGame
from engine.rules.parts import Rules
from engine.rules.registry import GAMES, game_named
from engine.text.plain import plain_text
from engine.text.refusals import Illegal, Refusal
from engine.text.words import choose, find
from handlers.cli.file_errors import reporting_refusals, warn
from handlers.cli.game_files import sound_game
from handlers.cli.simulate_page import page
from handlers.cli.simulate_pool import play_all, play_batches

MOST_DUELS = 10_000_000
LARGEST_FILE = 5 * MEGABYTE
FILE_SECONDS = 40
"""About how long a game file's duels take on one core, unless their number is given."""


@click.command()
@click.argument("game_name", metavar="GAME")
@click.argument("fighters", nargs=-1)
@click.option("--all", "--variants", "variants", is_flag=True, help="Enter one fighter of each sort, such as a tribe.")
@click.option("--fighters", "roster", metavar="FILE", help="Enter the fighters in a file: one a line, or JSON.")
@click.option("--rules", metavar="FILE", help="Try the house rules in a TOML file, and compare with the defaults.")
@click.option("--option", "options", metavar="KEY=VALUE", multiple=True, help="Set an option of every duel.")
@click.option("--seats", type=click.IntRange(2, 99), help="Play a free-for-all of this many, if the game allows.")
@click.option("--teams", metavar="SIZES", help="Play sides of these sizes, such as 2v2 or 1v3.")
@click.option("--play", type=click.Choice(list(STYLES)), default="bot", show_default=True, help="Who picks the moves.")
@click.option(
    "--duels",
    "-n",
    type=click.IntRange(1),
    default=USUAL_DUELS,
    help="For each pair.  [default: 1000, or fewer of a slow file]",
)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed gives the same report.")
@click.option("--jobs", "-j", type=click.IntRange(1), help="How many cores to use.  [default: all]")
@click.option("--json", "as_json", is_flag=True, help="Print JSON in place of the tables.")
@click.option("--html", type=click.Path(dir_okay=False, writable=True, path_type=Path), help="Also write a page.")
def command(
    game_name: str,
    fighters: Sequence[str],
    variants: bool,
    roster: str | None,
    rules: str | None,
    options: Sequence[str],
    seats: int | None,
    teams: str | None,
    play: Play,
    duels: int,
    seed: int,
    jobs: int | None,
    as_json: bool,
    html: Path | None,
) -> None:
    """Play many duels, and report who wins how often.

    GAME is a built-in game, a bundled game or a game file.
    Each of FIGHTERS is a ready-made fighter's name, or what follows the game in `create`, in quotes.
    Without any, the game's ready-made fighters meet. Every fighter meets every other.
    In a group fight the seats are drawn by lot, and --duels counts all the fights.
    """
    if html and not html.parent.is_dir():
        raise click.ClickException(f"Cannot write {html}: there is no folder {html.parent}.")
    with reporting_refusals():
        game = _game(game_name)
        sides = read_sides(game, seats, teams)
        written = _entries(game, fighters, variants, roster)
        tried = _house_rules(game, rules) if rules else game.rules_type()
        with placed("--option"):
            settings = read_options(game, options)
        entered = make_fighters(game, written, tried)
        simulation = Simulation(
            game=game, fighters=entered, options=settings, rules=tried, play=play, duels=duels, seed=seed
        )
        if game.source and click.get_current_context().get_parameter_source("duels") is ParameterSource.DEFAULT:
            simulation = sized(simulation, FILE_SECONDS, sides)
        report: Report | GroupReport
        if sum(sides) > 2:
            _check_total(simulation.duels)
            report = group_report(simulation, sides, play_batches(list(group_batches(simulation, sides)), jobs))
        else:
            _check_size(simulation)
            simulations = [simulation, _under_defaults(simulation, written)] if rules else [simulation]
            played, *baseline = zip(simulations, play_all(simulations, jobs), strict=True)
            report = report_of(*played, *baseline)
    blocks = report.blocks() if isinstance(report, GroupReport) else plain_report(report)
    click.echo(msgspec.json.format(msgspec.json.encode(report)) if as_json else plain_text(blocks, ""))
    if html:
        _write(html, page(report))


def _game(named: str) -> type[AnyGame]:
    if built_in := find(named, GAMES):
        return game_named(built_in)
    is_path = named == STANDARD_STREAM or Path(named).is_file() or Path(named).stem != named
    return sound_game(named if is_path else choose(named, (*GAMES, *BUNDLED), "game"))


def _entries(game: type[AnyGame], fighters: Sequence[str], variants: bool, roster: str | None) -> list[Written]:
    if variants and not game.variants():
        raise Illegal("Fighters of {game} come in no fixed sorts. Leave out --all.", game=game.title)
    filed = fighters_in(read_text(roster, LARGEST_FILE, warn), Path(roster).name) if roster else []
    if roster and not filed:
        raise Illegal("{file} holds no fighter.", file=roster)
    written = [
        *(("--all", fighter.name) for fighter in (game.variants() if variants else ())),
        *filed,
        *((f"fighter {number}", text) for number, text in enumerate(fighters, 1)),
    ]
    if len(written) > MOST_ENTRANTS:
        raise Illegal("That is {count} fighters, and the limit is {most}.", count=len(written), most=MOST_ENTRANTS)
    return written or usual_fighters(game)


def _house_rules(game: type[AnyGame], path: str) -> Rules:
    if game.source:
        raise Illegal("A game file has its numbers in it. Leave out --rules, and simulate a changed copy.")
    text = read_text(path, LARGEST_FILE, warn)
    with placed(Path(path).name):
        return read_rules(game, text)


def _under_defaults(simulation: Simulation, written: Sequence[Written]) -> Simulation:
    """Fighters that only the house rules allow are compared as they are."""
    defaults = replace(simulation, rules=simulation.game.rules_type())
    try:
        return replace(defaults, fighters=make_fighters(simulation.game, written, defaults.rules))
    except Refusal:
        return defaults


def _check_size(simulation: Simulation) -> None:
    barred = simulation.barred()
    total = (len(simulation.pairs()) - len(barred)) * simulation.duels
    if not total:
        raise Illegal("No two of these fighters can meet. {why}", why=next(iter(barred.values())).line)
    _check_total(total)


def _check_total(total: int) -> None:
    if total > MOST_DUELS:
        raise Illegal("That is {total} duels, and the limit is {most}.", total=f"{total:,}", most=f"{MOST_DUELS:,}")


def _write(path: Path, text: str) -> None:
    try:
        path.write_text(text, encoding="utf-8")
    except OSError as fault:
        raise click.ClickException(f"Cannot write {path}: {fault.strerror}.") from None
    click.echo(f"Wrote {path}.", err=True)
