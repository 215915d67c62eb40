"""What a game keeps about its fighters between duels."""

from collections.abc import Mapping
from typing import Any, ClassVar

from engine.league.model.hooks import LeagueHooks
from engine.league.model.players import Fighter
from engine.rules.game import TypedOptions
from engine.text.messages import Block, Line


class FighterHooks(LeagueHooks):
    create_keys: ClassVar[tuple[str, ...]] = ()
    """The options of `create` that only `welcome` reads, and the game's `create` never sees."""
    role_play_keys: ClassVar[tuple[str, ...]] = ()
    """The keys of `Fighter.life` that hold a player's own words, and that a redaction can delete."""
    duel_flags: ClassVar[tuple[str, ...]] = ()
    """The yes-or-no fields of a sheet that a player can set for one duel, in their challenge or their answer."""

    def welcome(self, fighter: Fighter, typed: TypedOptions) -> list[Line]:
        """Set up a new fighter, ready-made or not, and say what its player should know. It can refuse."""
        return []

    def notices(self) -> list[Line]:
        """What whoever gets a fighter of their own is told, whichever it is."""
        return []

    def sheet(self, fighter: Fighter, *, is_fresh: bool = False) -> dict[str, Any]:
        """The fighter as the game's rules are to read it. A fresh one, for practice, has no wounds."""
        return dict(fighter.sheet)

    def own_sheet(self, fighter: Fighter) -> dict[str, Any]:
        """As `sheet`, without what it has from its player's purse. This is what a mod edits."""
        return self.sheet(fighter)

    def edit(self, fighter: Fighter, sheet: Mapping[str, Any]) -> None:
        """Store a changed sheet."""
        fighter.sheet = dict(sheet)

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
