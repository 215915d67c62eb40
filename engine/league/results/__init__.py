"""What finished duels add up to: ratings, tables, seasons and histories."""
