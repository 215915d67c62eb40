"""The odds of each of an Angel's moves."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from engine.games.angels.chances import Chances, answers_to_expect
from engine.games.angels.state import ATTACKS, AngelsMove, Attack, Layer
from engine.rules.odds import Odds, too_many_outcomes

MOST_OUTCOMES = 200_000
"""For one table of odds: about a fifth of a second's worth. The standard dice never have as many."""


def move_odds(chances: Chances, layer: Layer, moves: Sequence[AngelsMove]) -> list[Odds]:
    """An answer's odds are those of the attack that it meets."""
    if chances.outcomes(layer.attacker) * len(moves) > MOST_OUTCOMES:
        raise too_many_outcomes()
    return [odds for move in moves for odds in _odds(chances, layer, move)]


def _odds(chances: Chances, layer: Layer, move: AngelsMove) -> Iterator[Odds]:
    if layer.declared is not None:
        yield _attack_odds(chances, layer, move, layer.declared, move.move)
    elif move.move in ATTACKS:
        answers = answers_to_expect(layer)
        for answer in answers:
            case = f"if they {chances.rules.called(answer)}" if answer and len(answers) > 1 else ""
            yield _attack_odds(chances, layer, move, chances.attack(layer, move), answer, case)
    elif move.move == "break":
        is_ahead_at_the_end = chances.is_last(layer) and layer.life[layer.attacker] > layer.life[1 - layer.attacker]
        yield Odds(move, chances.escape(layer.attacker), {}, Fraction(is_ahead_at_the_end), "to get free")
    else:
        yield Odds(move)


def _attack_odds(
    chances: Chances, layer: Layer, move: AngelsMove, attack: Attack, answer: str | None, case: str = ""
) -> Odds:
    prospect = chances.prospect(layer, chances.blow(layer, attack, answer))
    return Odds(move, prospect.hit, {"life": prospect.lost}, prospect.finish, case)
