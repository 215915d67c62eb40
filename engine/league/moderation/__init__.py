"""The mods' powers, and the trace that they leave."""
