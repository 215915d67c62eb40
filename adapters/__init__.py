"""Everything that touches the outside world, behind the ports that the engine defines."""
