"""A move as words: its name, its parts and its target."""

from collections.abc import Mapping, Sequence

from engine.game_files.reading.rulebook import Pick, Rulebook
from engine.rules.parts import Rules, seat_word
from engine.text.messages import UserText, line
from engine.text.refusals import Unreadable
from engine.text.words import choose, did_you_mean, echo, nearest, take

_JOINING = ("on", "at", "with")


def spelling(move: Mapping[str, object]) -> str:
    return " ".join(seat_word(int(str(word))) if key == "at" else str(word) for key, word in move.items())


def read_pick(book: Rulebook, rules: Rules, fighters: Sequence[str], verb: str, words: Sequence[str]) -> Pick:
    """Parts are read in the file's order where they fit it, and otherwise in any. The target can come anywhere."""
    if verb not in book.moves:
        moves = _by_any_name(list(book.moves), rules)
        name, words = take(words, moves)
        verb = moves[name or choose(" ".join(words), moves, "move")]
    unset = {part: _by_any_name(listed, rules) for part, listed in book.moves[verb].parts.items()}
    targets = {name: seat for seat, name in enumerate(fighters)} | {
        seat_word(seat): seat for seat in range(len(fighters))
    }
    parts, at = {part: listed[0] for part, listed in book.moves[verb].parts.items()}, None
    while words:
        known = [word for listed in unset.values() for word in listed] + (list(targets) if at is None else [])
        word, rest = take(words, known)
        if word is None and words[0].lower() in _JOINING and take(words[1:], known)[0]:
            word, rest = take(words[1:], known)
        if word is None:
            in_question = fighters if len(fighters) > 2 and at is None and book.moves[verb].has_choice_of_target else ()
            raise _unexpected(rules.called(verb), words, known, in_question)
        if part := next((part for part, listed in unset.items() if word in listed), None):
            parts[part] = unset.pop(part)[word]
        else:
            at = targets[word]
        words = rest
    return Pick(verb, parts, at)


def _by_any_name(words: Sequence[str], rules: Rules) -> dict[str, str]:
    return {rules.called(word): word for word in words} | {word: word for word in words}


def _unexpected(verb: str, words: Sequence[str], known: Sequence[str], fighters: Sequence[str]) -> Unreadable:
    guess = nearest(words[0], known)
    return Unreadable(
        'I did not expect “{extra}” after {verb}.{guess}{fighters} Role-play goes in quotes: `{typed} "..."`.',
        extra=echo(" ".join(words)),
        verb=UserText(verb),
        guess=did_you_mean(guess and UserText(guess)),
        fighters=line(" The fighters are {names}.", names=UserText(", ".join(fighters)))
        if fighters and not guess
        else "",
        typed=verb,
    )
