"""Zoids: speed gives extra turns, and each pair of dice is multiplied."""

from engine.games.zoids.game import Zoids

GAME = Zoids
