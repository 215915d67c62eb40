"""The referee itself: games, leagues and commands. It does no I/O, and is handed its clock and randomness."""
