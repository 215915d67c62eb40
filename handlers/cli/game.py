"""`duelbot game`."""

from functools import partial
from pathlib import Path

import click

from adapters.files import STANDARD_STREAM
from engine.commands.installs import install_game
from engine.commands.mod.game_previews import consequences
from engine.game_files import FileGame
from engine.game_files.bundled import BUNDLED, STARTER, bundled_text
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, league_key
from engine.league.moderation import audit
from engine.storage.transaction import Transaction, transact
from engine.text.messages import Line, line
from engine.text.plain import plain_text
from engine.text.words import choose, find
from handlers import wiring
from handlers.cli import stores
from handlers.cli.file_errors import reporting_refusals
from handlers.cli.game_files import checked_file, sound_game


@click.group()
def command() -> None:
    """Write, check and add a game of your own, which is one TOML file."""


@command.command()
@click.argument("file", default=STANDARD_STREAM)
@click.option("--from", "model", metavar="GAME", help=f"Start from a bundled game: {', '.join(BUNDLED)}.")
def new(file: str, model: str | None) -> None:
    """Write a small game with comments, or a bundled one, to start from.

    Without FILE it goes to standard output, as does a bundled game that is named in FILE's place.
    A file that exists is never written over.
    """
    if model is None and (model := find(file, BUNDLED)):
        file = STANDARD_STREAM
    with reporting_refusals():
        text = bundled_text(choose(model, BUNDLED, "bundled game") if model else STARTER)
    if file == STANDARD_STREAM:
        click.echo(text, nl=False)
        return
    try:
        with Path(file).open("x", encoding="utf-8") as output:
            output.write(text)
    except FileExistsError:
        raise click.ClickException(f"{file} exists, and was left as it is. Name another file.") from None
    except OSError as fault:
        raise click.ClickException(f"Cannot write {file}: {fault.strerror}.") from None
    click.echo(f"Wrote {file}. Edit it, and then give it to `duelbot game check` or `duelbot demo --game`.")


@command.command()
@click.argument("file")
def check(file: str) -> None:
    """Name every fault in a game file with its line, or else describe the game.

    It plays the file's sample bouts and some trial duels. - reads standard input. A fault gives exit status 1.
    """
    with reporting_refusals():
        checked = checked_file(file)
        click.echo(plain_text(checked.report(), ""))
    if checked.faults:
        raise click.exceptions.Exit(1)


@command.command()
@click.argument("file")
@click.option("--league", default="", metavar="ID", help="By its id, or by a community such as slack:T123.")
@click.option("--name", default="", help="What players type for the game.  [default: the file's name]")
@stores.store_option
def add(file: str, league: str, name: str, location: str) -> None:
    """Check a game file, and add it to a league, or replace the league's game of that name.

    FILE can also be the name of a bundled game. Running duels keep the file that they began with.
    """
    store = stores.existing_store(location)
    with stores.reporting_faults("Run this again."):
        game = sound_game(file, name.lower())
        chosen = stores.league_named(league, stores.leagues_in(store))
        click.echo(plain_text(transact(wiring.world_on(location, store), partial(_add, chosen.league, game))))


def _add(league_id: str, game: type[FileGame], transaction: Transaction) -> list[Line]:
    league = LeagueContext(transaction, transaction.records.need(League, league_key(league_id)))
    settings, name = league.settings, game.name
    if settings.joined or settings.is_being_imported:
        why = f"has joined league {settings.joined}" if settings.joined else "is only half imported"
        raise click.ClickException(f"League {league_id} {why}, so nothing was added to it.")
    changes, verb = consequences(league, game), "replaced" if name in settings.added_games else "added"
    install_game(league, game)
    audit.append(league, "", line("{verb} the game {name} at the terminal.", verb=verb, name=name), ())
    start = "In its chat, `rules {name}` teaches it, and `challenge @player {name}` starts a duel."
    if name not in settings.games:
        start = "It is switched off, until a mod lists it in `mod set games=`."
    done = line("League {id} now has {title}, as {name}.", id=league_id, title=league.title(name), name=name)
    return [done, *changes, line(start, name=name)]
