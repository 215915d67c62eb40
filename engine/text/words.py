"""Matching names as people really type them, and the small values that they type."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.text.messages import CommandText, Line, UserText, Value, joined, line
from engine.text.refusals import Unreadable
from engine.text.spelling import identity, is_visible, outline
from engine.text.spelling import squash as squash

LONGEST_NAME = 40
MINUTE, HOUR, DAY = 60, 3600, 86_400

_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_UNIT_SPELLINGS = {
    spelling: seconds
    for unit, seconds in {**_UNITS, "hr": HOUR, "min": MINUTE, "sec": 1}.items()
    for spelling in (unit, unit + "s", unit[0])
}
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")


def tidy(text: str) -> str:
    """User text on one line, without control characters or marks that reorder what follows."""
    return _UNSEEN.sub("", " ".join(text.split())).strip()


def shortened(text: str, longest: int = LONGEST_NAME) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def abridged(names: Iterable[str], longest: int) -> dict[str, str]:
    """Each name for a narrow column. Those that could then be mistaken for each other stay whole."""
    short = {name: shortened(name, longest) for name in names}
    alike = Counter(map(outline, short.values()))
    return {name: cut if alike[outline(cut)] == 1 else name for name, cut in short.items()}


def echo(text: str) -> UserText:
    """What a user typed, fit to be shown back in a refusal."""
    return UserText(shortened(tidy(text), 60))


def read_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise Unreadable("A name cannot be empty.")
    if not is_visible(name):
        raise Unreadable("That name would show as a blank. Give it a letter, a digit or a symbol.")
    if len(name) > LONGEST_NAME:
        raise Unreadable(
            "A name can have at most {most} characters, and that one has {length}.",
            most=LONGEST_NAME,
            length=len(name),
        )
    return name


def is_among(name: str, names: Iterable[str]) -> bool:
    """Whether a new name is already one of these."""
    return identity(name) in map(identity, names)


def fitting(text: str, names: Iterable[str]) -> list[str]:
    """The names that `text` spells in full or, if there is none, apart from their symbols."""
    wanted = squash(text)
    loosely = [name for name in names if squash(name) == wanted]
    return [name for name in loosely if identity(name) == identity(text)] or loosely


def find(text: str, names: Iterable[str]) -> str | None:
    """The one name that `text` spells, if any."""
    found = fitting(text, names)
    return found[0] if len(set(map(identity, found))) == 1 else None


def take(words: Sequence[str], names: Iterable[str]) -> tuple[str | None, Sequence[str]]:
    """The longest name that the first words spell, and the words after it."""
    known = _by_spelling(tuple(names))
    starts = ["".join(words[:count]) for count in range(1, min(len(words), 8) + 1)]
    spelt = [squash(start) for start in starts]
    longest = next((text for text in reversed(spelt) if text in known), None)
    if longest is None:
        return None, words
    alike, in_full = known[longest], [identity(start) for start in starts[: len(spelt) - spelt[::-1].index(longest)]]
    if exact := next((text for text in reversed(in_full) if text in alike), None):
        return alike[exact], words[in_full.index(exact) + 1 :]
    return (next(iter(alike.values())), words[spelt.index(longest) + 1 :]) if len(alike) == 1 else (None, words)


def nearest(text: str, names: Iterable[str]) -> str | None:
    """The name that `text` is probably a slip for. It is for suggestions, never for acting on."""
    known = {squash(name): name for name in names}
    close = difflib.get_close_matches(squash(text[:100]), known, n=1, cutoff=0.65)
    return known[close[0]] if close else None


def did_you_mean(guess: Value | None) -> Line:
    """The question, with a space to follow another sentence, or nothing if there is no guess."""
    return line(" Did you mean {guess}?", guess=guess) if guess else line("")


def did_you_mean_command(guess: str | None, prefix: str = "") -> Line:
    return did_you_mean(guess and CommandText(f"{prefix} {guess}".strip()))


def choose(text: str, names: Iterable[str], what: str) -> str:
    """The name that `text` spells, or a refusal that lists the choices."""
    choices = list(names)
    if (name := find(text, choices)) is not None:
        return name
    raise Unreadable("There is no {what} “{text}”. {hint}", what=what, text=echo(text), hint=hint(text, choices))


def hint(text: str, choices: Sequence[str]) -> Line:
    if not choices:
        return line("There is none to choose here.")
    every = ", ".join(choices)
    shown = every if len(every) <= 400 else every[:400].rpartition(", ")[0] + ", and more"
    listed = line("Choose from: {all}.", all=UserText(shown))
    guess = nearest(text, choices)
    return joined([line("Did you mean {guess}?", guess=UserText(guess)), listed], " ") if guess else listed


def read_duration(text: str) -> int:
    """`12h`, `3 days` or `1h30m`, in seconds."""
    compact = "".join(text.lower().split()).rstrip(".,!")
    parts = re.findall(r"([0-9]{1,9})([a-z]+)", compact)
    if not parts or "".join(map("".join, parts)) != compact or any(u not in _UNIT_SPELLINGS for _, u in parts):
        raise Unreadable("“{text}” is not a length of time. Write it like 90s, 10m, 12h or 3d.", text=echo(text))
    return sum(int(count) * _UNIT_SPELLINGS[unit] for count, unit in parts)


def duration_text(seconds: int) -> str:
    """The two largest units, such as `1 day 12 hours`."""
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        count, seconds = divmod(seconds, _UNITS[unit])
        if count:
            parts.append(counted(count, unit))
    return " ".join(parts[:2]) or "0 seconds"


def ordinal(place: int) -> str:
    """Up to the 20th."""
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place, "th")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@lru_cache(maxsize=256)
def _by_spelling(names: tuple[str, ...]) -> dict[str, dict[str, str]]:
    """Every command is matched against the same few lists."""
    known: dict[str, dict[str, str]] = {}
    for name in names:
        known.setdefault(squash(name), {})[identity(name)] = name
    return known
