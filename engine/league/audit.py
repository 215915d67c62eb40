"""The audit log: what each mod, or holder of a role, has done."""

from typing import ClassVar

from engine.messages import Line
from engine.records import Record


class AuditEntry(Record):
    stored_as: ClassVar = "audit"
    address: ClassVar = ("audit#{league}", "{at:012d}#{id}")

    league: str
    at: int
    id: str
    actor: str
    """A player, or empty for an anonymous admin."""
    action: Line
    subjects: list[str] = []
    """The players whom it names, so that erasing one of them can find it."""
