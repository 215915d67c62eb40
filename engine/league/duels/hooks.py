"""A game's kinds of duel, who may fight them, and what a result costs or earns."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from engine.league.members.purses import Hold, Purse
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, TOURNAMENT, Duel, Ending
from engine.league.model.fixtures import LONGEST_ABSENCE
from engine.league.model.hooks import LeagueHooks
from engine.league.model.players import Player
from engine.league.results.settlements import Undone
from engine.storage.records import Record
from engine.text.messages import Line

Waker = tuple[type[Record], Callable[[LeagueContext, Any], None]]
"""A kind of record that has a `due` time, and what to do when it comes."""


class Kind(Struct, frozen=True):
    about: str | Line
    """One sentence for `help`."""
    is_a_noun: bool = False
    """Whether its name stands alone, so that a challenge is to "a fight" and not to "a fight duel"."""
    forced: bool = False
    """It cannot be declined, and takes no options or terms."""
    is_deadly: bool = False
    """A fighter can die of it, so it is never read out of prose."""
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


class DuelHooks(LeagueHooks):
    kinds: Mapping[str, Kind] = {FRIENDLY: Kind("Nothing is at stake.")}
    default_kind: str = FRIENDLY
    challenge_keys: ClassVar[tuple[str, ...]] = ()
    """The options of `challenge` that `propose` reads, such as a wager."""
    can_pause: ClassVar[bool] = True
    """Whether a mod can pause a duel's clock."""
    allows_holidays: ClassVar[bool] = True
    """Whether a player's holiday holds it."""
    wakers: ClassVar[tuple[Waker, ...]] = ()
    """The game's own timed records. Their `stored_as` is `<game>.<name>`."""

    def usual_kind(self, game: str) -> str:
        """That of a challenge which names none. A friendly cannot be switched off."""
        return FRIENDLY if self.league.settings.is_off(game, self.default_kind) else self.default_kind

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

    def hold(self, duel: Duel, purse: Purse) -> Hold:
        """What a waiting or running duel can still take from one of its players, who cannot give that away."""
        return Hold(duel.id)

    # During it

    def longest_holiday(self, duel: Duel) -> int | None:
        """The seconds for which one player's holidays can hold a duel in all, where others wait for its result."""
        return LONGEST_ABSENCE if duel.fixture else None

    def allows_draw(self, duel: Duel) -> bool:
        """Whether the players can agree on a draw. They cannot where it would be a way out of the stakes."""
        kind = kind_of(self.league, duel)
        return not duel.needs_winner if duel.fixture else not (kind.forced or kind.is_deadly)

    # After it

    def debts(self, purse: Purse) -> list[Hold]:
        """As `hold`, for the duels that have ended."""
        return []

    def settle(self, duel: Duel) -> list[Line]:
        """Apply `duel.ending`. What this changes is recorded, so that a mod can reverse it.

        A ruling can settle a duel whose position has no result, and a stalled duel has no position at all.
        """
        return []

    def call_off(self, duel: Duel) -> list[Line]:
        """The duel ended without a result: it was declined, cancelled, left to lapse, or voided."""
        return []

    # When it is reversed

    def counts(self, duel: Duel) -> Mapping[str, int]:
        """The stored numbers, besides gold, that `settle` adds to or takes from, each with the value it starts at.

        A reversal takes its share out of these whatever has happened since. Other values go back only if unchanged.
        """
        return {}

    def finish_undoing(self, undone: Undone) -> None:
        """Put right a value that is not stored as it reads, before the new result is applied."""

    def tell_put_back(self, record: Record) -> list[Line]:
        """A reversal has put back one of the records that `settle` changed."""
        return []

    def tell_left(self, record: Record) -> list[Line]:
        """One has changed since, and stays as it is. Name the command that mends it."""
        return []

    def after_reversal(self, duel: Duel) -> list[Line]:
        """Raise any count that has ended too low, and say what a mod is left to mend."""
        return []

    # When a player leaves

    def warn_of_absence(self, player: Player) -> list[Line]:
        """What someone who has just gone away can lose by it."""
        return []

    def let_go(self, duel: Duel, player: str) -> None:
        """One of an old duel's players has been erased: end any hold that only they could have ended."""


def kind_of(league: LeagueContext, duel: Duel) -> Kind:
    return _TOURNAMENT_KIND if duel.kind == TOURNAMENT else DuelHooks.of(league, duel).kinds[duel.kind]
