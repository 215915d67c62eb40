"""What a duel knows of the match that it belongs to, and of how long it has been kept waiting."""

from msgspec import Struct

from engine.text.words import DAY

LONGEST_ABSENCE = 7 * DAY


class Fixture(Struct, kw_only=True, omit_defaults=True):
    tournament: str
    round: int
    match: int
    higher_seat: int
    """Where the higher seed sits."""
    looked_at: int
    """When it last noted who was unavailable."""
    unavailable: list[int] = []
    waited_for: list[int]
    """The seconds for which each seat has kept it waiting, until `looked_at`."""

    def forfeit_time(self, seat: int) -> int:
        """If that seat stays unavailable."""
        return self.looked_at + LONGEST_ABSENCE - self.waited_for[seat]
