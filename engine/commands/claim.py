"""Claiming a fighter or a record from the spreadsheet that the league has moved in from."""

from copy import deepcopy

from engine.commands.core.arguments import finish, finish_question, offered, verbatim
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import page_of, page_turner
from engine.commands.core.tokens import unquoted
from engine.league.model.context import LeagueContext
from engine.spreadsheets import claims
from engine.spreadsheets.row_effects import new_fighter
from engine.spreadsheets.rows import SpreadsheetRow, unclaimed_rows
from engine.text.messages import Button, Line, Message, UserText, joined, line, message, table
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound
from engine.text.words import did_you_mean, echo, find, nearest

NAMES_SEARCHED = 500


def claim(ctx: CommandContext) -> Message | None:
    args = verbatim(ctx, "claim")
    if not args.words or (ctx.request.wordy and not _answering_to(ctx, args.words)):
        return unclaimed(ctx, "claim", line("`claim <name>` asks a mod to give you one."))
    ctx.args.take_words()
    finish(ctx)
    league, player = ctx.league, ctx.player
    row = named_row(ctx, args.words)
    _check_can_claim(ctx, row)
    claims.add_claim(league, row, player)
    news = message(
        line(
            "{player} claims {what}. It takes effect when a mod approves: see `mod queue`.",
            player=player.shown,
            what=claims.called(ctx.league, claims.entry_of(row)),
        ),
        buttons=verdict_buttons(ctx, row, player.id),
    )
    league.announce(news, ctx.request.postable_place)
    return None


def unclaimed(ctx: CommandContext, command: str, advice: Line) -> Message:
    league, number = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    keys, has_more = page_of(league, unclaimed_rows(league.id), number)
    rows = [
        (row.entry.name, row.entry.game, row.entry.player, len(row.claimants) or "")
        for row in league.records.peek_all(SpreadsheetRow, keys)
        if row.entry
    ]
    if not rows:
        empty = "There is no page {number}." if number > 1 else "Nothing waits to be claimed."
        return message(line(empty + " A mod can load a spreadsheet of fighters with `mod import`.", number=number))
    more, buttons = page_turner(ctx, command, number, has_more)
    heading = line("*Waiting to be claimed*, page {number}", number=number)
    return message(heading, table(("Name", "Game", "Player", "Claims"), rows), advice, *more, buttons=buttons)


def named_row(ctx: CommandContext, words: list[str]) -> SpreadsheetRow:
    """The row that the words name, with its game before or after if several have it. One that waits comes first."""
    rows = _answering_to(ctx, words)
    if not rows:
        name = unquoted(" ".join(words))
        guess = _nearest_waiting(ctx.league, name)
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


def verdict_buttons(ctx: CommandContext, row: SpreadsheetRow, player: str) -> list[Button]:
    name = claims.entry_of(row).name
    return [
        ctx.button(f"{verb.capitalize()} {name}", f"mod {verb} {row.short_id} player={player}")
        for verb in ("approve", "reject")
    ]


def _answering_to(ctx: CommandContext, words: list[str]) -> list[SpreadsheetRow]:
    """Where people must pad their posts, the name is the longest that the words start with."""
    for length in range(min(len(words), 8), 0, -1) if ctx.request.wordy else [len(words)]:
        typed, games = words[:length], ctx.league.settings.known_games
        for name, game in ((typed, None), (typed[1:], find(typed[0], games)), (typed[:-1], find(typed[-1], games))):
            rows = claims.rows_named(ctx.league, unquoted(" ".join(name))) if game or name is typed else []
            if fitting := [row for row in rows if game in (None, row.game)]:
                return fitting
    return []


def _nearest_waiting(league: LeagueContext, name: str) -> str | None:
    listed = league.records.listed(unclaimed_rows(league.id), limit=NAMES_SEARCHED)
    keys = {order.rpartition("#")[0]: key for order, key in listed}
    row = league.records.peek(SpreadsheetRow, keys[guess]) if (guess := nearest(name, keys)) else None
    return row.entry.name if row and row.entry else None


def _check_can_claim(ctx: CommandContext, row: SpreadsheetRow) -> None:
    league, player, entry = ctx.league, ctx.player, row.entry
    if entry is None:
        raise Illegal("That has been given to its player already. If that was a mistake, tell a mod with `report`.")
    offered(ctx, entry.game)
    if player.banned:
        raise Forbidden("You are banned from duelling in this league, so you cannot claim anything.")
    if player.id in row.claimants:
        raise Illegal("You have claimed {name} already, and that waits for a mod.", name=entry.shown)
    if len(claims.claimed_by(league, player)) >= claims.MOST_CLAIMS:
        raise Illegal("You have {most} claims waiting. Claim more when a mod has answered.", most=claims.MOST_CLAIMS)
    if len(row.claimants) >= claims.MOST_CLAIMS:
        raise Illegal("{name} has too many claims waiting. Try again when a mod has answered.", name=entry.shown)
    if entry.fighter:
        trial = league.uncommitted(league.transaction.world, league.settings)
        new_fighter(trial, trial.records.add(deepcopy(player)), entry)


COMMANDS = {"claim": Command(claim, "[name]", "Claim your fighter from the league's old spreadsheet")}
