"""Long lists, a page at a time, and the number of the season or round that is asked for."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec import Meta

from engine.commands.core.context import CommandContext
from engine.league.model.context import LeagueContext
from engine.ports.store import Key
from engine.text.convert import convert
from engine.text.messages import Button, Line, line
from engine.text.refusals import NotFound, Unreadable
from engine.text.words import squash

T = TypeVar("T")
Ordinal = Annotated[int, Meta(ge=1)]

PAGE = 10
LAST_PAGE = 1_000


def take_numbered(ctx: CommandContext, what: str) -> int | None:
    """`season=2` or `season 2`."""
    args = ctx.args
    typed, words = args.take_option(what), [squash(word) for word in args.words]
    if typed is None and what in words:
        at = words.index(what)
        if at + 1 == len(words):
            raise Unreadable("Give the {what}'s number, as in {what}=1.", what=what)
        _, typed = args.take_words(2, at)
    return None if typed is None else convert(typed.rstrip(".,!?"), Ordinal, what)


def rows_before(number: int) -> int:
    """An index is read from its top, so there is a last page that can be asked for."""
    if number > LAST_PAGE:
        raise NotFound("There is no page {number}: a list shows at most {last}.", number=number, last=f"{LAST_PAGE:,}")
    return (number - 1) * PAGE


def page_of(league: LeagueContext, name: str, number: int, *, backwards: bool = False) -> tuple[list[Key], bool]:
    """The keys on one page of a list in the index, and whether more follow."""
    end = rows_before(number) + PAGE
    listed = league.records.listed(name, limit=end + 1, backwards=backwards)
    return [key for _, key in listed[end - PAGE : end]], len(listed) > end


def one_page(items: Sequence[T], number: int, size: int = PAGE) -> tuple[Sequence[T], bool]:
    """What is on a page, and whether more follows."""
    if number > 1 and len(items) <= (number - 1) * size:
        raise NotFound(
            "There is no page {number}: the last is {last}.", number=number, last=-(-len(items) // size) or 1
        )
    return items[(number - 1) * size : number * size], len(items) > number * size


def page_turner(ctx: CommandContext, command: str, number: int, has_more: bool) -> tuple[list[Line], list[Button]]:
    """The line and the button that lead to the next page, if there is one."""
    if not has_more or number >= LAST_PAGE:
        return [], []
    following = f"{command} page={number + 1}"
    return [line("More: `{following}`", following=following)], [ctx.button("Next page", following)]
