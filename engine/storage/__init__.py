"""Typed records over the store port, and the transaction that commits them with their outbox items."""
