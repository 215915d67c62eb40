"""What an officer can pick from a hand."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache

from engine.games.warlords.cards import CARDS, EXCHANGES, MANEUVERS, ONLY_IN_EXCHANGE, SKILLS, WHOLE_ROUND
from engine.games.warlords.rules import WarlordsRules
from engine.rules.dice import Dice
from engine.text.messages import UserText, joined
from engine.text.refusals import Illegal

Namer = Callable[[str], UserText]


def deal(seat: int, dice: Dice, rules: WarlordsRules) -> tuple[str, ...]:
    return tuple(CARDS[face - 1] for face in dice.roll_many(f"hand{seat}", len(CARDS), rules.hand_size))


class Hand:
    """The cards as dealt, in the hands of an officer who knows some skills."""

    def __init__(self, cards: tuple[str, ...], known: Collection[str], rules: WarlordsRules) -> None:
        self._cards = cards
        self._known = known
        self._to_unlock = rules.cards_to_unlock
        runs = set(zip(cards, cards[1:], cards[2:], strict=False))
        self.unlocked = (
            *(maneuver for maneuver, run in MANEUVERS.items() if run in runs),
            *(skill for skill, card in SKILLS.items() if skill in known and cards.count(card) >= self._to_unlock),
        )

    def legal_picks(self) -> list[tuple[str, ...]]:
        """Each distinct one, once."""
        return list(_legal_picks(self._cards, self.unlocked))

    def check(self, picks: Sequence[str], named: Namer) -> None:
        """Refuse picks that are not legal, naming the first fault."""
        _check_shape(picks, named)
        for pick in picks:
            if pick not in CARDS and pick not in self.unlocked:
                raise self._locked(pick, named)
        for card, needed in Counter(card for pick in picks for card in _used_by(pick)).items():
            if needed > (held := self._cards.count(card)):
                raise Illegal(
                    "Those picks use {needed} × {card}, and you hold {held}. Each card is used once{maneuver}. "
                    "`status` shows your hand.",
                    needed=needed,
                    card=named(card),
                    held=held or "none",
                    maneuver=", a maneuver's included" if any(card in MANEUVERS.get(p, ()) for p in picks) else "",
                )

    def _locked(self, pick: str, named: Namer) -> Illegal:
        if pick in MANEUVERS:
            template = "{pick} needs {run} dealt next to each other, in that order. `status` shows your hand."
            return Illegal(template, pick=named(pick), run=joined(map(named, MANEUVERS[pick])))
        if pick not in self._known:
            return Illegal("Your officer does not know {pick}. `status` shows what you can pick.", pick=named(pick))
        template = "{pick} needs {needed} × {card} in your hand, and you hold {held}. `status` shows what you can pick."
        held = self._cards.count(SKILLS[pick]) or "none"
        return Illegal(template, pick=named(pick), needed=self._to_unlock, card=named(SKILLS[pick]), held=held)


@lru_cache(maxsize=64)
def _legal_picks(cards: tuple[str, ...], unlocked: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """There are hundreds, and one round's messages ask for them again and again."""
    singles = [pick for pick in unlocked if pick not in WHOLE_ROUND]
    choices = [*(card for card in CARDS if card in cards), *singles]
    alone = [(skill,) for skill in unlocked if skill in WHOLE_ROUND]
    return (*_completions((), cards, choices), *alone)


def _completions(begun: tuple[str, ...], cards: Sequence[str], choices: Sequence[str]) -> Iterator[tuple[str, ...]]:
    exchange = len(begun) + 1
    for pick in choices:
        if not _fits(pick, exchange) or (left := _after(pick, cards)) is None:
            continue
        if exchange == EXCHANGES[-1]:
            yield (*begun, pick)
        else:
            further = [other for other in choices if other not in SKILLS] if pick in SKILLS else choices
            yield from _completions((*begun, pick), left, further)


def _check_shape(picks: Sequence[str], named: Namer) -> None:
    """The faults that no hand could mend."""
    if whole := next((pick for pick in picks if pick in WHOLE_ROUND), None):
        if len(picks) > 1:
            raise Illegal("{pick} takes the whole round, so pick it alone.", pick=named(whole))
        return
    if len(picks) != len(EXCHANGES):
        template = "Pick three moves, one for each exchange, even if you are stunned. You gave {count}."
        raise Illegal(template, count=len(picks) or "none")
    if sum(pick in SKILLS for pick in picks) > 1:
        raise Illegal("You can use one skill a round, once. Fill the other exchanges with cards or maneuvers.")
    for exchange, pick in zip(EXCHANGES, picks, strict=True):
        if not _fits(pick, exchange):
            template = "{pick} can only take exchange {its}, and you put it in exchange {exchange}."
            raise Illegal(template, pick=named(pick), its=ONLY_IN_EXCHANGE[pick], exchange=exchange)


def _fits(pick: str, exchange: int) -> bool:
    return ONLY_IN_EXCHANGE.get(pick, exchange) == exchange


def _used_by(pick: str) -> tuple[str, ...]:
    return () if pick in SKILLS else MANEUVERS.get(pick, (pick,))


def _after(pick: str, cards: Sequence[str]) -> list[str] | None:
    """The cards that a pick leaves, or None if they cannot pay for it."""
    left = list(cards)
    for card in _used_by(pick):
        if card not in left:
            return None
        left.remove(card)
    return left
