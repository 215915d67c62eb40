"""A running digest of a duel. Its last value is posted with the result, which ties the record to the chat.

Names and role-play are left out, so that a mod can redact them without spoiling the record.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from engine.bouts.adjustments import Adjustment
from engine.rules.game import AnyGame, Start

MARK_LENGTH = 16


def first_mark(game: AnyGame, start: Sequence[Start], house_rules: Mapping[str, object], seed_hash: str) -> str:
    fighters = [{**msgspec.to_builtins(fighter), "name": ""} for fighter in game.fighters]
    rules = game.digest or game.name
    return _digest(seed_hash, [rules, fighters, list(start), msgspec.to_builtins(game.options), house_rules])


def next_mark(mark: str, by: int | None, move: Mapping[str, object]) -> str:
    return _digest(mark, [by, move])


def adjusted_mark(mark: str, adjustments: Iterable[Adjustment]) -> str:
    for adjustment in adjustments:
        mark = _digest(mark, [None, msgspec.to_builtins(adjustment)])
    return mark


def _digest(before: str, facts: object) -> str:
    text = before + json.dumps(facts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:MARK_LENGTH]
