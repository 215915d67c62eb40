"""Judging claims on the rows of a spreadsheet, for `mod queue`, `mod approve` and `mod reject`, and dropping a row."""

from engine.commands.claim import named_row, unclaimed, verdict_buttons
from engine.commands.core.authority import decree
from engine.commands.core.context import Call, Command
from engine.commands.mod.arguments import MOST_LISTED, because
from engine.league.model.players import Player
from engine.spreadsheets import claims
from engine.spreadsheets.row_effects import admit
from engine.spreadsheets.rows import Claim, SheetRow, row_key, waiting_claims
from engine.text.messages import Button, Line, Message, UserText, joined, line
from engine.text.refusals import Ambiguous, Illegal, NotFound, Refusal, Unreadable
from engine.text.words import echo, take


def waiting(call: Call) -> list[Claim]:
    books = call.scene.books
    listed = books.listed(waiting_claims(call.scene.id), limit=MOST_LISTED)
    return books.peek_all(Claim, (key for _, key in listed))


def queue_entry(call: Call, claim: Claim) -> tuple[Line, list[Button]]:
    scene = call.scene
    row = scene.books.need(SheetRow, row_key(scene.id, claim.row))
    rivals = [line("It has {count} claims.", count=len(row.claimants))] if len(row.claimants) > 1 else []
    what = claims.called(claims.entry_of(row))
    told = line("{player} claims {what}.", player=scene.player(claim.player).shown, what=what)
    return joined([told, *claims.particulars(row), *rivals], " "), verdict_buttons(call, row, claim.player)


def take_claimed(call: Call, player: Player) -> SheetRow | None:
    """The row that the command is about, or None if it is about a fighter that the player has made."""
    said, rows = call.said, [row for row in claims.claimed_by(call.scene, player) if row.entry]
    names = [name for row in rows for name in (claims.entry_of(row).name, row.short_id)]
    made = [fighter for fighter in call.scene.fighters_of(player) if fighter.standing == "awaiting approval"]
    if name := said.take(names):
        rows = [row for row in rows if name in (claims.entry_of(row).name, row.short_id)]
        game, made = call.take_game(), []
        rows = [row for row in rows if game in (None, row.game)]
    elif take(said.words, (known for fighter in made for known in (fighter.name, fighter.id)))[0]:
        return None
    if not rows:
        return None
    choices = [f"{entry.name} {entry.game}" for entry in map(claims.entry_of, rows)] + [one.name for one in made]
    listed = UserText(", ".join(choices))
    if not name and said.words and not call.request.wordy:
        template = "{owner} has nothing waiting named “{name}”. Choose from: {names}."
        raise NotFound(template, owner=player.shown, name=echo(" ".join(said.words)), names=listed)
    if len(choices) > 1:
        raise Ambiguous("{owner} has several waiting. Add the name of one: {names}.", owner=player.shown, names=listed)
    return rows[0]


def approve(call: Call, player: Player, row: SheetRow) -> None:
    call.finish()
    scene, entry = call.scene, claims.entry_of(row)
    if not player.people:
        raise Illegal("That player has left, or linked to another account. Reject the claim, and they can claim anew.")
    try:
        told = admit(scene, player, entry)
    except Refusal as refusal:
        template = "{player} cannot be given {name} yet, and the claim still waits. “{why}”"
        raise Illegal(template, player=player.shown, name=entry.shown, why=refusal.line) from None
    rivals = [scene.player(claimant) for claimant in row.claimants if claimant != player.id]
    claims.withdraw(scene, row, *row.claimants)
    row.entry, row.remarks = None, []
    if rivals:
        names = joined((rival.shown for rival in rivals), last=" and ")
        told.append(line("That ends the claim of {rivals}.", rivals=names))
    ready = line("{owner}: start a duel with `challenge @player {game}`.", owner=player.mention, game=entry.game)
    action = line("approved {player}'s claim to {what}.", player=player.shown, what=claims.called(entry))
    decree(call, action, [player.id], *told, ready)


def reject(call: Call, player: Player, row: SheetRow, reason: str) -> None:
    call.finish()
    claims.withdraw(call.scene, row, player.id)
    what = claims.called(claims.entry_of(row))
    action = because(line("rejected {player}'s claim to {what}.", player=player.shown, what=what), reason)
    again = line("{owner}: it is left for its player. `claim` lists what can be claimed.", owner=player.mention)
    decree(call, action, [player.id], again)


def rows(call: Call) -> Message | None:
    if not call.said.take(["drop"]):
        advice = line("`mod queue` shows the claims, and `mod unclaimed drop <name>` deletes a row.")
        return unclaimed(call, "mod unclaimed", advice)
    words = call.said.take_text().split()
    call.finish()
    if not words:
        raise Unreadable("Name the row: `mod unclaimed drop <name>`. `mod unclaimed` lists them.")
    row = named_row(call, words)
    if row.entry:
        action = line("dropped {what} from what can be claimed.", what=claims.called(row.entry))
    else:
        template = (
            "dropped the given row {name}, so a spreadsheet can bring it again. Its player keeps what it brought."
        )
        action = line(template, name=echo(" ".join(words)))
    claims.withdraw(call.scene, row, *row.claimants)
    call.scene.books.remove(row.key)
    decree(call, action)
    return None


COMMANDS = {"unclaimed": Command(rows, "[page] | drop <name>", "List the spreadsheet's waiting rows, or delete one")}
