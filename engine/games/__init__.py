"""The built-in games. Each folder has a game's pure duel rules, and in `league/` what surrounds its duels."""
