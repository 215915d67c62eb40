"""The records that the rest of the league shares, `LeagueContext`, and the hooks by which a game joins in."""
