"""A command's arguments, as they are taken one by one, and the prose that is left."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from engine.commands.core.tokens import MENTION, Token, quotation, says_where, tokens_of, unquoted, without_punctuation
from engine.league.model.duels import DUEL_ID
from engine.text import words as matching
from engine.text.people import Person
from engine.text.refusals import Ambiguous, Unreadable
from engine.text.words import echo, squash, tidy

_MOST_WORDS_AFTER_A_QUOTE = 6


class Arguments:
    """What is left of a command. Each `take` removes what it has understood."""

    def __init__(self, text: str, mentions: dict[int, Person], tokens: list[Token], end: int) -> None:
        self._text = text
        self._mentions = mentions
        self._end = end
        """Where the tokens stop, and what can only be prose begins."""
        self.tokens = tokens
        self.taken: list[Token] = []
        self.is_in_quotes = False
        """Whether the verb itself stood in quotes or asterisks, and so may have been prose."""

    @property
    def words(self) -> list[str]:
        return [token.text for token in self._left("word")]

    @property
    def quotes(self) -> list[str]:
        return [tidy(self._named(token)) for token in self._left("quote")]

    @property
    def people(self) -> list[Person]:
        return [self._mentions[token.at] for token in self._left("mention")]

    @property
    def options(self) -> dict[str, list[str]]:
        return self._by_key(self._left("option"))

    # Arguments

    def take(self, names: Iterable[str], start: int = 0) -> str | None:
        """The name that the words spell, from the first or from `start`."""
        words = self.words[start:]
        name, rest = matching.take(words, names)
        self.take_words(len(words) - len(rest), start)
        return name

    def take_tokens(self, tokens: list[Token]) -> list[Token]:
        if taken := set(tokens):
            self.tokens = [token for token in self.tokens if token not in taken]
            self.taken += tokens
        return tokens

    def take_anywhere(self, names: Iterable[str]) -> str | None:
        choices = list(names)
        return next(filter(None, (self.take(choices, start) for start in range(min(len(self.words), 20)))), None)

    def take_words(self, count: int | None = None, start: int = 0) -> list[str]:
        """That many, or else all."""
        return [token.text for token in self.take_tokens(self._left("word")[start:][:count])]

    def take_word(self, fits: Callable[[str], object] = bool) -> str | None:
        """The first that fits."""
        return next((self.take_tokens([token])[0].text for token in self._left("word") if fits(token.text)), None)

    def take_quotes(self, count: int | None = None, start: int = 0) -> list[str]:
        return [tidy(self._named(token)) for token in self.take_tokens(self._left("quote")[start:][:count])]

    def take_text(self) -> str:
        """All the words that are left, or else what is in quotes."""
        return " ".join(self.take_words() or self.take_quotes())

    def take_people(self, before: int | None = None) -> list[Person]:
        mentions = [token for token in self._left("mention") if before is None or token.at < before]
        return list(dict.fromkeys(self._mentions[token.at] for token in self.take_tokens(mentions)))

    def take_options(self, before: int | None = None) -> dict[str, list[str]]:
        return self._by_key(self.take_tokens(self._options(before)))

    def options_before(self, position: int | None) -> dict[str, list[str]]:
        return self._by_key(self._options(position))

    def take_option(self, key: str, *, as_typed: bool = False) -> str | None:
        tokens = self.take_tokens([token for token in self._left("option") if squash(token.key) == squash(key)])
        given = [self._named(token).strip() if as_typed else tidy(self._named(token)) for token in tokens]
        if len(set(given)) > 1:
            raise Ambiguous("“{key}” is given more than once. Give it once.", key=key)
        return given[0] if given else None

    def run_on(self, keys: Collection[str] | None = None) -> None:
        """Let the unquoted values of these options, or of all, run on through the words that follow them."""
        joined: list[Token] = []
        for token in self.tokens:
            last = joined[-1] if joined else token
            if (
                token.kind == "word"
                and self.is_bare(last)
                and (keys is None or last.key in keys)
                and self.adjoin(last, token)
            ):
                joined[-1] = replace(last, end=token.end, text=self._text[self._value_at(last) : token.end])
            else:
                joined.append(token)
        self.tokens = joined

    def duel_id(self) -> str | None:
        return next((squash(word) for word in self.words if DUEL_ID.fullmatch(squash(word))), None)

    def take_duel_id(self) -> str | None:
        duel = self.duel_id()
        self.take_tokens([token for token in self._left("word") if squash(token.text) == duel])
        return duel

    def take_page(self) -> int:
        """`2`, `page 2` or `page=2`; else 1."""
        self.take_anywhere(["page"])
        if (page := self.take_option("page")) is None:
            page = self.take_word(lambda word: squash(word).isdecimal())
        if page is not None and not re.fullmatch(r"0*[1-9][0-9]{0,5}", page.strip(".,!?#")):
            raise Unreadable("“{page}” is not a page number. Pages count from 1.", page=echo(page))
        return int(page.strip(".,!?#")) if page else 1

    def merge(self, tokens: Sequence[Token], meaning: Person | str) -> None:
        """Read these tokens as one mention, or as one word."""
        merged = Token("word", tokens[0].at, tokens[-1].end, meaning if isinstance(meaning, str) else MENTION)
        if isinstance(meaning, Person):
            self._mentions[merged.at], merged = meaning, replace(merged, kind="mention")
        self.tokens = [merged if token is tokens[0] else token for token in self.tokens if token not in tokens[1:]]

    def unquote(self) -> None:
        """Read the first quotation as arguments, as in `move “tail club”`."""
        for quote in self._left("quote")[:1]:
            inside = without_punctuation(tokens_of(self._text[: quote.at + 1 + len(quote.text)], quote.at + 1))
            self.tokens, self.is_in_quotes = [*inside, *(token for token in self.tokens if token is not quote)], True

    def unstar_words(self) -> None:
        """Read a single word in asterisks as that word, as in `help **challenge**`."""
        for quote in self._left("quote"):
            if starred := re.fullmatch(r"\*+(\w+)\*+", self._text[quote.at : quote.end]):
                self.merge([quote], starred[1])

    # Prose

    def prose_at(self, words_taken: int = 0) -> int | None:
        """Where prose begins among the tokens, if any word is left once that many more are taken."""
        words = self._left("word")[words_taken:]
        return min(token.at for token in (*words, *self._left("quote"))) if words else None

    @property
    def words_before_quote(self) -> int:
        quote = min((token.at for token in self._left("quote")), default=self._end)
        return sum(token.at < quote for token in self._left("word"))

    def end_at_role_play(self) -> None:
        """What follows asterisks, or goes on from a quotation like a sentence, holds no argument."""
        for quote in self._left("quote")[:1]:
            after = [token.text for token in self._left("word") if token.at > quote.at and not says_where(token)]
            is_a_sentence = len(after) > 2 and any(word[-1] in ".!?…" for word in after)
            is_long = len(after) > _MOST_WORDS_AFTER_A_QUOTE
            if self._text[quote.at] == "*" or quote.text.endswith(",") or is_a_sentence or is_long:
                self.tokens, self._end = [token for token in self.tokens if token.at <= quote.at], quote.end

    def take_prose(self, *, with_words: bool = True, with_next_lines: bool = True) -> str:
        """The quotations and words that are left and all that follows, as typed but for quotes around the whole."""
        prose_at = self.prose_at() if with_words else None
        own = [
            token for token in self.tokens if token.kind == "quote" or (prose_at is not None and token.at >= prose_at)
        ]
        self.tokens = [token for token in self.tokens if token not in own]
        start = min((token.at for token in own), default=self._end)
        stop = len(self._text) if with_next_lines else f"{self._text}\n".index("\n", self._end)
        has_more = prose_at is not None or self._text[self._end : stop].strip()
        end = stop if has_more else max((token.end for token in own), default=start)
        arguments = [token for token in (*self.taken, *self.tokens) if token.kind != "mention" or prose_at is None]
        self._end = len(self._text)
        return unquoted(self._typed(start, end, but=arguments).strip())

    def is_bare(self, token: Token) -> bool:
        """Whether it is an option whose value is not in quotes."""
        return token.kind == "option" and not quotation(self._text, self._value_at(token))

    def adjoin(self, first: Token, second: Token) -> bool:
        return self._text[first.end : second.at].isspace()

    def _left(self, kind: str) -> list[Token]:
        return [token for token in self.tokens if token.kind == kind]

    def _options(self, before: int | None) -> list[Token]:
        return [token for token in self._left("option") if before is None or token.at < before]

    def _by_key(self, options: list[Token]) -> dict[str, list[str]]:
        values: dict[str, list[str]] = {}
        for token in options:
            values.setdefault(token.key, []).append(tidy(self._named(token)))
        return values

    def _value_at(self, option: Token) -> int:
        return option.end - len(self._text[option.at : option.end].partition("=")[2].lstrip())

    def _named(self, token: Token) -> str:
        """Inside a quotation, a mention is only a name."""
        start = self._text.index(token.text, token.at) if MENTION in token.text else None
        return token.text if start is None else self._typed(start, start + len(token.text))

    def _typed(self, start: int, end: int, but: Iterable[Token] = ()) -> str:
        left_out = {at for token in but for at in range(token.at, token.end)}
        return "".join(
            f"@{tidy(self._mentions[at].shown_name)}" if self._text[at] == MENTION else self._text[at]
            for at in range(start, end)
            if at not in left_out
        )
