"""Everything around the games, in a folder for each side of a league's life.

Start with `scene`, which everything here works through, and `customs`, by which a game joins in.
"""
