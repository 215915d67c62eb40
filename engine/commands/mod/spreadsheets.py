"""`mod import`: a community's spreadsheet, sent in the chat."""

from typing import cast, get_args

from engine.commands.core.arguments import finish, offered, take_game
from engine.commands.core.authority import announce_action
from engine.commands.core.budgets import FILE_CHECK
from engine.commands.core.context import Command, CommandContext
from engine.league.moderation.uploads import only_file
from engine.text.messages import Message, line, message
from engine.text.refusals import NotFound, Unreadable
from engine.text.words import choose, counted


def import_(ctx: CommandContext) -> Message | None:
    from engine.spreadsheets.dates import DateOrder
    from engine.spreadsheets.uploads import SheetUpload  # no other command needs the sheet's reader

    league, code = ctx.league, ctx.args.take_option("confirm")
    if code:
        finish(ctx)
        upload = SheetUpload.previewed(league, code)
        if upload is None:
            raise NotFound("No preview of a sheet waits under that code. `mod unclaimed` shows what has been loaded.")
        upload.is_confirmed, upload.tell = True, ctx.request.postable_place
        announce_action(ctx, line("is loading {rows} from a spreadsheet.", rows=counted(upload.news, "row")))
        return None
    typed, tab, dates = map(ctx.args.take_option, ("game", "tab", "dates"))
    game = choose(typed, league.settings.known_games, "game") if typed else take_game(ctx)
    finish(ctx)
    attachment = only_file("sheet", ctx.request.attachments)
    if attachment is None:
        raise Unreadable("No file came with that. Attach a CSV or .xlsx file, or paste its rows in a code block.")
    ctx.charge.work += FILE_CHECK
    SheetUpload(
        league=league.id,
        id=league.token(3),
        at=league.now,
        name="",
        attachment=attachment,
        reply=ctx.request.reply,
        tab=tab or "",
        game=game and offered(ctx, game),
        order=cast("DateOrder", choose(dates, get_args(DateOrder), "order of dates")) if dates else None,
    ).begin(league)
    return message(line("I am checking the sheet. The preview follows.")) if ctx.request.inline else None


COMMANDS = {"import": Command(import_, "[game] [tab=<name>] [dates=dmy|mdy]", "Load an attached spreadsheet")}
