"""Life around a game's duels: its kinds of duel, who may fight, and what a result costs or earns.

Each game subclasses `LeagueHooks` in its own `league` package. The hooks read and change records through the
league, inside the transaction that calls them, and the lines that they return join that step's message.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, TOURNAMENT, Duel, Ending
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.storage.records import Record
from engine.text.messages import Block, Line

if TYPE_CHECKING:
    from engine.commands.core.context import Command
    from engine.spreadsheets.columns import Columns

Waker = tuple[type[Record], Callable[[LeagueContext, Any], None]]
"""A kind of record that has a `due` time, and what to do when it comes."""


class Kind(Struct, frozen=True):
    about: str
    """One sentence for `help`."""
    is_a_noun: bool = False
    """Whether its name stands alone, so that a challenge is to "a fight" and not to "a fight duel"."""
    forced: bool = False
    """It cannot be declined, and takes no options or terms."""
    queues: bool = False
    """If it cannot start yet, it waits rather than being refused."""
    needs_approval: bool = False
    awaits: str = ""
    """Which official must open it, and how, taking `{id}` and `{by}`. It waits even where approvals are off."""
    rated: bool = True
    can_insist: bool = False
    """The challenger need not wait, however often they have been declined."""
    lapses_free: bool = True
    """Leaving it unanswered costs nothing."""


_TOURNAMENT_KIND = Kind("Drawn by a tournament.", forced=True, queues=True, can_insist=True)
"""Every game has it, and nobody can challenge to it."""


class LeagueHooks:
    kinds: ClassVar[Mapping[str, Kind]] = {FRIENDLY: Kind("Nothing is at stake.")}
    default_kind: ClassVar[str] = FRIENDLY
    challenge_keys: ClassVar[tuple[str, ...]] = ()
    """The options of `challenge` that `propose` reads, such as a wager."""
    create_keys: ClassVar[tuple[str, ...]] = ()
    """The options of `create` that only `welcome` reads, and the game's `create` never sees."""
    columns: ClassVar["Columns"] = {}
    """What a spreadsheet can say of a fighter: the keys of `create`, and those that `take_over` reads."""
    can_pause: ClassVar[bool] = True
    """Whether a mod can pause a duel's clock."""
    role_play_keys: ClassVar[tuple[str, ...]] = ()
    """The keys of `Fighter.life` that hold a player's own words, and that a redaction can delete."""
    roles: ClassVar[tuple[str, ...]] = ()
    """What mods can appoint players to."""
    commands: ClassVar[Mapping[str, "Command"]] = {}
    """The verbs of `<game> <verb>`."""
    mod_commands: ClassVar[Mapping[str, "Command"]] = {}
    """The game's verbs of `mod <verb>`. They must differ from every other game's."""
    showcase_title: ClassVar[str] = ""
    """The title of the game's own spectator page, if it has one."""
    demo_opening: ClassVar[tuple[tuple[str, str], ...]] = ()
    """Who sends which command before the demo's sample duels, so that the game's own page has something to show."""
    wakers: ClassVar[tuple[Waker, ...]] = ()
    """The game's own timed records. Their `stored_as` is `<game>.<name>`."""

    def __init__(self, league: LeagueContext) -> None:
        self.league = league

    def showcase(self) -> Mapping[str, list[Line]]:
        """The cards of the game's own spectator page, by heading. Anyone may read them, and one can be empty."""
        return {}

    # Fighters

    def welcome(self, fighter: Fighter, typed: TypedOptions) -> list[Line]:
        """Set up a new fighter, ready-made or not, and say what its player should know. It can refuse."""
        return []

    def take_over(self, fighter: Fighter, past: TypedOptions) -> list[Line]:
        """Give a new fighter what a spreadsheet says of its past, such as wounds, and say what. It can refuse."""
        return []

    def over_budget(self, fighter: Fighter) -> Line | None:
        """Why a new fighter must wait for a mod's approval, if it must."""
        return None

    def opening_gold(self) -> int | None:
        """What a new player's purse holds, or None in a game without one."""
        return None

    def heal(self, fighter: Fighter) -> bool:
        """Mend what the game keeps of wounds, for `mod heal`. Returns whether there was any."""
        return False

    def check_retire(self, fighter: Fighter) -> None:
        """Refuse to let a fighter retire out of a wound, a penalty or a duty."""

    def check_edit(self, fighter: Fighter, sheet: Mapping[str, Any]) -> None:
        """Refuse a mod's new sheet for a fighter, if the game's other records rest on what it would change."""

    def is_private(self, fighter: Fighter) -> bool:
        """Whether `sheet` shows the fighter's numbers to nobody but its player."""
        return False

    def describe(self, fighter: Fighter) -> list[Block]:
        """What `sheet` adds below the game's own numbers."""
        return []

    # Before a duel

    def propose(self, duel: Duel, typed: Mapping[str, object]) -> None:
        """Refuse a challenge, or note its stakes. The challenged seat may have no player or fighter yet."""

    def stakes(self, duel: Duel) -> list[Line]:
        """What is at stake, stated before anyone accepts."""
        return []

    def check_fit(self, duel: Duel, seat: int) -> None:
        """Refuse a fighter who may not start this duel now. It changes nothing."""

    def stalled(self, duel: Duel) -> Ending | None:
        """End a queued duel that has waited too long, or bring its `deadline` forward to be asked again."""
        return None

    def begin(self, duel: Duel) -> list[Line]:
        """The duel starts: take fees, and set its `options` and each seat's `sheet` and `start`."""
        return []

    # After it

    def settle(self, duel: Duel) -> list[Line]:
        """Apply `duel.ending`. What this changes is recorded, so that a mod can reverse it.

        A ruling can settle a duel whose position has no result, and a stalled duel has no position at all.
        """
        return []

    def call_off(self, duel: Duel) -> list[Line]:
        """The duel ended without a result: it was declined, cancelled, left to lapse, or voided."""
        return []

    def let_go(self, duel: Duel, player: str) -> None:
        """One of an old duel's players has been erased: end any hold that only they could have ended."""


def hooks_named(game: str) -> type[LeagueHooks]:
    module = f"engine.games.{game}.league"
    hooks: type[LeagueHooks] = import_module(module).HOOKS if find_spec(module) else LeagueHooks
    return hooks


def hooks_of(league: LeagueContext, game: str) -> LeagueHooks:
    return hooks_named(game)(league)


def kind_of(duel: Duel) -> Kind:
    return _TOURNAMENT_KIND if duel.kind == TOURNAMENT else hooks_named(duel.game).kinds[duel.kind]
