"""Who in the room is next to act, so that one visitor can play every side."""

from engine.league.model.duels import Duel
from handlers.demo.room import PEOPLE, DemoRoom
from handlers.demo.sample import MOD


def awaited(room: DemoRoom, duel: Duel) -> list[str]:
    """The people here whom a duel waits for."""
    match duel.phase:
        case "running":
            names = [duel.seats[seat].name for seat in room.sandbox.league().live(duel).awaited]
        case "challenged":
            names = [duel.seats[seat].name for seat in duel.unanswered]
        case "readying":
            names = [seat.name for seat in duel.seats if not seat.is_present(room.sandbox.now)]
        case "awaiting approval":
            names = [MOD]
        case _:
            names = []
    return [name for name in names if name in PEOPLE]


def next_to_act(room: DemoRoom, name: str, before: dict[str, Duel]) -> str:
    """Whom a duel waits for, now that this person has moved it on. If it is nobody else, it is still them."""
    for duel in room.open_duels().values():
        earlier = before.get(duel.id)
        if earlier and (asked := _newly_asked(duel, earlier)):
            return asked[0]
        has_part = name in [*(seat.name for seat in duel.seats), *(awaited(room, earlier) if earlier else [])]
        if has_part and (earlier is None or earlier.posts != duel.posts) and (names := awaited(room, duel)):
            return name if name in names else names[0]
    return name


def _newly_asked(duel: Duel, earlier: Duel) -> list[str]:
    """Who must still agree to a draw, or to rolling it out, if someone has just done so."""
    for agreed, had_agreed in zip(_agreements(duel), _agreements(earlier), strict=True):
        if agreed - had_agreed:
            left = (duel.seats[seat] for seat in duel.seat_numbers if seat not in agreed)
            return [seat.name for seat in left if seat.name in PEOPLE and not seat.is_out]
    return []


def _agreements(duel: Duel) -> tuple[set[int], set[int]]:
    return set(duel.draw_agreed_by), {seat for seat in duel.seat_numbers if duel.seats[seat].auto}
