"""Taking words and people out of a league's records."""
