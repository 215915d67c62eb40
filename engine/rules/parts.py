"""The records that every game builds on. A game subclasses each to add its own fields."""

from typing import Annotated

from msgspec import Meta, Struct

from engine.text.words import DAY, LONGEST_NAME

Name = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
SHORTEST_CLOCK, LONGEST_CLOCK = 10, 30 * DAY
SECONDS = Meta(extra={"unit": "seconds"})
"""It marks a rule as a length of time, which mods then read and write in hours and days."""
Clock = Annotated[int, Meta(ge=SHORTEST_CLOCK, le=LONGEST_CLOCK), SECONDS]

MOST_FIGHTERS = 8
CHALLENGER = 0
"""The seat of whoever issued the challenge."""
SEATS = (0, 1)
"""For the rules of a game for two. Code that all games share asks the duel or the game for its seats."""


def seat_word(seat: int) -> str:
    """How a move spells its target: by its seat, counted from 1, since names can be long or be changed."""
    return f"seat{seat + 1}"


def with_seat(pair: tuple[int, int], seat: int, value: int) -> tuple[int, int]:
    return (pair[0], value) if seat else (value, pair[1])


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A fighter, with exactly the fields that a bout file gives."""

    name: Name


class Options(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What can differ from duel to duel, with exactly the fields that a bout file gives."""


class Rules(Struct, frozen=True, kw_only=True):
    """A game's numbers. Each has a default and a range, and a league's house rules can change any of them."""

    clock: Clock = DAY
    """Seconds for a move."""
    reminder: Clock = DAY * 3 // 4
    """Seconds into the clock at which the awaited player is reminded. It scales with a duel's own clock."""
    names: dict[str, Name] = {}
    """What the league calls the moves that it has renamed."""

    def called(self, move: str) -> str:
        """The league's name for a move."""
        return self.names.get(move, move)


class Move(Struct, frozen=True, omit_defaults=True):
    """A bout file's step, without its `by` and `rolls`."""

    move: str


class Result(Struct, frozen=True, omit_defaults=True):
    winner: int | None
    """A seat of the winning side, or None in a draw."""
    reason: str
    places: tuple[int, ...] = ()
    """In a group fight, each seat's placing from 1. A side shares one, and so do sides that tie."""


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """All that changes during a duel. It survives a JSON round trip, and does not grow with the duel's length."""

    turn: int = 1
    """Goes up whenever a new move is awaited: the clock restarts, and older buttons are spent."""
    result: Result | None = None
