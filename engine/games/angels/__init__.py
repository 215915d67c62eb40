"""Angels: the defender answers each attack, with holds, ring-outs and a limit on rounds."""

from engine.games.angels.game import Angels

GAME = Angels
