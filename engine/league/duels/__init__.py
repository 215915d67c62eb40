"""A duel's life, from `challenges` through `play` to `endings`, with its clock and what it says on the way."""
