"""Export files: a league, or a whole store, on its way to a shelf or to another store."""
