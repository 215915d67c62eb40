"""Where a new fighter's name ends. If what follows it may be details or a post's padding, its player is asked."""

from collections.abc import Sequence
from itertools import takewhile

import msgspec

from engine.commands.core.grammar import parse
from engine.commands.core.tokens import unquoted
from engine.rules.game import AnyGame, TypedOptions
from engine.rules.parts import Rules
from engine.text.messages import UserText
from engine.text.refusals import Ambiguous, Refusal, Unreadable
from engine.text.words import LONGEST_NAME, find, read_name

MOST_DETAILS = 12
MOST_UNCAPITALISED = 3
"""More words than these, all in lower case, read as a sentence."""

_PUNCTUATION = ".,;:!?"
_NO_CHOICE = "qzqzq"
"""An option that takes this takes any text, and so says nothing about a word."""


class Details:
    """What a game's `create` would take as options. It is found by trying, so a game declares nothing."""

    def __init__(self, game: type[AnyGame], rules: Rules, typed: TypedOptions) -> None:
        self._game, self._rules, self._typed = game, rules, typed
        sheet = game.ready_made[0]
        fields = {field.encode_name: getattr(sheet, field.name) for field in msgspec.structs.fields(sheet)}
        shown = parse([game.example], verbatim=True).options
        self._samples = {
            key: fields.get(key)
            for key in (*fields, *shown)
            if key != "name" and not isinstance(fields.get(key), bool) and not find(key, typed)
        }

    def at_end_of(self, words: Sequence[str]) -> tuple[Sequence[str], list[str]]:
        """The words of the name, and the rest as options. One bare number, as in “Mark 2”, belongs to the name."""
        for start in range(max(1, len(words) - MOST_DETAILS), len(words)):
            rest = [word.strip(_PUNCTUATION) for word in words[start:]]
            if not (len(rest) == 1 and rest[0].isdecimal()) and (options := self._as_options(rest)):
                return words[:start], [f"{key}={value}" for key, value in options.items()]
        return words, []

    def _as_options(self, words: list[str]) -> dict[str, str]:
        options: dict[str, str] = {}
        while words:
            word, free = words.pop(0), [key for key in self._samples if key not in options]
            if words and (key := find(word, free)) and self._takes(key, words[0]):
                options[key] = words.pop(0)
            elif key := next((key for key in free if self._fits(key, word)), None):
                options[key] = word
            else:
                return {}
        return options

    def _fits(self, key: str, word: str) -> bool:
        is_of_its_kind = word.isdecimal() == isinstance(self._samples[key], int)
        return is_of_its_kind and self._takes(key, word) and not self._takes(key, _NO_CHOICE)

    def _takes(self, key: str, value: str) -> bool:
        """A value that is over a budget has still been understood."""
        try:
            self._game.create(self._game.ready_made[0].name, {**self._typed, key: [value]}, self._rules)
        except Refusal as refusal:
            return not isinstance(refusal, Unreadable)
        return True


def read_fighter_name(
    words: Sequence[str], command: str, typed: TypedOptions, *, may_be_padded: bool, details: Details | None = None
) -> str:
    """`words` were read verbatim. `command` is what came before them, and `typed` what came after."""
    is_quoted = bool(words) and _is_quoted(words[0])
    name, options = details.at_end_of(words) if details else (words, [])
    if may_be_padded and not options:
        if is_quoted:
            return read_name(unquoted(words[0]))
        name = _before_padding(words)
        if details and len(name) < len(words):
            with_next, options = details.at_end_of(words[: len(name) + 1])
            name = with_next if options else name
    whole = unquoted(" ".join(words))
    if len(name) == len(words):
        return read_name(whole)
    short = unquoted(" ".join(name).rstrip(_PUNCTUATION))
    given = [f"{key}={value}" for key, values in typed.items() for value in values]
    meant = " ".join([command, f'"{short}"' if not options or _is_quoted(name[0]) else short, *options, *given])
    if is_quoted or len(whole) > LONGEST_NAME:
        raise Ambiguous("Is the name just {short}? Then send `{meant}`.", short=UserText(read_name(short)), meant=meant)
    raise Ambiguous(
        "Is the name just {short}? Then send `{meant}`. If it is all one name, send `{quoted}`.",
        short=UserText(short),
        meant=meant,
        quoted=" ".join([command, f'"{whole}"', *given]),
    )


def _is_quoted(word: str) -> bool:
    return unquoted(word) != word


def _before_padding(words: Sequence[str]) -> Sequence[str]:
    """“Ash of the Hills” is a name, and “Ash, if you please” and “Ash and thanks, Bob!” run on."""
    if not words:
        return words
    capitalised = list(takewhile(lambda word: not word.islower(), words))
    ends_as_prose = words[-1].islower() or words[-1][-1] in _PUNCTUATION or len(" ".join(words)) > LONGEST_NAME
    if not ends_as_prose or (not capitalised and len(words) <= MOST_UNCAPITALISED):
        return words
    name = capitalised or words[:1]
    return next((name[:count] for count, word in enumerate(name, 1) if word[-1] in ",;:!?"), name)
