"""Buttons that lead to any legal move in as few taps as a message has room for."""

from collections.abc import Iterable, Mapping, Sequence

from engine.league.model.live_duels import LiveDuel
from engine.rules.parts import Move
from engine.text.messages import Button, UserText
from engine.text.short_forms import fits_a_button, short_form

Words = tuple[str, ...]
Picks = Mapping[Words, tuple[int, Move]]
"""Moves, each with its seat, by the words that spell them."""

ROOM = 24
"""For buttons, besides Yield or Start again."""
MOST_AIMED = 8
"""With more buttons than this that pair a move and a target, the move is chosen first and the target after."""


def picks_of(live: LiveDuel, seats: Iterable[int]) -> Picks:
    """The seats' legal moves, but for those that would show a hand."""
    game = live.game
    picks: dict[Words, tuple[int, Move]] = {}
    for seat in seats:
        for move in game.legal_moves(live.state, seat):
            if not (game.has_hands and game.is_secret(move.move)):
                picks.setdefault(tuple(game.spell(seat, move).split()), (seat, move))
    return picks


def move_button(live: LiveDuel, seat: int, move: Move) -> Button:
    game, turn = live.game, live.state.turn
    label, spelt = game.label(live.state, seat, move), game.spell(seat, move)
    confirm = " confirm=ask" if move.move in game.grave_verbs else ""
    button = live.duel.button(label, spelt + confirm, turn=turn)
    return button if fits_a_button(button) else live.duel.button(label, f"move {short_form(spelt)}{confirm}", turn=turn)


def public_menu(live: LiveDuel, picks: Picks, room: int) -> list[Button]:
    """Where whole moves are too many, a button for each word lets a move be made with no private message."""
    words = dict.fromkeys(word for place in range(max(map(len, picks), default=0)) for word in words_at(picks, place))
    if _fit_whole(live, picks, room) or len(words) > room:
        return menu(live, picks, (), room=room)
    return [_word_button(live, picks, word) for word in sorted(words, key=lambda word: _target_order(live, word))]


def menu(live: LiveDuel, picks: Picks, draft: Sequence[str], page: int = 1, room: int = ROOM) -> list[Button]:
    """The moves that begin with the draft or, if they are too many, a page of the words that can come next."""
    left = starting(picks, draft)
    if _fit_whole(live, left, room):
        return [move_button(live, *pick) for pick in left.values()]
    words = words_at(left, len(draft))
    if len(words) <= room:
        return [_next_button(live, left, [*draft, word]) for word in words]
    pages = [words[start : start + ROOM - 2] for start in range(0, len(words), ROOM - 2)]
    page = (page - 1) % len(pages) + 1
    more = f"draft {short_form(' '.join(draft))} page={page % len(pages) + 1}"
    shown = [_next_button(live, left, [*draft, word]) for word in pages[page - 1]]
    return [*shown, live.duel.button("More moves", more, turn=live.state.turn)]


def starting(picks: Picks, draft: Sequence[str]) -> Picks:
    return {words: pick for words, pick in picks.items() if words[: len(draft)] == tuple(draft)}


def words_at(picks: Picks, place: int) -> list[str]:
    return list(dict.fromkeys(words[place] for words in picks if len(words) > place))


def draft_text(live: LiveDuel, draft: Sequence[str]) -> UserText:
    return UserText(", ".join(map(live.called, draft)))


def _fit_whole(live: LiveDuel, picks: Picks, room: int) -> bool:
    return len(picks) <= room and sum(live.target_in(words[-1]) is not None for words in picks) <= MOST_AIMED


def _target_order(live: LiveDuel, word: str) -> int:
    return -1 if (seat := live.target_in(word)) is None else seat


def _next_button(live: LiveDuel, picks: Picks, draft: list[str]) -> Button:
    if len(left := starting(picks, draft)) == 1:
        return move_button(live, *next(iter(left.values())))
    command = f"draft {short_form(' '.join(draft))}"
    return live.duel.button(f"{_label(live, draft[-1])}…", command, turn=live.state.turn)


def _word_button(live: LiveDuel, picks: Picks, word: str) -> Button:
    label = _label(live, word)
    if live.duel.is_group and (begun := starting(picks, [word])):
        if list(begun) == [(word,)]:
            return move_button(live, *begun[word,])
        label += "…"
    button = live.duel.button(label, f"draft add={word}", turn=live.state.turn)
    return (
        button
        if fits_a_button(button)
        else live.duel.button(label, f"draft add {short_form(word)}", turn=live.state.turn)
    )


def _label(live: LiveDuel, word: str) -> str:
    if live.target_in(word) is not None:
        return f"on {live.called(word)}"
    return live.game.called(word).replace("_", " ").capitalize()
