"""What a Deus chooses besides the numbers: a battle cry, and whether others may read the certificate."""

from typing import Annotated, cast

import msgspec
from msgspec import Meta, Struct

from engine.commands.core.arguments import finish
from engine.commands.core.banned_or_muted import check_may_write
from engine.commands.core.context import Command, CommandContext
from engine.games.angels.rules import AngelsRules
from engine.league.members.roster import fighter_meant
from engine.league.model.context import LeagueContext
from engine.league.model.players import Fighter
from engine.text.convert import convert
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.refusals import Unreadable

GAME = "angels"
LONGEST_CRY = 120
STOCK_CRY = "Angel, fall in!"


class Persona(Struct, frozen=True, omit_defaults=True):
    """An Angel's `Fighter.life`. Its fields are also keys of `create`."""

    cry: Annotated[str, Meta(min_length=1, max_length=LONGEST_CRY)] = STOCK_CRY
    private: bool = False


def rules_for(league: LeagueContext) -> AngelsRules:
    return cast("AngelsRules", league.rules(GAME))


def persona_of(fighter: Fighter) -> Persona:
    return msgspec.convert(fighter.life, Persona)


def personalise(fighter: Fighter, chosen: dict[str, object]) -> None:
    fighter.life = msgspec.to_builtins(convert({**fighter.life, **chosen}, Persona))


def cry_line(fighter: Fighter) -> Line:
    return line("{angel}'s battle cry: “{cry}”", angel=fighter.shown, cry=UserText(persona_of(fighter).cry))


def set_cry(ctx: CommandContext) -> Message:
    check_may_write(ctx, "change a fighter")
    args = ctx.args
    fighter = _own_angel(ctx, _take_name(ctx) if args.quotes else None)
    cry = " ".join(args.quotes) or args.take_text()
    if not cry or args.people or (args.words and not ctx.request.wordy):
        raise Unreadable('Give the words in one pair of quotes: `angels cry "Shine on!"`.')
    finish(ctx)
    personalise(fighter, {"cry": cry})
    return message(cry_line(fighter), line("It is announced when each of its duels starts."))


def make_private(ctx: CommandContext) -> Message:
    template = (
        "{angel}'s certificate is private: `sheet` shows it only to you, and only where nobody else can read it. "
        "A duel still shows its specials, its LIFE and every sum. `angels public` undoes this."
    )
    return _set_privacy(ctx, template, private=True)


def make_public(ctx: CommandContext) -> Message:
    return _set_privacy(ctx, "Anyone can read {angel}'s certificate. `angels private` hides it.", private=False)


def _set_privacy(ctx: CommandContext, template: str, *, private: bool) -> Message:
    fighter = _own_angel(ctx, _take_name(ctx) if ctx.request.wordy else ctx.args.take_text())
    finish(ctx)
    personalise(fighter, {"private": private})
    return message(line(template, angel=fighter.shown))


def _take_name(ctx: CommandContext) -> str | None:
    return ctx.args.take(fighter.name for fighter in ctx.league.fighters_of(ctx.player, GAME))


def _own_angel(ctx: CommandContext, name: str | None) -> Fighter:
    return fighter_meant(ctx.league, ctx.player, GAME, ctx.args.take_option("as") or name)


COMMANDS = {
    "cry": Command(set_cry, '[angel] "words"', "Set an Angel's battle cry"),
    "private": Command(make_private, "[angel]", "Keep a certificate to yourself"),
    "public": Command(make_public, "[angel]", "Let anyone read a certificate"),
}
