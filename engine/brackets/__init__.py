"""Pairing and scoring in each format of tournament, on seeds alone."""
