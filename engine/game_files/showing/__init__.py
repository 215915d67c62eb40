"""What players read and type besides the narration: buttons, `rules`, `odds`, and a move's words."""
