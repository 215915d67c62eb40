"""Claiming a fighter or a record from the spreadsheet that the league has moved in from."""

from copy import deepcopy

from engine.commands.core.context import Call, Command
from engine.commands.core.grammar import unquoted
from engine.commands.core.paging import page_of, page_turner
from engine.league.model.context import Scene
from engine.rules.registry import GAMES
from engine.spreadsheets import claims
from engine.spreadsheets.row_effects import new_fighter, rehearsal
from engine.spreadsheets.rows import SheetRow, unclaimed_rows
from engine.text.messages import Button, Line, Message, UserText, joined, line, message, table
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound
from engine.text.words import did_you_mean, echo, find, nearest

NAMES_SEARCHED = 500


def claim(call: Call) -> Message | None:
    said = call.verbatim("claim")
    if not said.words or (call.request.wordy and not _answering_to(call, said.words)):
        return unclaimed(call, "claim", line("`claim <name>` asks a mod to give you one."))
    call.said.words, call.said.quotes = [], []
    call.finish()
    scene, player = call.scene, call.player
    row = named_row(call, said.words)
    _check_can_claim(call, row)
    claims.stake(scene, row, player)
    news = message(
        line(
            "{player} claims {what}. It takes effect when a mod approves: see `mod queue`.",
            player=player.shown,
            what=claims.called(claims.entry_of(row)),
        ),
        buttons=verdict_buttons(call, row, player.id),
    )
    scene.announce(news, None if call.request.cannot_post else call.request.place)
    return None


def unclaimed(call: Call, command: str, advice: Line) -> Message:
    scene, number = call.scene, call.said.take_page()
    call.finish()
    keys, has_more = page_of(scene, unclaimed_rows(scene.id), number)
    rows = [
        (row.entry.name, row.entry.game, row.entry.player, len(row.claimants) or "")
        for row in scene.books.peek_all(SheetRow, keys)
        if row.entry
    ]
    if not rows:
        empty = "There is no page {number}." if number > 1 else "Nothing waits to be claimed."
        return message(line(empty + " Whoever runs the bot can load a spreadsheet of fighters.", number=number))
    more, buttons = page_turner(call, command, number, has_more)
    heading = line("*Waiting to be claimed*, page {number}", number=number)
    return message(heading, table(("Name", "Game", "Player", "Claims"), rows), advice, *more, buttons=buttons)


def named_row(call: Call, words: list[str]) -> SheetRow:
    """The row that the words name, with its game before or after if several have it. One that waits comes first."""
    rows = _answering_to(call, words)
    if not rows:
        name = unquoted(" ".join(words))
        guess = _nearest_waiting(call.scene, name)
        raise NotFound(
            "Nothing named “{name}” waits to be claimed.{guess} `claim` lists what does.",
            name=echo(name),
            guess=did_you_mean(UserText(guess) if guess else None),
        )
    rows = [row for row in rows if row.entry] or rows
    if len(rows) > 1:
        name = rows[0].entry.name if rows[0].entry else unquoted(" ".join(words))
        games = joined((row.game for row in rows), last=" and ")
        raise Ambiguous("There is a {name} in {games}. Add the game.", name=echo(name), games=games)
    return rows[0]


def verdict_buttons(call: Call, row: SheetRow, player: str) -> list[Button]:
    name = claims.entry_of(row).name
    return [
        call.button(f"{verb.capitalize()} {name}", f"mod {verb} {row.short_id} player={player}")
        for verb in ("approve", "reject")
    ]


def _answering_to(call: Call, words: list[str]) -> list[SheetRow]:
    """Where people must pad their posts, the name is the longest that the words start with."""
    for length in range(min(len(words), 8), 0, -1) if call.request.wordy else [len(words)]:
        said = words[:length]
        for name, game in ((said, None), (said[1:], find(said[0], GAMES)), (said[:-1], find(said[-1], GAMES))):
            rows = claims.rows_named(call.scene, unquoted(" ".join(name))) if game or name is said else []
            if fitting := [row for row in rows if game in (None, row.game)]:
                return fitting
    return []


def _nearest_waiting(scene: Scene, name: str) -> str | None:
    listed = scene.books.listed(unclaimed_rows(scene.id), limit=NAMES_SEARCHED)
    keys = {order.rpartition("#")[0]: key for order, key in listed}
    row = scene.books.peek(SheetRow, keys[guess]) if (guess := nearest(name, keys)) else None
    return row.entry.name if row and row.entry else None


def _check_can_claim(call: Call, row: SheetRow) -> None:
    scene, player, entry = call.scene, call.player, row.entry
    if entry is None:
        raise Illegal("That has been given to its player already. If that was a mistake, tell a mod with `report`.")
    call.offered(entry.game)
    if player.banned:
        raise Forbidden("You are banned from duelling in this league, so you cannot claim anything.")
    if player.id in row.claimants:
        raise Illegal("You have claimed {name} already, and that waits for a mod.", name=entry.shown)
    if len(claims.claimed_by(scene, player)) >= claims.MOST_CLAIMS:
        raise Illegal("You have {most} claims waiting. Claim more when a mod has answered.", most=claims.MOST_CLAIMS)
    if len(row.claimants) >= claims.MOST_CLAIMS:
        raise Illegal("{name} has too many claims waiting. Try again when a mod has answered.", name=entry.shown)
    if entry.fighter:
        trial = rehearsal(scene)
        new_fighter(trial, trial.books.add(deepcopy(player)), entry)


COMMANDS = {"claim": Command(claim, "[name]", "Claim your fighter from the league's old spreadsheet")}
