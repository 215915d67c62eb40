"""The bot's choice of move: what it does to LIFE now, and what the hold that it leaves is worth."""

from collections.abc import Sequence
from math import exp
from statistics import fmean

from msgspec.structs import replace

from engine.games.angels.chances import Blow, Chances, Prospect, answers_to_expect
from engine.games.angels.state import AngelsMove, Attack, Layer
from engine.games.angels.turns import open_verbs
from engine.games.parts import SEATS

TURNS_AHEAD = 10
EDGE = 1.3
"""The log-odds of winning that the bot gives itself while LIFE is level."""
SWING = 0.5
"""The lead that adds 1 to those log-odds, as a share of a full bar of LIFE."""


class Planner:
    """Values are the bot's lead in LIFE. It expects an opponent who is as likely to do one thing as another.

    To stay quick, it takes later turns to find both Angels as they stand now, with only their plain attacks.
    """

    def __init__(self, chances: Chances, layer: Layer) -> None:
        self._chances = chances
        self._layer = layer
        self._bot = layer.awaited
        self._prospects: dict[Blow, Prospect] = {}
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
        attacks = 1 + len(self._chances.angels[layer.attacker].specials)
        return max(values) if layer.attacker == self._bot else fmean(values, [attacks, 1])

    def _move(self, layer: Layer, move: AngelsMove) -> float:
        if move.move == "release":
            return self._turn(replace(layer, holder=None))
        if move.move == "break":
            return self._either(self._escapes[layer.attacker], None, layer.holder)
        attack = self._chances.attack(layer, move)
        values = [self._attack(layer, attack, answer) for answer in answers_to_expect(layer)]
        return fmean(values) if layer.attacker == self._bot else max(values)

    def _attack(self, layer: Layer, attack: Attack, answer: str | None) -> float:
        seat, blow = layer.attacker, self._chances.blow(layer, attack, answer)
        if blow not in self._prospects:
            self._prospects[blow] = self._chances.prospect(layer, blow)
        prospect = self._prospects[blow]
        if attack.grab:
            later = self._either(float(prospect.hit) if answer == "dodge" else 1, seat, None)
        else:
            later = self._either(float(prospect.loosens) if layer.holder == 1 - seat else 0, None, layer.holder)
        harm = float(prospect.lost) + float(prospect.finish) * self._finishes[seat]
        return later + (harm if seat == self._bot else -harm)

    def _either(self, chance: float, holder: int | None, otherwise: int | None) -> float:
        return chance * self._later[holder] + (1 - chance) * self._later[otherwise]
