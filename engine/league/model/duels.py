"""A duel, from challenge to result."""

import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import Any, ClassVar, Literal

from msgspec import Struct

from engine.bouts.bout import MOST_STEPS
from engine.league.model.fixtures import Fixture
from engine.league.model.players import Addressee, direct_to
from engine.ports.store import Key, Listing
from engine.rules.house_rules import HouseRules
from engine.rules.parts import CHALLENGER
from engine.storage.records import Record
from engine.text.messages import Button, Line, joined
from engine.text.people import Direct, Person, Place
from engine.text.words import MINUTE

DUEL_ID = re.compile(r"d[0-9][a-z0-9]{2,8}")
TOURNAMENT_ID = re.compile(r"t[0-9]{1,9}")
FRIENDLY = "friendly"
TOURNAMENT = "tournament"
SOLO = "solo"
PRESENT_FOR = 5 * MINUTE

Phase = Literal["gathering", "challenged", "awaiting approval", "queued", "readying", "running", "over"]
WITHOUT_RESULT = ("declined", "cancelled", "lapsed", "void")
_PHASE_TEXTS = {
    "gathering": "open for anyone to join",
    "challenged": "waiting for an answer",
    "readying": "waiting for {all} to be ready",
}


class Status(Enum):
    """How far a duel has come. While it waits, its `phase` says what for."""

    WAITING = auto()
    RUNNING = auto()
    CALLED_OFF = auto()
    """It never started, and has no result."""
    WALKOVER = auto()
    """It never started, and has a result all the same."""
    VOIDED = auto()
    """It started, and has no result."""
    DECIDED = auto()
    RECORDED = auto()
    """It was fought elsewhere, and a mod has entered its result."""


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
    team: int | None = None
    """In a group fight, the number of its side, if it shares one. Otherwise its side has its seat's number."""
    has_joined: bool = False
    """Whether its player came to an open challenge, and so was never asked."""
    is_out: bool = False
    """Whether it went out of a group fight that the others went on with."""
    fighter: str = ""
    sheet: dict[str, Any] = {}
    """The fighter as it was when the duel started."""
    flags: dict[str, bool] = {}
    """What its player has set on that sheet for this duel alone."""
    start: dict[str, int] = {}
    acted_at: int = 0
    """When the player last challenged, accepted or said `ready`."""
    opening_words: str = ""
    """The role-play of their challenge or answer, until the duel starts and its log takes it."""
    remarks: int = 0
    """How often they have used `say`."""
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
    held_until: int = 0
    """Until when its player's holiday holds this duel's clock, whenever they are awaited."""
    held_for: int = 0
    """The seconds of holiday that the duel has allowed it in all, up to `held_until`."""
    holiday_news: Literal["", "first", "changed", "hurries"] = ""
    """What the others have still to be told of that. It hurries them if it has brought their own deadline nearer."""
    time_given: list[int] = []
    """The seconds of each gift of time to its opponents."""
    draw_offers: list[int] = []
    """The turns in which it offered a draw."""

    @property
    def direct(self) -> Direct | None:
        return direct_to(self.people, self.place)

    def is_present(self, now: int) -> bool:
        """Whether its player acted lately enough for a short clock to start."""
        return now - self.acted_at <= PRESENT_FOR

    def clear_draft(self) -> None:
        self.draft, self.tapped = [], None


class Ending(Struct, frozen=True, omit_defaults=True):
    reason: str
    """The game's reason, `ruling`, `agreed` or `void`; or if it never started, `declined`, `cancelled` or `lapsed`."""
    at: int
    winner: int | None = None
    ruling: str = ""
    """Why it was ended, voided or reversed other than by play."""
    places: tuple[int, ...] = ()
    """As in `Result`."""
    forfeited: tuple[int, ...] = ()
    """The seats that went out of a group fight on time."""
    declined_by: int | None = None
    """The seat that turned a group's challenge down."""


