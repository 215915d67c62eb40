"""Turns, legal moves, endings and the bot. `play.Play` takes a duel from one awaited move to the next."""
