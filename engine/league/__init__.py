"""Players, challenges, clocks, stakes and standings: everything around the games."""