class Duel(Record, kw_only=True):
    stored_as: ClassVar = "duel"
    address: ClassVar = ("duel#{league}#{id}", "duel")

    league: str
    id: str
    game: str
    game_file: str = ""
    """In a league's own game, the digest of the file as it was at the challenge."""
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
    is_by_hand: bool = False
    """Whether it was refereed by hand, and so has a result but no fighters, log or stakes."""
    terms: str = ""
    stakes: dict[str, Any] = {}
    """What the game keeps about this duel's stakes."""

    seed: str = ""
    state: dict[str, Any] = {}
    steps: int = 0
    extra_length: int = 0
    """What its heavy steps count for beyond their number."""
    longest: int = MOST_STEPS
    """The most that its length can reach. It is set when play begins, so a lower limit ends no duel under way."""
    adjustments: int = 0
    mark: str = ""
    """A digest of the fighters and of every step so far."""
    draw_agreed_by: list[int] = []
    """While a draw is on offer, the seats that want it. The first offered it."""
    ending: Ending | None = None

    clock: int
    turn_opened_at: int = 0
    clock_started_at: int = 0
    deadline: int = 0
    reminded: bool = False
    paused_with: int | None = None
    """The seconds that were left when a mod paused the clock."""
    held_until: int = 0
    """The clock stands still until then, for the holiday of someone awaited. The deadline allows for it."""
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
        return Listing(ended_duels(self.league), f"{self.ending.at:012d}#{self.id}") if self.was_fought else None

    @property
    def status(self) -> Status:
        if self.ending is None:
            return Status.RUNNING if self.phase == "running" else Status.WAITING
        if self.ending.reason in WITHOUT_RESULT:
            return Status.VOIDED if self.seed else Status.CALLED_OFF
        return Status.DECIDED if self.seed else Status.RECORDED if self.is_by_hand else Status.WALKOVER

    @property
    def length(self) -> int:
        """How many plain steps take as long to play again as its own do."""
        return self.steps + self.extra_length

    @property
    def is_too_long(self) -> bool:
        return self.length >= self.longest

    @property
    def is_running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def has_started(self) -> bool:
        return self.status in (Status.RUNNING, Status.VOIDED, Status.DECIDED)

    @property
    def has_result(self) -> bool:
        return self.status in (Status.WALKOVER, Status.DECIDED, Status.RECORDED)

    @property
    def was_fought(self) -> bool:
        return self.has_started or self.is_by_hand

    def require_ending(self) -> Ending:
        if self.ending is None:
            raise LookupError(f"duel {self.id} has not ended")
        return self.ending

    @property
    def is_solo(self) -> bool:
        return self.kind == SOLO

    @property
    def phase_text(self) -> str:
        return _PHASE_TEXTS.get(self.phase, self.phase).format(all=self.both_or_all)

    @property
    def both_or_all(self) -> str:
        return "all" if self.is_group else "both"

    def seats_of(self, player: str) -> list[int]:
        """Both, when a player's two fighters duel each other."""
        return [seat for seat in self.seat_numbers if self.seats[seat].player == player]

    @property
    def seat_numbers(self) -> range:
        return range(len(self.seats))

    @property
    def challenger(self) -> Seat:
        return self.seats[CHALLENGER]

    @property
    def challenged(self) -> list[Seat]:
        return self.seats[CHALLENGER + 1 :]

    @property
    def is_group(self) -> bool:
        return len(self.seats) > 2

    @property
    def teams(self) -> list[int]:
        """The number of each seat's side."""
        return [number if seat.team is None else seat.team for number, seat in enumerate(self.seats)]

    @property
    def sides(self) -> list[list[int]]:
        return [self.side_of(seat) for seat in self.seat_numbers if self.side_of(seat)[0] == seat]

    @property
    def has_teams(self) -> bool:
        return len(self.sides) < len(self.seats)

    @property
    def has_even_sides(self) -> bool:
        return len(set(map(len, self.sides))) == 1

    @property
    def unanswered(self) -> list[int]:
        """The seats that have still to accept the challenge."""
        return [seat for seat in self.seat_numbers[1:] if not (self.is_group and self.seats[seat].acted_at)]

    def side_of(self, seat: int) -> list[int]:
        return [other for other, team in enumerate(self.teams) if team == self.teams[seat]]

    def opponents(self, seat: int) -> list[int]:
        return [other for other, team in enumerate(self.teams) if team != self.teams[seat]]

    @property
    def places(self) -> list[int]:
        """Each seat's placing from 1. In a duel for two, a loser comes second."""
        ending = self.require_ending()
        return list(ending.places) or [
            1 + (bool(self.winners) and seat not in self.winners) for seat in self.seat_numbers
        ]

    @property
    def winners(self) -> list[int]:
        return [] if self.ending is None or self.ending.winner is None else self.side_of(self.ending.winner)

    @property
    def losers(self) -> list[int]:
        """In a drawn group fight, those who went out before the draw."""
        return [seat for seat, place in enumerate(self.places) if place > 1] if self.ending else []

    def name_of(self, seat: int) -> str:
        """Its player's. Where the bot has several seats, each goes by its fighter's."""
        held = self.seats[seat]
        return str(held.sheet["name"]) if held.is_bot and self.is_group else held.name

    def named(self, seats: Iterable[int], *, notify: bool = False) -> Line:
        """The players in those seats, each once."""
        names = (self.seats[seat].mention if notify else self.seats[seat].shown for seat in seats)
        return joined(dict.fromkeys(names), last=" and ")

    @property
    def is_against_self(self) -> bool:
        return {seat.player for seat in self.challenged} == {self.challenger.player}

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(seat.player for seat in self.seats if seat.player))

    def button(self, label: str, command: str, *, turn: int | None = None) -> Button:
        """A button names its league, duel and turn, so that it means one thing wherever and whenever it is pressed."""
        bound = "" if turn is None else f" turn={turn}"
        return Button(label, f"{command} {self.id}{bound} league={self.league}")


def duel_key(league: str, duel: str) -> Key:
    return Duel.key_of(league=league, id=duel)


def open_duels(league: str) -> str:
    return f"open#{league}"


def ended_duels(league: str) -> str:
    return f"ended#{league}"
