"""Working out formulas and running steps against a duel's state, and narrating them. Nothing here knows of turns."""
