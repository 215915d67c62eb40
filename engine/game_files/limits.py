"""The bounds on a game file and on its play. Each has a refusal that names it."""

LARGEST_FILE = 64 * 1024
LONGEST_LINE = 500
LONGEST_FORMULA = 200
LONGEST_WORD = 32
DEEPEST = 20
MOST_BARS = 12
MOST_ENTRIES = 100
"""Of stats, effects, endings, or any other list."""
MOST_CHOICES = 20
MOST_FAULTS = 40
"""After these, no more are sought."""
MOST_PICKS = 500
"""Moves, counting each mix of their parts."""

LARGEST_VALUE = 10**9
MOST_SIDES = 10**6
MOST_EXPLOSIONS = 20
MOST_DICE_A_FORMULA = 100

MOST_DICE_A_MOVE = 200
MOST_STEPS_A_MOVE = 500
MOST_TERMS_A_MOVE = 25_000
"""The names, numbers and signs that a move can work through, which bounds its time."""
MOST_REPEATS = 20
MOST_MOVES_A_FIGHTER = 500
