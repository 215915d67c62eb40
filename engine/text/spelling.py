"""When two texts are the same to a reader. Each form here is `fold` with more left out."""

import re
import unicodedata

_IGNORABLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u034f\u061c\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff0-\ufffb\U0001bca0-\U0001bca3\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("\u2018\u2019\u201a\u201b\u02bc\u2032\xb4`", "'")
    | dict.fromkeys("\u201c\u201d\u201e\u201f\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u115f\u1160\u3164\uffa0\u2800\U0001d159", " ")
)
_SEPARATORS = re.compile(r"""[\s_\-.,:;!?'"()«»]""")
_MISTAKEN_FOR = {
    "a": "\u0430\u03b1",
    "b": "\u0432\u03b2",
    "c": "\u0441",
    "e": "\u0435\u03b5",
    "h": "\u043d\u04bb\u03b7",
    "j": "\u0458",
    "k": "\u043a\u03ba",
    "l": "i1\u0131\u0456\u04cf\u03b9",
    "m": "\u043c\u03bc",
    "n": "\u03bd",
    "o": "0\u043e\u03bf",
    "p": "\u0440\u03c1",
    "s": "\u0455",
    "t": "\u0442\u03c4",
    "x": "\u0445\u03c7",
    "y": "\u0443\u03c5",
    "z": "\u03b6",
}
"""Digits, and Cyrillic and Greek letters, that pass for a Latin letter in one case or the other."""
_AS_LATIN = str.maketrans({other: latin for latin, others in _MISTAKEN_FOR.items() for other in others})


def fold(text: str) -> str:
    """Without case, width, invisible characters, or the differences between kinds of apostrophe, quote and dash."""
    plain = unicodedata.normalize("NFKC", _IGNORABLE.sub("", text).translate(_TYPOGRAPHY))
    return plain.casefold().replace("i\N{COMBINING DOT ABOVE}", "i")


def identity(name: str) -> str:
    """What makes a name the one that it is: `Tail Club` and `tail-club!` are one, and `C+` and `C#` are two."""
    folded = fold(name)
    return _SEPARATORS.sub("", folded) or "".join(folded.split())


def squash(text: str) -> str:
    """What has to be typed of a name: its letters and digits, if it has any."""
    return text.lower() if text.isascii() and text.isalnum() else letters_of(fold(text))


def outline(name: str) -> str:
    """What names share if one could be mistaken for the other."""
    return identity(name).translate(_AS_LATIN)


def letters_of(text: str) -> str:
    return "".join(letter for letter in text if unicodedata.category(letter)[0] in "LNM") or "".join(text.split())


def is_visible(text: str) -> bool:
    return any(not unicodedata.category(letter).startswith(("M", "Z", "Cc", "Cf")) for letter in fold(text))
