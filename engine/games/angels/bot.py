"""The bot's choice of move: what it does to LIFE now, and what the hold that it leaves is worth."""

from collections.abc import Sequence
from math import exp
from statistics import fmean

from msgspec.structs import replace

from engine.games.angels.chances import Blow, Chances, answers_to_expect
from engine.games.angels.fighters import MOST_NEW_SPECIALS
from engine.games.angels.state import AngelsMove, Attack, Layer
from engine.games.angels.turns import open_verbs
from engine.rules.parts import SEATS

TURNS_AHEAD = 10
EDGE = 1.3
"""The log-odds of winning that the bot gives itself while LIFE is level."""
SWING = 0.5
"""The lead that adds 1 to those log-odds, as a share of a full bar of LIFE."""
MOST_OUTCOMES = 80_000
"""For both Angels' attacks, grabs and specials together. The standard dice never have more."""


def best_move(chances: Chances, layer: Layer, moves: Sequence[AngelsMove]) -> AngelsMove:
    """Where house rules make the dice too large to weigh in time, the bot dodges, and attacks as hard as it can."""
    outcomes = sum(chances.outcomes(seat) * (2 + len(chances.angels[seat].specials)) for seat in SEATS)
    if outcomes <= MOST_OUTCOMES:
        return Planner(chances, layer).best_move(moves)

    def likely_bonus(move: AngelsMove) -> int:
        blow = chances.blow(layer, chances.attack(layer, move), None)
        return blow.bonus * (chances.rules.repeat_die + 1 - max(blow.repeat, 1))

    return max(moves, key=likely_bonus)


class Planner:
    """Values are the bot's lead in LIFE. It expects an opponent who is as likely to do one thing as another.

    To stay quick, it takes later turns to find both Angels as they stand now, and looks at only so many specials.
    """

    def __init__(self, chances: Chances, layer: Layer) -> None:
        self._chances = chances
        self._layer = layer
        self._bot = layer.awaited
        self._weighed: dict[Blow, tuple[float, float, float]] = {}
        self._escapes = [float(chances.escape(seat)) for seat in SEATS]
        self._finishes = self._worth_of_finishing()
        self._later: dict[int | None, float] = dict.fromkeys((None, *SEATS), 0.0)
        turns_left = 2 * (chances.rounds - layer.round) + (layer.attacker == layer.first)
        for ahead in range(min(turns_left, TURNS_AHEAD), 0, -1):
            turn = replace(layer, attacker=(layer.attacker + ahead) % 2, declared=None)
            self._later = {holder: self._turn(replace(turn, holder=holder)) for holder in self._later}

    def best_move(self, moves: Sequence[AngelsMove]) -> AngelsMove:
        layer = self._layer
        if attack := layer.declared:
            return max(moves, key=lambda answer: self._attack(layer, attack, answer.move))
        return max(moves, key=lambda move: self._move(layer, move))

    def _worth_of_finishing(self) -> dict[int, float]:
        """What a sudden win is worth to each seat, in LIFE. The further behind it is, the more it has to gain."""
        life, bot = self._layer.life, self._bot
        swing = SWING * fmean(angel.life for angel in self._chances.angels)
        odds = exp(EDGE + (life[bot] - life[1 - bot]) / swing)
        return {bot: swing * (1 + 1 / odds), 1 - bot: swing * (1 + odds)}

    def _turn(self, layer: Layer) -> float:
        values = [self._move(layer, AngelsMove(verb)) for verb in open_verbs(layer)]
        specials = self._chances.angels[layer.attacker].specials[:MOST_NEW_SPECIALS]
        values += [self._declare(layer, Attack(special=index)) for index in range(len(specials))]
        return max(values) if layer.attacker == self._bot else fmean(values)

    def _move(self, layer: Layer, move: AngelsMove) -> float:
        if move.move == "release":
            return self._turn(replace(layer, holder=None))
        if move.move == "break":
            return self._either(self._escapes[layer.attacker], None, layer.holder)
        return self._declare(layer, self._chances.attack(layer, move))

    def _declare(self, layer: Layer, attack: Attack) -> float:
        values = [self._attack(layer, attack, answer) for answer in answers_to_expect(layer)]
        return fmean(values) if layer.attacker == self._bot else max(values)

    def _attack(self, layer: Layer, attack: Attack, answer: str | None) -> float:
        seat, blow = layer.attacker, self._chances.blow(layer, attack, answer)
        if blow not in self._weighed:
            self._weighed[blow] = self._weigh(layer, blow)
        gain, hit, loosens = self._weighed[blow]
        if attack.grab:
            return gain + self._either(hit if answer == "dodge" else 1, seat, None)
        return gain + self._either(loosens if layer.holder == 1 - seat else 0, None, layer.holder)

    def _weigh(self, layer: Layer, blow: Blow) -> tuple[float, float, float]:
        """What it adds to the bot's lead, and its chances to hit and to loosen a grip."""
        prospect = self._chances.prospect(layer, blow)
        harm = float(prospect.lost) + float(prospect.finish) * self._finishes[blow.seat]
        return harm if blow.seat == self._bot else -harm, float(prospect.hit), float(prospect.loosens)

    def _either(self, chance: float, holder: int | None, otherwise: int | None) -> float:
        return chance * self._later[holder] + (1 - chance) * self._later[otherwise]
