"""Wolves: one die a turn, until a wolf faints or gives in."""

from engine.games.wolves.game import Wolves

GAME = Wolves
