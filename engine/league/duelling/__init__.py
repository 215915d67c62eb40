"""A duel's life, from `challenges` through `play` to `endings`, and what it says on the way."""
