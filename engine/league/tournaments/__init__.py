"""Tournaments that run themselves.

A result is written to its own match, in the duel's transaction. The match then wakes, to open its next duel or to
see whether the round is over, and only then is the tournament woken to draw the next round.
"""
