"""How many duels of a game file can be played while someone waits. It reads no clock, so a report can be repeated."""

from collections import Counter

from msgspec.structs import replace

from engine.balance.trials import STYLES, USUAL_DUELS, Play, Trial
from engine.rules.game import AnyGame

BOT_MOVE, PLAIN_MOVE = 0.02, 0.0005
"""Roughly the seconds that a move takes when the bot has a choice to think about, and otherwise."""
_ROUND_NUMBERS = (USUAL_DUELS, 600, 400, 300, 200, 150, 100, 80, 60, 40, 30, 20, 10, 6, 4)


def sized(trial: Trial, seconds: float) -> Trial:
    """With as many duels as take about that long on one core."""
    _, probe = next(replace(trial, play="random", duels=USUAL_DUELS).batches())
    duels = _duels_within(seconds / len(trial.pairs()), probe.game, trial.play, probe.play().lengths)
    return replace(trial, duels=duels)


def _duels_within(seconds: float, game: AnyGame, play: Play, lengths: Counter[int]) -> int:
    """`lengths` are those of a few duels at random."""
    moves = sum(lengths.elements()) / max(lengths.total(), 1)
    has_choice = len(game.verbs) > 1 + bool(game.secret_verb) or len(game.secret_parts) > 1 or len(game.fighters) > 2
    thinking = STYLES[play].count("bot") / 2 * has_choice
    each = moves * (PLAIN_MOVE + thinking * BOT_MOVE)
    return next((duels for duels in _ROUND_NUMBERS if duels * each <= seconds), 2)
