"""Playing many duels without players, to see how fighters and house rules compare."""
