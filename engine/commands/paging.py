"""Long lists, a page at a time."""

from collections.abc import Sequence
from typing import TypeVar

from engine.commands.call import Call
from engine.league.scene import Scene
from engine.messages import Button, Line, line
from engine.ports.store import Key
from engine.refusals import NotFound

T = TypeVar("T")

PAGE = 10
LAST_PAGE = 1_000


def rows_before(number: int) -> int:
    """An index is read from its top, so there is a last page that can be asked for."""
    if number > LAST_PAGE:
        raise NotFound("There is no page {number}: a list shows at most {last}.", number=number, last=f"{LAST_PAGE:,}")
    return (number - 1) * PAGE


def page_of(scene: Scene, name: str, number: int, *, backwards: bool = False) -> tuple[list[Key], bool]:
    """The keys on one page of a list in the index, and whether more follow."""
    end = rows_before(number) + PAGE
    listed = scene.books.listed(name, limit=end + 1, backwards=backwards)
    return [key for _, key in listed[end - PAGE : end]], len(listed) > end


def one_page(items: Sequence[T], number: int, size: int = PAGE) -> tuple[Sequence[T], bool]:
    """What is on a page, and whether more follows."""
    if number > 1 and len(items) <= (number - 1) * size:
        raise NotFound(
            "There is no page {number}: the last is {last}.", number=number, last=-(-len(items) // size) or 1
        )
    return items[(number - 1) * size : number * size], len(items) > number * size


def page_turner(call: Call, command: str, number: int, has_more: bool) -> tuple[list[Line], list[Button]]:
    """The line and the button that lead to the next page, if there is one."""
    if not has_more or number >= LAST_PAGE:
        return [], []
    following = f"{command} page={number + 1}"
    return [line("More: `{following}`", following=following)], [call.button("Next page", following)]
