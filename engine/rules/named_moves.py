"""The moves that a fighter's own player names, such as weapons. In a duel each is picked by name or by number."""

import re
from collections.abc import Sequence

from engine.text.refusals import Ambiguous, Unreadable
from engine.text.words import echo, find, hint, is_among, nearest, squash, take


class NearMiss(Unreadable):
    """A name that is probably misspelt, and so is not to be passed over as a post's padding."""


def check_distinct(names: Sequence[str], what: str) -> None:
    for at, name in enumerate(names):
        if is_among(name, names[:at]):
            raise Ambiguous("Two {what}s are called “{name}”. Give each its own name.", what=what, name=echo(name))


def check_not_a_number(name: str, what: str) -> None:
    if squash(name).isdecimal():
        raise Unreadable(
            "A {what} cannot be called “{name}”: numbers pick {what}s in a duel. Use a word.",
            what=what,
            name=echo(name),
        )


def by_name_or_number(text: str, names: Sequence[str], what: str, verb: str) -> str:
    """`text` is what follows the verb, and may begin “with” or “with the”."""
    numbered = {str(number): name for number, name in enumerate(names, 1)}
    spellings = [*numbered, *names]
    without_with = re.sub(r"(?i)^with\s+", "", text)
    bare = re.sub(r"(?i)^the\s+", "", without_with)
    for reading in (text, without_with, bare):
        if found := find(reading, spellings):
            return numbered.get(found, found)
    guess, (first, rest) = nearest(bare, names), take(bare.split(), spellings)
    if first and guess in (None, name := numbered.get(first, first)):
        raise Unreadable(
            'I did not understand “{rest}”. Role-play goes in quotes, as in `{verb} {number} "It leaps."`',
            rest=echo(" ".join(rest)),
            verb=verb,
            number=names.index(name) + 1,
        )
    raise (NearMiss if guess else Unreadable)(
        "There is no {what} “{text}”. {hint}{advice}",
        what=what,
        text=echo(text),
        hint=hint(bare, names),
        advice=" Role-play goes in quotes." if " " in bare and not guess else "",
    )
