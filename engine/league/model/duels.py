"""A duel, from challenge to result, and its log."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct

from engine.league.model.fixtures import Fixture
from engine.league.model.players import Addressee, direct_to
from engine.ports.store import Key, Listing
from engine.rules.dice import Rolls
from engine.rules.game import AnyGame
from engine.rules.house_rules import HouseRules, with_house_rules
from engine.rules.parts import SEATS, Rules, State
from engine.rules.registry import game_named
from engine.storage.records import Record
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Button
from engine.text.people import Direct, Person, Place

DUEL_ID = re.compile(r"d[0-9][a-z0-9]{2,8}")
FRIENDLY = "friendly"
TOURNAMENT = "tournament"
SOLO = "solo"

Phase = Literal["challenged", "awaiting approval", "queued", "readying", "running", "over"]
_PHASE_TEXTS = {"challenged": "waiting for an answer", "readying": "waiting for both to be ready"}


class Award(Struct, frozen=True):
    """Values that an official has put on a player's next move with one of these verbs."""

    verbs: tuple[str, ...]
    fields: dict[str, int]


class Seat(Struct, Addressee, kw_only=True, omit_defaults=True):
    """All that a move needs to know of one side, so that it loads nothing but the duel."""

    player: str
    """Empty while the challenge waits for someone with the mentioned handle, and in the bot's seat."""
    name: str
    people: list[Person]
    place: Place
    fighter: str = ""
    sheet: dict[str, Any] = {}
    """The fighter as it was when the duel started."""
    start: dict[str, int] = {}
    acted_at: int = 0
    """When the player last challenged, accepted or said `ready`."""
    draft: list[str] = []
    """The secret move that they are building by buttons."""
    tapped: tuple[str, int] | None = None
    """What their last press did to the draft, and when."""
    award: Award | None = None
    auto: bool = False
    auto_until: int | None = None
    is_bot: bool = False
    hides_sheet: bool = False
    """Whether the fighter's numbers are kept from the bot, as they would be from a player."""

    @property
    def direct(self) -> Direct | None:
        return direct_to(self.people, self.place)

    def clear_draft(self) -> None:
        self.draft, self.tapped = [], None


class Ending(Struct, frozen=True, omit_defaults=True):
    reason: str
    """The game's reason, `ruling` or `void`; or for a duel that never started, `declined`, `cancelled` or `lapsed`."""
    at: int
    winner: int | None = None
    ruling: str = ""
    """Why it was ended, voided or reversed other than by play."""


class Duel(Record, kw_only=True):
    stored_as: ClassVar = "duel"
    address: ClassVar = ("duel#{league}#{id}", "duel")

    league: str
    id: str
    game: str
    kind: str = FRIENDLY
    phase: Phase = "challenged"
    seats: list[Seat]
    created_at: int
    options: dict[str, Any] = {}
    house_rules: HouseRules = {}
    rated: bool = True
    needs_winner: bool = False
    """Whether a game that can break a tie should, as in a knockout."""
    fixture: Fixture | None = None
    approved: bool = False
    in_private: bool = False
    """Whether it is played in its one player's private conversation, and not in their seat's place."""
    terms: str = ""
    stakes: dict[str, Any] = {}
    """What the game keeps about this duel's stakes."""

    seed: str = ""
    state: dict[str, Any] = {}
    steps: int = 0
    mark: str = ""
    """A digest of the fighters and of every step so far."""
    ending: Ending | None = None

    clock: int
    turn_opened_at: int = 0
    clock_started_at: int = 0
    deadline: int = 0
    reminded: bool = False
    paused_with: int | None = None
    """The seconds that were left when a mod paused the clock."""
    alarm: int | None = None
    posts: int = 0
    notice: int = 0
    """The number of the post that started the clock."""
    unreached: int = 0
    """How many clocks in a row have run out on a player whom we could not reach."""

    def due(self) -> int | None:
        return self.alarm

    def listing(self) -> Listing | None:
        if self.is_solo:
            return None
        if self.ending is None:
            return Listing(open_duels(self.league), f"{self.created_at:012d}#{self.id}")
        return Listing(ended_duels(self.league), f"{self.ending.at:012d}#{self.id}") if self.seed else None

    @property
    def is_solo(self) -> bool:
        return self.kind == SOLO

    @property
    def phase_text(self) -> str:
        return _PHASE_TEXTS.get(self.phase, self.phase)

    @property
    def rules(self) -> Rules:
        return rules_of(self.game, self.house_rules)

    def pairing(self) -> AnyGame:
        """The game as these two fighters play it."""
        game = game_named(self.game)
        sheets = [msgspec.convert(seat.sheet, game.sheet_type) for seat in self.seats]
        return game(sheets, msgspec.convert(self.options, game.options_type), self.rules)

    def position(self) -> State:
        state: State = msgspec.convert(self.state, game_named(self.game).state_type)
        return state

    def seats_of(self, player: str) -> list[int]:
        """Both, when a player's two fighters duel each other."""
        return [seat for seat in SEATS if self.seats[seat].player == player]

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(seat.player for seat in self.seats if seat.player))

    def button(self, label: str, command: str, *, turn: int | None = None) -> Button:
        """A button names its league, duel and turn, so that it means one thing wherever and whenever it is pressed."""
        bound = "" if turn is None else f" turn={turn}"
        return Button(label, f"{command} {self.id}{bound} league={self.league}")


class LoggedStep(Struct, frozen=True, omit_defaults=True):
    move: dict[str, Any]
    """The game's `Move`, or `{"move": "timeout"}`. It is empty in step 0, which opens the duel."""
    by: int | None = None
    rolls: Rolls = {}
    say: str = ""


class LogEntry(Record):
    """The steps of one command: usually one, and many after `auto`."""

    stored_as: ClassVar = "log"
    address: ClassVar = ("duel#{league}#{duel}", "log#{first:06d}")

    league: str
    duel: str
    first: int
    steps: list[LoggedStep]


def duel_key(league: str, duel: str) -> Key:
    return Duel.key_of(league=league, id=duel)


def open_duels(league: str) -> str:
    return f"open#{league}"


def ended_duels(league: str) -> str:
    return f"ended#{league}"


def log_entries(records: UnitOfWork, duel: Duel) -> Iterator[LogEntry]:
    after = ""
    while entries := records.query(LogEntry, Key(duel.key.partition, "log#"), after=after, limit=500):
        yield from entries
        if entries[-1].first + len(entries[-1].steps) > duel.steps:
            return
        after = entries[-1].key.name


def rules_of(game: str, house_rules: HouseRules) -> Rules:
    return _rules(game, msgspec.json.encode(house_rules))


@lru_cache(maxsize=256)
def _rules(game: str, house_rules: bytes) -> Rules:
    rules: Rules = with_house_rules(game_named(game).rules_type, msgspec.json.decode(house_rules))
    return rules
