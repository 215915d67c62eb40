"""A command is its verb and the arguments that follow, and it ends where prose begins.

Prose begins on the next line, or at an opening quote or asterisk, or at the first word that the command does not take.
A few arguments can follow a closed quotation, as in `punch "Take that" d7k2`, but only if all of them are taken.
"""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from engine.commands.core.command_line import Arguments
from engine.commands.core.tokens import MENTION, Token, says_where, tokens_of, without_punctuation
from engine.text import words as matching
from engine.text.people import Person
from engine.text.refusals import Unreadable
from engine.text.words import squash, tidy

LONGEST_COMMAND = 4_000

_TAKE_PROSE = ("report", "say")
"""The verbs whose one argument is prose."""
_LEAGUE_AT_THE_END = re.compile(r"(?<=\s)league=[a-z2-7]{8}\Z")
_IN_BOLD = re.compile(r"\A\*+([^*\n]{1,40})\*+")


def parse(parts: Sequence[str | Person], *, verbatim: bool = False, cut: bool = False) -> Arguments:
    """`verbatim` is for making names: everything up to the first option is words, and each value runs to the next.

    With `cut`, prose beyond the limit is dropped and not refused.
    """
    text = as_typed("".join(part.replace(MENTION, "") if isinstance(part, str) else MENTION for part in parts))
    if (length := len(text.replace(MENTION, ""))) > LONGEST_COMMAND:
        if not cut:
            template = "A command can have at most {most} characters, and that one has {length}."
            raise Unreadable(template, most=f"{LONGEST_COMMAND:,}", length=f"{length:,}")
        text = matching.shortened(text, LONGEST_COMMAND)
    people = (part for part in parts if isinstance(part, Person))
    mentions = {found.start(): next(people) for found in re.finditer(MENTION, text)}
    return _verbatim(text, mentions) if verbatim else _command(text, mentions)


def as_typed(text: str) -> str:
    """With its lines and spaces, and without control characters or marks that reorder what follows."""
    rows = (re.sub(r"\S+", lambda word: tidy(word[0]), re.sub("[\t\x1f]", " ", row)) for row in text.splitlines())
    return "\n".join(row.rstrip() for row in rows).rstrip().lstrip(" ")


def _command(text: str, mentions: dict[int, Person]) -> Arguments:
    text, is_in_bold = _IN_BOLD.subn(lambda bold: bold[0].replace("*", " "), text)
    tokens = without_punctuation(tokens_of(text))
    line_break = text.find("\n", tokens[-1].end if tokens else 0)
    end = len(text) if line_break < 0 else line_break
    lead = [token for token in tokens[:3] if not says_where(token)][:1]
    if lead and lead[0].kind == "word" and squash(lead[0].text) in _TAKE_PROSE:
        tokens, end = _before_prose(text, tokens, tokens.index(lead[0]) + 1)
    if (first := next((token for token in tokens if token.kind == "word"), None)) and says_where(first):
        tokens = [*(token for token in tokens if token is not first), first]  # `d7k2 status` is `status d7k2`
    arguments = Arguments(text, mentions, tokens, end)
    arguments.is_in_quotes = bool(is_in_bold)
    return arguments


def _before_prose(text: str, tokens: list[Token], count: int) -> tuple[list[Token], int]:
    """The verb and what says where it belongs, at the start of the prose or, for a league, at its very end."""
    while count < len(tokens) and says_where(tokens[count]):
        count += 1
    end, league = tokens[count - 1].end, _LEAGUE_AT_THE_END.search(text)
    return [*tokens[:count], *(tokens_of(text, league.start()) if league and league.start() > end else ())], end


def _verbatim(text: str, mentions: dict[int, Person]) -> Arguments:
    """Options can go on in the lines that follow."""
    text = Arguments(text, mentions, [], 0).take_prose() if mentions else text
    text = re.sub(r"\n+(?= *[^\W\d][\w.\-]* ?=)", " ", text)
    tokens: list[Token] = []
    for token in tokens_of(text):
        typed = tidy(text[token.at : token.end])
        if token.kind == "option" or not (tokens and tokens[-1].kind == "option"):
            tokens.append(token if token.kind == "option" else Token("word", token.at, token.end, typed))
        else:
            tokens[-1] = replace(tokens[-1], end=token.end, text=f"{tokens[-1].text} {typed}")
    return Arguments(text, {}, tokens, len(text))
