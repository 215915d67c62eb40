"""Bringing a community's characters and rankings in from its spreadsheet."""
