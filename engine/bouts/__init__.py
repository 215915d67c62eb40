"""Bout files: a whole duel as JSON, to be refereed, exported or verified."""
