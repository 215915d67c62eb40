"""Reading when a tournament starts, and what its winner gets."""

import re

from engine.commands.core.context import CommandContext
from engine.commands.core.prose import check_whole_value
from engine.league.members.purses import Goods, has_purses
from engine.text.convert import convert
from engine.text.messages import Time
from engine.text.refusals import Illegal, Unreadable
from engine.text.times import read_moment
from engine.text.words import DAY, duration_text, find

LONGEST_WAIT = 365 * DAY

_AMOUNT = re.compile(r"(?i)([-+]?[0-9][0-9,. ]*k?) ?(?:gold)?")


def read_start(ctx: CommandContext, typed: object) -> int | None:
    if find(str(typed), ("off", "none")):
        return None
    now = ctx.league.now
    moment = read_moment(str(typed), now)
    if moment <= now:
        raise Illegal("That time has passed: it is {now} now. Give a later one.", now=Time(now))
    if moment > now + LONGEST_WAIT:
        raise Illegal("A start can be at most {wait} away.", wait=duration_text(LONGEST_WAIT))
    return moment


def read_prize(ctx: CommandContext, game: str, typed: object) -> Goods:
    """Each `prize=` is an amount of gold, or an item's name."""
    parts = convert(typed, list[str], "prize")
    if parts:
        check_whole_value(ctx.args)
    amounts = [found[1].strip() for part in parts if (found := _AMOUNT.fullmatch(part))]
    if len(amounts) > 1:
        raise Unreadable("A prize has one amount of gold, and it all goes to the winner.")
    if amounts and not has_purses(ctx.league, game):
        template = '{game} has no gold. Name a prize that a mod hands over, as in prize="A crown".'
        raise Illegal(template, game=ctx.league.title(game))
    items = [part for part in parts if not _AMOUNT.fullmatch(part)]
    return convert({"item": items, **({"gold": amounts[0]} if amounts else {})}, Goods)
