"""Judging claims on the rows of a spreadsheet, for `mod queue`, `mod approve` and `mod reject`, and dropping a row."""

from engine.commands.claim import named_row, unclaimed, verdict_buttons
from engine.commands.core.arguments import finish, take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.prose import ask_unless_clear
from engine.commands.mod.arguments import MOST_LISTED, because
from engine.league.model.players import Player
from engine.spreadsheets import claims
from engine.spreadsheets.rows import Approving, Claim, SpreadsheetRow, row_key, waiting_claims
from engine.text.messages import Button, Line, Message, UserText, joined, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound, Refusal, Unreadable
from engine.text.words import echo, take


def waiting(ctx: CommandContext) -> list[Claim]:
    records = ctx.league.records
    listed = records.listed(waiting_claims(ctx.league.id), limit=MOST_LISTED)
    return records.peek_all(Claim, (key for _, key in listed))


def queue_entry(ctx: CommandContext, claim: Claim) -> tuple[Line, list[Button]]:
    league = ctx.league
    row = league.records.need(SpreadsheetRow, row_key(league.id, claim.row))
    rivals = [line("It has {count} claims.", count=len(row.claimants))] if len(row.claimants) > 1 else []
    what = claims.called(ctx.league, claims.entry_of(row))
    told = line("{player} claims {what}.", player=league.player(claim.player).shown, what=what)
    return joined([told, *claims.particulars(league, row), *rivals], " "), verdict_buttons(ctx, row, claim.player)


def take_claimed(ctx: CommandContext, player: Player) -> SpreadsheetRow | None:
    """The row that the command is about, or None if it is about a fighter that the player has made."""
    args, rows = ctx.args, [row for row in claims.claimed_by(ctx.league, player) if row.entry]
    names = [name for row in rows for name in (claims.entry_of(row).name, row.short_id)]
    made = [fighter for fighter in ctx.league.fighters_of(player) if fighter.standing == "awaiting approval"]
    if name := args.take(names):
        rows = [row for row in rows if name in (claims.entry_of(row).name, row.short_id)]
        game, made = take_game(ctx), []
        rows = [row for row in rows if game in (None, row.game)]
    elif take(args.words, (known for fighter in made for known in (fighter.name, fighter.id)))[0]:
        return None
    if not rows:
        return None
    choices = [f"{entry.name} {entry.game}" for entry in map(claims.entry_of, rows)] + [one.name for one in made]
    listed = UserText(", ".join(choices))
    if not name and args.words and not ctx.request.wordy:
        template = "{owner} has nothing waiting named “{name}”. Choose from: {names}."
        raise NotFound(template, owner=player.shown, name=echo(" ".join(args.words)), names=listed)
    if len(choices) > 1:
        raise Ambiguous("{owner} has several waiting. Add the name of one: {names}.", owner=player.shown, names=listed)
    return rows[0]


def approve(ctx: CommandContext, player: Player, row: SpreadsheetRow) -> None:
    finish(ctx)
    league, entry = ctx.league, claims.entry_of(row)
    if not player.people:
        raise Illegal("That player has left, or linked to another account. Reject the claim, and they can claim anew.")
    try:
        told = claims.grant(league, row, player)
    except Refusal as refusal:
        template = "{player} cannot be given {name} yet, and the claim still waits. “{why}”"
        raise Illegal(template, player=player.shown, name=entry.shown, why=refusal.line) from None
    ready = line("{owner}: start a duel with `challenge @player {game}`.", owner=player.mention, game=entry.game)
    announce_action(ctx, claims.approval(league, player, entry), [player.id], *told, ready)


def approve_all(ctx: CommandContext) -> Message | None:
    league = ctx.league
    ask_unless_clear(ctx, line("Approve every claim that matches the sheet?"), "mod approve all")
    finish(ctx)
    if not waiting(ctx):
        raise NotFound("No claim on a spreadsheet's row is waiting. `mod queue` shows what is.")
    approving = Approving(league=league.id, at=league.now, mod=ctx.sender_id, tell=ctx.request.postable_place)
    if league.records.get_or_add(approving) is not approving:
        raise Illegal("I am going through the claims already, and will post what comes of it.")
    return message(line("I am going through the claims. The result follows.")) if ctx.request.inline else None


def reject(ctx: CommandContext, player: Player, row: SpreadsheetRow, reason: str) -> None:
    finish(ctx)
    claims.withdraw(ctx.league, row, player.id)
    what = claims.called(ctx.league, claims.entry_of(row))
    action = because(line("rejected {player}'s claim to {what}.", player=player.shown, what=what), reason)
    again = line("{owner}: it is left for its player. `claim` lists what can be claimed.", owner=player.mention)
    announce_action(ctx, action, [player.id], again)


def rows(ctx: CommandContext) -> Message | None:
    if not ctx.args.take(["drop"]):
        advice = line("`mod queue` shows the claims, and `mod unclaimed drop <name>` deletes a row.")
        return unclaimed(ctx, "mod unclaimed", advice)
    words = ctx.args.take_text().split()
    finish(ctx)
    if not words:
        raise Unreadable("Name the row: `mod unclaimed drop <name>`. `mod unclaimed` lists them.")
    row = named_row(ctx, words)
    if row.entry:
        action = line("dropped {what} from what can be claimed.", what=claims.called(ctx.league, row.entry))
    else:
        template = (
            "dropped the given row {name}, so a spreadsheet can bring it again. Its player keeps what it brought."
        )
        action = line(template, name=echo(" ".join(words)))
    claims.withdraw(ctx.league, row, *row.claimants)
    ctx.league.records.remove(row.key)
    announce_action(ctx, action)
    return None


COMMANDS = {"unclaimed": Command(rows, "[page] | drop <name>", "List the spreadsheet's waiting rows, or delete one")}
