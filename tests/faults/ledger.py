"""What really happened, as seen from outside the product: each commit, and each message that someone was shown.

The oracles hear of it as it happens. They read stored bodies as plain JSON, and not through the product's records.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.json import decode

_OF_NO_INTEREST = ("receipt", "budget", "lane", "back-off", "heartbeat", "deafness")


class Broken(BaseException):
    """A promise is broken. No `except Exception` of the product's can swallow it."""


class Member(NamedTuple):
    platform: str
    name: str


@dataclass(eq=False)
class Command:
    """Something that one member typed or pressed once, however often it is delivered."""

    sort: str
    sender: Member
    text: str
    private: bool = False
    duel: tuple | None = None
    """The key of the duel that it is about."""
    move: tuple | None = None
    """The seat and the verb, if it is a typed move."""
    turn: int | None = None
    """The turn for which that move was chosen, unless it can be made at any time."""
    gold: tuple | None = None
    """The game, and how much gold it brings into being."""
    file: str = ""
    """The text that comes with it, attached unless it `is_pasted`."""
    is_pasted: bool = False
    number: int = 0
    sent_at: int = 0
    commit: "Commit | None" = None
    refused: bool = False
    acknowledged: bool = False

    def __str__(self):
        return f"#{self.number} {self.sender.name} on {self.sender.platform}: {self.text!r}"


class Change(NamedTuple):
    key: tuple
    old: dict | None
    new: dict | None


@dataclass(eq=False)
class Commit:
    cause: Command | None
    changes: dict = field(default_factory=lambda: defaultdict(list))
    """By the kind of record."""

    def of(self, kind):
        return self.changes.get(kind, ())

    @property
    def took_effect(self):
        return any(kind != "letter" for kind in self.changes)


@dataclass(eq=False)
class Posting:
    """A message in the outbox."""

    id: str
    lane: str
    order: int
    league: str
    send: dict
    written_at: int
    commit: Commit
    shown: list = field(default_factory=list)
    is_doomed: bool = False
    """Whether the simulation has its place refuse it for good."""


class Oracle:
    """It raises `Broken` as soon as it can tell."""

    def __init__(self, simulation):
        self.timeline, self.ledger = simulation.timeline, simulation.ledger
        self.platforms, self.cloud, self.checked = simulation.platforms, simulation.cloud, simulation.checked

    def sent(self, command):
        pass

    def committed(self, commit):
        pass

    def acknowledged(self, command):
        pass

    def shown(self, platform, seen, posting, command):
        """`posting` is None for an answer in an HTTP response, and `command` for what no command caused."""

    def logged(self, text):
        pass

    def finish(self):
        """The faults have stopped, and everything has had time to come to rest."""


class Ledger:
    def __init__(self, timeline):
        self.items = {}
        self.records = defaultdict(dict)
        """Each kind's bodies, by key."""
        self.open_duels = {}
        self.postings = {}
        self.cause = None
        """The command that the running handler is carrying out."""
        self.invoked_at = 0
        """When it began."""
        self.listeners = []
        self._timeline = timeline

    def enter(self, changes):
        commit = Commit(self.cause)
        for key, old, new in changes:
            kind = (new or old).kind
            if new:
                self.items[key] = new
            else:
                del self.items[key]
            if kind not in _OF_NO_INTEREST:
                commit.changes[kind].append(self._record(kind, key, new))
        self._timeline.note(
            " ".join(["commit", *(f"{'+' if new else '-'}{key[0]}/{key[1]}" for key, _, new in changes)])
        )
        if not (commit.changes or commit.cause):
            return
        self._timeline.absorb(new.body for _, _, new in changes if new)
        for key, _, duel in commit.of("duel"):
            if "ending" in duel:
                self.open_duels.pop(key, None)
            else:
                self.open_duels[key] = duel
        for key, old, letter in commit.of("letter"):
            if not old and letter["effect"]["type"] == "send":
                fields = (letter["order"], letter["league"], letter["effect"], self._timeline.now, commit)
                self.postings[letter["id"]] = Posting(letter["id"], key.partition, *fields)
        for listener in self.listeners:
            listener.committed(commit)

    def show(self, platform, seen, posting=None, command=None):
        self._timeline.note(f"{platform} shows {seen.to}: {seen.text!r}")
        if posting:
            posting.shown.append(seen)
            command = posting.commit.cause
        for listener in self.listeners:
            listener.shown(platform, seen, posting, command)

    def tell(self, event, subject):
        self._timeline.note(f"{event} {subject}")
        for listener in self.listeners:
            getattr(listener, event)(subject)

    def _record(self, kind, key, item):
        bodies = self.records[kind]
        change = Change(key, bodies.get(key), decode(item.body) if item else None)
        if item:
            bodies[key] = change.new
        else:
            del bodies[key]
        return change
