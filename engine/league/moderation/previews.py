"""A reversal that a mod has been shown, and has yet to confirm."""

from typing import ClassVar, Literal

from engine.storage.records import Record, short_hash
from engine.text.words import HOUR

PREVIEW_KEPT = HOUR

Verdict = int | Literal["draw", "void"]
"""The seat that wins, or else how nobody does."""


class Preview(Record):
    """The last reversal of one duel that one mod was shown. A button has no room for its reason."""

    stored_as: ClassVar = "preview"
    address: ClassVar = ("duel#{league}#{duel}", "preview#{mod}")

    league: str
    duel: str
    mod: str
    at: int
    verdict: Verdict
    reason: str
    basis: str
    """A digest of the result as it then stood."""

    @property
    def code(self) -> str:
        return short_hash(self.body(), length=5)

    def expires(self) -> int:
        return self.at + PREVIEW_KEPT
