"""How many duels of a game file can be played while someone waits. It reads no clock, so a report can be repeated."""

from collections import Counter

from msgspec.structs import replace

from engine.balance.groups import Sides, group_batches
from engine.balance.simulations import STYLES, USUAL_DUELS, Simulation

BOT_MOVE, PLAIN_MOVE = 0.02, 0.0005
"""Roughly the seconds that a move takes when the bot has a choice to think about, and otherwise."""
_ROUND_NUMBERS = (USUAL_DUELS, 600, 400, 300, 200, 150, 100, 80, 60, 50, 40, 30, 24, 20, 16, 12, 10, 8, 6, 4)


def sized(simulation: Simulation, seconds: float, sides: Sides = (1, 1)) -> Simulation:
    """With as many duels as take about that long on one core, going by the length of a few at random."""
    game, probe, is_group = simulation.game, replace(simulation, play="random", duels=USUAL_DUELS), sum(sides) > 2
    batch = next(group_batches(probe, sides)) if is_group else next(probe.batches())[1]
    lengths: Counter[int] = batch.play().lengths
    moves = sum(lengths.elements()) / max(lengths.total(), 1) * (1 if is_group else len(simulation.pairs()))
    thinking = 0 if game.rolls_itself_out and not is_group else STYLES[simulation.play].count("bot") / 2
    most = seconds / max(moves, 1) / (PLAIN_MOVE + thinking * BOT_MOVE)
    return replace(simulation, duels=next((duels for duels in _ROUND_NUMBERS if duels <= most), 2))
