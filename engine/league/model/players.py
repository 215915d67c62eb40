"""Players, the accounts behind them, and their fighters."""

from typing import Any, ClassVar, Literal

from msgspec import Struct

from engine.ports.store import Key, Listing
from engine.storage.records import Record, short_hash
from engine.text.messages import Mention, UserText
from engine.text.people import Direct, Person, Place

MOST_OPEN_DUELS = 40


class Addressee:
    """Whoever a message can name: a player, or the copy of one in a duel's seat."""

    __slots__ = ()

    name: str
    people: list[Person]

    @property
    def shown(self) -> UserText:
        """Their name, without notifying them."""
        return UserText(self.name)

    @property
    def mention(self) -> Mention:
        return Mention(self.name, tuple(self.people))


class Holiday(Struct, omit_defaults=True):
    since: int
    until: int
    stays_away: bool = False
    """Whether they have also sent a plain `away`, which outlasts it."""


class Player(Record, Addressee):
    stored_as: ClassVar = "player"
    address: ClassVar = ("player#{league}#{id}", "player")

    league: str
    id: str
    name: str
    people: list[Person]
    """Their accounts."""
    home: Place | None = None
    """Where they last issued or answered a challenge, or else first spoke."""
    duels: list[str] = []
    """Their open challenges and running duels, so that a typed move finds its duel."""
    last_duel: str = ""
    """The latest to have been played and ended."""
    fighters: list[str] = []
    in_use: dict[str, str] = {}
    """The fighter that they duel with in each game, unless they name another."""
    roles: list[str] = []
    """`mod`, and the roles that games define."""
    seen_on: int = 0
    """The day, counted from 1970, of their latest command, but for moves and answers to a challenge."""
    away_since: int | None = None
    holiday: Holiday | None = None
    holiday_taken: tuple[int, int] = (0, 0)
    """The year in which their latest holiday began, and the seconds of that year's allowance that are spent."""
    muted_until: int = 0
    silenced_until: int = 0
    """Until when our mute also stops them from posting on their platform."""
    silenced_in: Place | None = None
    """A place in the community where it does."""
    blocked: list[str] = []
    """The players whose challenges they do not want."""
    rebuffs: dict[str, list[int]] = {}
    """When their latest challenges to each player were declined or cancelled."""
    reported_at: list[int] = []
    """When they sent their latest reports."""
    banned: bool = False
    is_nameless: bool = False
    """Whether a mod has redacted their name, so that their platform's is not taken again."""
    is_erased: bool = False
    is_cautioned: bool = False
    """Whether they have been told of a limit that their platform puts on them."""
    earlier_ids: list[str] = []
    """The ids that their accounts had before they were linked. A block on any of them still holds."""
    linked_to: str = ""
    """The player who took over their accounts, if one did."""
    namesakes: str = ""
    """The digest of the `Namesakes` among whom their name is numbered."""

    def due(self) -> int | None:
        return self.holiday.until if self.holiday else None

    def listing(self) -> Listing | None:
        return Listing(players_list(self.league), f"{self.name.casefold()}#{self.id}") if self.people else None

    @property
    def ids(self) -> list[str]:
        return [self.id, *self.earlier_ids]

    @property
    def returns_at(self) -> int | None:
        """When they stop being away, if that takes no `back`."""
        return self.holiday.until if self.holiday and not self.holiday.stays_away else None

    def is_restrained(self, now: int) -> bool:
        """Whether they are banned or muted, so that no new words of theirs are published."""
        return self.banned or self.muted_until > now

    def accounts_from(self, first: Person) -> list[Person]:
        """Their accounts, led by the given one, which is then the one that private messages go to."""
        return sorted(self.people, key=lambda person: person.account != first.account)

    @property
    def direct(self) -> Direct | None:
        return direct_to(self.people, self.home) if self.home else None


class Membership(Record):
    """An account's player in one league. A private message names no league, and finds it through these."""

    stored_as: ClassVar = "membership"
    address: ClassVar = ("account#{account}", "{league}")

    account: str
    league: str
    player: str


class Handle(Record):
    """Who last used a name that mentions are made with. Handles change hands, so nothing is keyed by one."""

    stored_as: ClassVar = "handle"
    address: ClassVar = ("handle#{league}#{platform}#{handle}", "handle")

    league: str
    platform: str
    handle: str
    player: str = ""
    duels: list[str] = []
    """Challenges that wait for the first person to speak under this handle."""


class Fighter(Record):
    stored_as: ClassVar = "fighter"
    address: ClassVar = ("player#{league}#{owner}", "fighter#{id}")

    league: str
    owner: str
    id: str
    game: str
    sheet: dict[str, Any]
    """The game's `Sheet`."""
    life: dict[str, Any] = {}
    """What the game keeps between duels, such as wounds."""
    conditions: dict[str, int] = {}
    """What keeps it out of duels, and until when."""
    number: str = ""
    """Its registration, in a game that has one. It is taken wherever its name is."""
    is_ready_made: bool = False
    is_given: bool = False
    """Whether a mod or a spreadsheet made it, so that its player has agreed to nothing by having it."""
    is_edited: bool = False
    """Whether a mod has changed it, so that it need not fit a budget."""
    is_held_back: bool = False
    """Whether its player made it while banned or muted, so that they cannot have it shown while they still are."""
    duel: str = ""
    """The running duel that it is in."""
    standing: Literal["active", "awaiting approval", "retired", "dead"] = "active"
    description: str = ""
    former_names: list[str] = []
    """The latest, for a redaction to seek."""

    def listing(self) -> Listing | None:
        waits = self.standing == "awaiting approval"
        return Listing(unapproved_fighters(self.league), f"{self.owner}#{self.id}") if waits else None

    @property
    def name(self) -> str:
        return str(self.sheet["name"])

    @property
    def shown(self) -> UserText:
        return UserText(self.name)


def likely_player(league: str, account: str) -> str:
    """A player's id follows from their first account, so both load in one round trip."""
    return short_hash(league, account, length=10)


def players_list(league: str) -> str:
    return f"players#{league}"


def alias(what: Literal["Player", "Fighter"], its_id: str) -> str:
    """What stands in for a name that has been removed."""
    return f"{what} {its_id[-5:].upper()}"


def unapproved_fighters(league: str) -> str:
    return f"unapproved#{league}"


def player_key(league: str, player: str) -> Key:
    return Player.key_of(league=league, id=player)


def membership_key(league: str, account: str) -> Key:
    return Membership.key_of(account=account, league=league)


def handle_key(league: str, person: Person) -> Key:
    return Handle.key_of(league=league, platform=person.platform, handle=person.handle.lower())


def direct_to(people: list[Person], place: Place) -> Direct | None:
    """The private conversation with whichever of a player's accounts is at home in a place."""
    person = next((person for person in people if person.platform == place.platform and person.id), None)
    return Direct(place.platform, place.community, person) if person else None
