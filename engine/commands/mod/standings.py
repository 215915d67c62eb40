"""The full table, with forfeits, penalties and last activity, on screen and as a CSV file."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.commands.call import Call, Command
from engine.commands.paging import PAGE, page_of, page_turner
from engine.convert import convert
from engine.games import GAMES, game_named
from engine.league.conditions import UNTIL_LIFTED, in_force
from engine.league.players import Fighter, Player, player_key
from engine.league.scene import Scene
from engine.league.standings import Standing, standings_list
from engine.messages import Message, line, message, table
from engine.plain import utc_text
from engine.ports.store import Key
from engine.refusals import NotFound
from engine.spreadsheets import csv_file, text_cell
from engine.words import shortened

ROWS_A_FILE = 250
LONGEST_PENALTIES = 200
"""With `ROWS_A_FILE`, this keeps a file's letter under the store's item limit, whatever the names."""

FileNumber = Annotated[int, Meta(ge=1, le=400)]


class Row(Struct, frozen=True):
    rank: int
    name: str
    standing: Standing
    penalties: dict[str, int]
    """Each with its end."""

    @property
    def tallies(self) -> tuple[int, ...]:
        return self.standing.wins, self.standing.losses, self.standing.draws, self.standing.forfeits


def standings(call: Call) -> Message:
    scene, game = call.scene, call.take_game() or call.scene.league.default_game
    file_number, number = call.said.take_option("file"), call.said.take_page()
    call.finish(*GAMES)
    if file_number is not None:
        return _with_file(call, game, convert(file_number, FileNumber, "file"))
    keys, has_more = page_of(scene, standings_list(scene.id, game, scene.league.season), number)
    title = game_named(game).title
    if not keys:
        empty = "The {game} standings have no page {number}." if number > 1 else "Nobody has a rated {game} result yet."
        return message(line(empty, game=title, number=number))
    rows = [
        (row.rank, row.name, *row.tallies, _last_duel(row)[:10], shortened(", ".join(row.penalties), 30))
        for row in _rows(scene, game, keys, (number - 1) * PAGE + 1)
    ]
    more, buttons = page_turner(call, f"mod standings {game}", number, has_more)
    attached = _with_file(call, game, 1) if number == 1 else message()
    return message(
        line(
            "*{game} standings*, season {season}, page {number}", game=title, season=scene.league.season, number=number
        ),
        table(("#", "Player", "Won", "Lost", "Drawn", "Forfeits", "Last duel", "Penalties"), rows),
        *more,
        *attached.blocks,
        buttons=[*buttons, *attached.buttons],
        file=attached.file,
    )


def _with_file(call: Call, game: str, number: int) -> Message:
    scene, skipped = call.scene, (number - 1) * ROWS_A_FILE
    listed = scene.books.listed(standings_list(scene.id, game, scene.league.season), limit=skipped + ROWS_A_FILE + 1)
    keys, has_more = [key for _, key in listed[skipped:][:ROWS_A_FILE]], len(listed) > skipped + ROWS_A_FILE
    if not keys:
        raise NotFound(
            "The table has only {count} rows, so there is no file {number}.", count=len(listed), number=number
        )
    rows = [
        (row.rank, text_cell(row.name), *row.tallies, _last_duel(row), text_cell(_in_full(row.penalties)))
        for row in _rows(scene, game, keys, skipped + 1)
    ]
    is_whole = number == 1 and not has_more
    name = f"{game}-standings-season-{scene.league.season}" + ("" if is_whole else f"-part-{number}")
    file = csv_file(name, ("Rank", "Player", "Won", "Lost", "Drawn", "Forfeits", "Last duel", "Penalties"), rows)
    if is_whole:
        return message(line("The file holds the whole table, with the end of each penalty."), file=file)
    following = f"mod standings {game} file={number + 1}"
    rest = line("`{following}` gives the next.", following=following) if has_more else line("It is the last.")
    told = line("The file holds rows {first} to {last}. {rest}", first=skipped + 1, last=skipped + len(keys), rest=rest)
    return message(told, buttons=[call.button("Next file", following)] * has_more, file=file)


def _rows(scene: Scene, game: str, keys: list[Key], first_rank: int) -> list[Row]:
    books = scene.books
    shown = books.peek_all(Standing, keys)
    players = {one.id: one for one in books.peek_all(Player, (player_key(scene.id, row.player) for row in shown))}
    books.load(
        Fighter.key_of(league=scene.id, owner=player.id, id=fighter)
        for player in players.values()
        for fighter in player.fighters
    )
    return [
        Row(rank, players[row.player].name, row, _penalties(scene, players[row.player], game))
        for rank, row in enumerate(shown, first_rank)
    ]


def _penalties(scene: Scene, player: Player, game: str) -> dict[str, int]:
    penalties = {"banned": UNTIL_LIFTED} if player.banned else {}
    if player.muted_until > scene.now:
        penalties["muted"] = player.muted_until
    for fighter in scene.fighters_of(player, game):
        penalties |= {f"{fighter.name} {what}": until for what, until in in_force(fighter, scene.now).items()}
    return penalties


def _in_full(penalties: dict[str, int]) -> str:
    told = (what if until == UNTIL_LIFTED else f"{what} until {utc_text(until)}" for what, until in penalties.items())
    return shortened(", ".join(told), LONGEST_PENALTIES)


def _last_duel(row: Row) -> str:
    return utc_text(row.standing.last_played_at) if row.standing.last_played_at else ""


COMMANDS = {"standings": Command(standings, "[game] [page]", "Show the full table, and attach it as a CSV file")}
