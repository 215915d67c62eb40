"""The moves that a fighter's own player names, such as weapons. In a duel each is picked by name or by number."""

from collections.abc import Sequence

from engine.refusals import Ambiguous, Unreadable
from engine.words import choose, echo, find, squash


def check_distinct(names: Sequence[str], what: str) -> None:
    seen = set()
    for name in names:
        if squash(name) in seen:
            raise Ambiguous("Two {what}s are called “{name}”. Give each its own name.", what=what, name=echo(name))
        seen.add(squash(name))


def check_not_a_number(name: str, what: str) -> None:
    if squash(name).isdecimal():
        raise Unreadable(
            "A {what} cannot be called “{name}”: numbers pick {what}s in a duel. Use a word.",
            what=what,
            name=echo(name),
        )


def by_name_or_number(text: str, names: Sequence[str], what: str) -> str:
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    number = find(text, numbered)
    return numbered[number] if number else choose(text, names, what)
