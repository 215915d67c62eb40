"""Everything around the games, in a folder for each side of a league's life. Start with `model`."""
