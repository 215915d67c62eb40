"""Alarms. They are only hints: the sweep finds whatever they miss."""
