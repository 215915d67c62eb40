"""Dragons: two dragons trade blows, turn by turn, through shield and armor."""

from engine.games.dragons.game import Dragons

GAME = Dragons
