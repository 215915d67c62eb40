"""Checking a game file before a league takes it: its keys, its names, its sample bouts, and some trial duels."""

from engine.game_checks.checks import Checked, check

__all__ = ["Checked", "check"]
