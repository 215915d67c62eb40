"""One-time codes for linking. A code opens with its league's id, and only a digest of it is stored."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import ClassVar, Literal

from engine.league.model.context import LeagueContext
from engine.ports.store import Key
from engine.storage.records import Record, short_hash
from engine.storage.transaction import Transaction
from engine.text.people import Person
from engine.text.words import MINUTE, squash, tidy

LIFETIME = 30 * MINUTE
MOST_IN_ONE_COMMAND = 10

_CODE = re.compile(r"(?<![a-z0-9])[a-z2-7]{8}(?:[-‐‑–—_]?[a-z2-7]{4}){4}(?![a-z0-9])", re.IGNORECASE | re.ASCII)
_LEAGUE_ID_LENGTH = 8

Adds = Literal["account", "community"]


class LinkCode(Record):
    stored_as: ClassVar = "link-code"
    address: ClassVar = ("code#{league}#{digest}", "code")

    league: str
    digest: str
    adds: Adds
    issuer: str
    until: int

    def expires(self) -> int:
        return self.until


def issue_code(league: LeagueContext, adds: Adds, issuer: str) -> str:
    """A new code with 80 secret bits, in groups that are easy to copy."""
    secret = short_hash(league.token(16), length=16)
    code = "-".join([league.id, *re.findall("....", secret)])
    until = league.now + LIFETIME
    league.records.add(LinkCode(league=league.id, digest=_digest(code), adds=adds, issuer=issuer, until=until))
    return code


def live_codes(transaction: Transaction, parts: Sequence[str | Person]) -> list[LinkCode]:
    """The codes that still work, wherever they stand in a command. One that holds none costs no read."""
    text = tidy(" ".join(part for part in parts if isinstance(part, str)))
    keys = dict.fromkeys(_key(found[0]) for found in islice(_CODE.finditer(text), MOST_IN_ONE_COMMAND))
    return [code for code in transaction.records.peek_all(LinkCode, keys) if code.until > transaction.now]


def _key(code: str) -> Key:
    return LinkCode.key_of(league=code[:_LEAGUE_ID_LENGTH].lower(), digest=_digest(code))


def _digest(code: str) -> str:
    return short_hash(squash(code), length=32)
