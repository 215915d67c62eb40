"""What a game's duel rules are built from: `Game`, its parts, dice and house rules."""
