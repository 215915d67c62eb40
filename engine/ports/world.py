"""Everything that the engine is handed: its ports, its clock, its randomness and the operator's choices."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, Protocol, Self

from msgspec import Struct

from engine.ports.chat import Chat
from engine.ports.store import Store
from engine.ports.timers import Timers


class Incident(Struct, frozen=True):
    """Something for the operator's log. It holds ids and codes, and never a message or a secret."""

    what: Literal[
        "postponed",
        "set aside",
        "not delivered",
        "wake failed",
        "unreadable",
        "given up",
        "cannot hear",
        "clock went back",
    ]
    subject: str
    code: str

    @classmethod
    def unreadable(cls, fault: Exception, otherwise: str) -> Self:
        """Its subject is the item's key, where `UnitOfWork` has noted that on the fault."""
        return cls("unreadable", getattr(fault, "__notes__", [otherwise])[0], type(fault).__name__)


Row = tuple[int, list[str]]
"""Its number as a spreadsheet shows it, and its cells."""
Likeness = Callable[[Sequence[str]], int]
"""How much a row's cells look like headings."""


class SheetReader(Protocol):
    def __call__(self, content: bytes, likeness: Likeness, tab: str, most: int) -> tuple[list[Row], list[str]]:
        """The rows of a CSV file or a workbook's tab that are not empty, and warnings. None, if it has no headings.

        It refuses a file that it cannot read, and one whose cells hold more than `most` bytes.
        """


class World(Struct, frozen=True, kw_only=True):
    store: Store
    timers: Timers
    chats: Mapping[str, Chat]
    clock: Callable[[], int]
    """Unix seconds."""
    entropy: Callable[[int], str]
    """That many unguessable bytes, in hex."""
    pause: Callable[[float], None]
    report: Callable[[Incident], None]
    read_rows: SheetReader
    admins: frozenset[str] = frozenset()
    """Accounts that are mods everywhere."""
    communities: frozenset[str] = frozenset()
    """If not empty, the only communities that are served."""
    public_url: str = ""
    is_simulated: bool = False
    """Whether the clock jumps on purpose, so that a jump is no outage."""

    def serves(self, community: str) -> bool:
        return not self.communities or community in self.communities
