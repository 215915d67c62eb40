"""Deadlines, the alarms that watch them, and telling an idle player from an outage of ours."""
