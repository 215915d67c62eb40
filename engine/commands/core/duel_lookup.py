"""Working out which duel a command means: from its id, or else from the player and the place."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.commands.core.context import Call
from engine.commands.core.mentions import sits_in
from engine.league.duels.prompts import title
from engine.league.model.duels import Duel, duel_key
from engine.league.results.history import appearances
from engine.storage.outbox_items import Lane, lane_key, lane_name
from engine.text.messages import Line, joined, line
from engine.text.people import Place
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Refusal, Unreadable


def duel_by_id(call: Call, duel_id: str) -> Duel:
    duel = call.scene.books.peek(Duel, duel_key(call.scene.id, duel_id))
    if duel is None:
        raise NotFound("This league has no duel {id}. `duels` lists the open ones.", id=duel_id)
    return duel


def meant_duel(call: Call, verb: str, fits: Callable[[Duel], bool], otherwise: Callable[[], Refusal]) -> Duel:
    """One of the sender's own duels. After a lost race it is the same one, even if that has ended."""
    duel_id = call.said.take_duel_id() or call.bound.duel
    duel = duel_by_id(call, duel_id) if duel_id else _only(call, verb, fits, otherwise)
    if not duel.seats_of(call.player.id):
        raise Forbidden(
            "Duel {id} is between {first} and {second}, and only they can do that.",
            id=duel.id,
            first=duel.seats[0].shown,
            second=duel.seats[1].shown,
        )
    call.bound.duel = duel.id
    return duel


def unnamed(call: Call, verb: str) -> Unreadable:
    """The refusal of a command that needs a finished duel's id. It offers the sender's latest."""
    latest = appearances(call.scene, call.player.id, limit=1)
    offer = line(" For your latest result, that is `{verb} {id}`.", verb=verb, id=latest[0].duel) if latest else ""
    return Unreadable("Name the duel: `{verb} <id>`.{offer}", verb=verb, offer=offer)


def nearest_duels(call: Call, duels: list[Duel]) -> list[Duel]:
    """Those with the mentioned opponent, and of them, those in the very place where the command was sent."""
    if len(duels) < 2:
        return duels
    place = call.request.place
    tests: list[Callable[[Duel], bool]] = [
        lambda duel: any(sits_in(duel, person) for person in call.said.people),
        lambda duel: any(place and seat.place.channel == place.channel for seat in duel.seats),
        lambda duel: any(seat.place == place for seat in duel.seats),
    ]
    for test in tests:
        duels = [duel for duel in duels if test(duel)] or duels
    if place and place.thread and len(duels) > 1:
        return _in_thread(call, duels, place) or duels
    return duels


def _in_thread(call: Call, duels: list[Duel], place: Place) -> list[Duel]:
    """A thread that a duel's first post began is known only to the lane that posts there."""
    channel = replace(place, thread="")
    by_lane = {lane_key(duel.league, lane_name(channel, duel.id)): duel for duel in duels}
    lanes = call.scene.books.peek_all(Lane, by_lane)
    return [by_lane[lane.key] for lane in lanes if lane.memo.get("thread") == place.thread]


def _only(call: Call, verb: str, fits: Callable[[Duel], bool], otherwise: Callable[[], Refusal]) -> Duel:
    duels = nearest_duels(call, [duel for duel in call.scene.duels(call.player.duels) if fits(duel)])
    if not duels:
        raise otherwise()
    if len(duels) > 1:
        raise Ambiguous("Which duel do you mean? Add its id: {choices}", choices=joined(_choices(verb, duels), "; "))
    (duel,) = duels
    if call.was_sent_before(duel.created_at):
        template = "You sent that before duel {id} was proposed, so it does not count. See `status {id}`."
        raise Illegal(template, id=duel.id)
    return duel


def _choices(verb: str, duels: list[Duel]) -> list[Line]:
    return [line("`{verb} {id}` for {title}", verb=verb, id=duel.id, title=title(duel)) for duel in duels[:10]]
