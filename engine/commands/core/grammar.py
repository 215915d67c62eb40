"""A command line as people really type it, cut into words, options, quotations and mentions."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from engine.league.model.duels import DUEL_ID
from engine.text import words as matching
from engine.text.people import Person
from engine.text.refusals import Ambiguous, Unreadable
from engine.text.words import echo, squash, tidy

LONGEST_COMMAND = 4_000
LONGEST_ROLE_PLAY = 600

_MENTION = "\ue000"
_QUOTED = r"""["“”„«](?P<{0}>[^"“”»]*)["“”»]?|['‘](?P<{0}_single>[^‘]*?)['’](?=[\s.,!?;]|$)"""
_SPACED_TIME = r"[0-9]+ (?i:week|day|hour|hr|minute|min|second|sec)[sS]?\b"
_TOKEN = re.compile(
    rf"(?P<mention>{_MENTION})"
    rf"|(?P<key>[^\W\d][\w.\-]{{0,60}}) ?= ?(?:{_QUOTED.format('value')}|(?P<bare>{_SPACED_TIME}|[^\s{_MENTION}]*))"
    rf"|{_QUOTED.format('quote')}"
    rf"""|(?P<word>[^\s{_MENTION}"“”„«]+)"""
)


@dataclass
class Arguments:
    """What is left of a command. Each `take` removes what it has understood."""

    words: list[str] = field(default_factory=list)
    options: dict[str, list[str]] = field(default_factory=dict)
    quotes: list[str] = field(default_factory=list)
    people: list[Person] = field(default_factory=list)

    def take(self, names: Iterable[str], start: int = 0) -> str | None:
        """The name that the words spell, from the first or from `start`."""
        name, self.words[start:] = matching.take(self.words[start:], names)
        return name

    def take_anywhere(self, names: Iterable[str]) -> str | None:
        choices = list(names)
        return next(filter(None, (self.take(choices, start) for start in range(min(len(self.words), 20)))), None)

    def take_words(self, count: int | None = None, start: int = 0) -> list[str]:
        """That many, or else all."""
        end = None if count is None else start + count
        taken, self.words[start:end] = self.words[start:end], []
        return taken

    def take_word(self, fits: Callable[[str], object] = bool) -> str | None:
        """The first that fits."""
        return next((self.words.pop(at) for at, word in enumerate(self.words) if fits(word)), None)

    def take_quotes(self) -> list[str]:
        taken, self.quotes = self.quotes, []
        return taken

    def take_people(self) -> list[Person]:
        taken, self.people = list(dict.fromkeys(self.people)), []
        return taken

    def take_options(self) -> dict[str, list[str]]:
        taken, self.options = self.options, {}
        return taken

    def take_option(self, key: str) -> str | None:
        given = [
            value for typed in list(self.options) if squash(typed) == squash(key) for value in self.options.pop(typed)
        ]
        if len(set(given)) > 1:
            raise Ambiguous("“{key}” is given more than once. Give it once.", key=key)
        return given[0] if given else None

    def duel_id(self) -> str | None:
        return next((squash(word) for word in self.words if DUEL_ID.fullmatch(squash(word))), None)

    def take_duel_id(self) -> str | None:
        duel = self.duel_id()
        self.words = [word for word in self.words if squash(word) != duel]
        return duel

    def take_page(self) -> int:
        """`2`, `page 2` or `page=2`; else 1."""
        self.take_anywhere(["page"])
        if (page := self.take_option("page")) is None:
            page = self.take_word(lambda word: squash(word).isdecimal())
        if page is not None and not re.fullmatch(r"0*[1-9][0-9]{0,5}", page.strip(".,!?#")):
            raise Unreadable("“{page}” is not a page number. Pages count from 1.", page=echo(page))
        return int(page.strip(".,!?#")) if page else 1

    def take_text(self) -> str:
        """All the words that are left, or else what is in quotes."""
        return " ".join(self.take_words() or self.take_quotes())

    def role_play(self) -> str:
        say = " ".join(self.quotes)
        if len(say) > LONGEST_ROLE_PLAY:
            template = "Role-play can have at most {most} characters, and that has {count}. Nothing has changed."
            raise Unreadable(template, most=LONGEST_ROLE_PLAY, count=len(say))
        return say


def parse(parts: Sequence[str | Person], *, verbatim: bool = False) -> Arguments:
    """`verbatim` is for making names: everything up to the first option is words, and each value runs to the next."""
    length = sum(len(part) for part in parts if isinstance(part, str))
    if length > LONGEST_COMMAND:
        raise Unreadable(
            "A command can have at most {most} characters, and that one has {length}.",
            most=f"{LONGEST_COMMAND:,}",
            length=f"{length:,}",
        )
    if verbatim:
        parts = [part if isinstance(part, str) else f"@{part.shown_name}" for part in parts]
    people = [part for part in parts if isinstance(part, Person)]
    text = tidy("".join(part.replace(_MENTION, "") if isinstance(part, str) else _MENTION for part in parts))
    args = Arguments()
    values: list[str] = []
    for token in _TOKEN.finditer(text):
        if token["mention"]:
            args.people.append(people.pop(0))
        elif token["key"]:
            value = token["value"] or token["value_single"] or (token["bare"] or "").rstrip(",;")
            values = args.options.setdefault(token["key"].lower(), [])
            values.append(_named(value, people))
        elif verbatim and values:
            values[-1] += f" {token[0]}"
        elif verbatim or (token["word"] and not _is_punctuation(token["word"])):
            args.words.append(token[0])
        elif not token["word"]:
            args.quotes.append(_named(token["quote"] or token["quote_single"] or "", people))
    if not verbatim and args.words and DUEL_ID.fullmatch(squash(args.words[0])):
        args.words.append(args.words.pop(0))  # `d7k2 status` is `status d7k2`
    return args


def unquoted(text: str) -> str:
    whole = re.fullmatch(_QUOTED.format("quote"), text)
    return (whole["quote"] or whole["quote_single"] or "") if whole else text


def _named(text: str, people: list[Person]) -> str:
    """Inside quotes, a mention is only a name."""
    return re.sub(_MENTION, lambda _: f"@{people.pop(0).shown_name}", text).strip()


def _is_punctuation(word: str) -> bool:
    return not word.strip(".,;:!?-–—…*_~`()")
