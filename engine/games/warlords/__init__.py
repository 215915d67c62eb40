"""Warlords: two officers of the Three Kingdoms pick their moves in secret from a dealt hand."""

from engine.games.warlords.game import Warlords

GAME = Warlords
