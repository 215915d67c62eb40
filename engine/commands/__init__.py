"""The chat grammar, and one small function for each command."""
