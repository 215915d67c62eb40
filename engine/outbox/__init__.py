"""Carrying out the outbox items that a transaction has committed: posts, platform mutes and alarms."""
