"""The outbox items that could not be delivered. A mod sees each one's id and error, and never what it says."""

from engine.commands.core.arguments import finish, finish_question
from engine.commands.core.authority import announce_action
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import one_page, page_turner
from engine.storage.outbox_items import SetAside
from engine.storage.set_aside import resend
from engine.text.messages import Message, line, message, table
from engine.text.plain import utc_text
from engine.text.refusals import NotFound, Unreadable
from engine.text.words import echo, shortened, squash

MOST_READ = 200


def outbox(ctx: CommandContext) -> Message:
    league, number = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    stored = league.records.query(SetAside, SetAside.key_of(league=league.id, id=""), limit=MOST_READ)
    kept = sorted((aside for aside in stored if aside.expires() > league.now), key=lambda aside: -aside.at)
    if not kept:
        return message(line("No message has been set aside in the past 30 days."))
    shown, has_more = one_page(kept, number)
    more, buttons = page_turner(ctx, "mod outbox", number, has_more)
    return message(
        line(
            "*Set aside as undeliverable:* {count}{more}",
            count=len(kept),
            more=" or more" if len(stored) == MOST_READ else "",
        ),
        table(("Id", "When", "Error"), [(aside.id, utc_text(aside.at), shortened(aside.error, 80)) for aside in shown]),
        line("Once the cause is mended, `mod retry <id>` sends one again, to where it was going."),
        *more,
        buttons=buttons,
    )


def retry(ctx: CommandContext) -> None:
    league, typed = ctx.league, ctx.args.take_text()
    finish(ctx)
    if not typed:
        raise Unreadable("Give the message's id: `mod retry <id>`. `mod outbox` lists them.")
    aside = league.records.get(SetAside, SetAside.key_of(league=league.id, id=squash(typed)[:40]))
    if aside is None or aside.expires() <= league.now:
        raise NotFound("No message “{id}” is set aside. `mod outbox` lists those that are.", id=echo(typed))
    resend(league.transaction, aside, advice="Tell whoever runs the bot.")
    announce_action(ctx, line("put message {id} back in the outbox.", id=aside.id))


COMMANDS = {
    "outbox": Command(outbox, "[page]", "List the messages that could not be delivered"),
    "retry": Command(retry, "<id>", "Send one of them again"),
}
