"""Effects on the outside world: written with the change that causes them, and carried out afterwards."""
