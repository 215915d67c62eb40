"""Export files: a league, or a whole store, on its way to a backup or to another store."""
