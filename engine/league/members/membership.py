"""Turning the accounts that speak, or are spoken of, into a league's players."""

from msgspec.structs import replace

from engine.league.members import penalties
from engine.league.members.namesakes import give_name
from engine.league.model.context import LeagueContext
from engine.league.model.players import (
    Handle,
    Membership,
    Player,
    handle_key,
    likely_player,
    membership_key,
    player_key,
)
from engine.text.people import Person, Place
from engine.text.spelling import is_visible
from engine.text.words import shortened, tidy

UNNAMED = "Unnamed player"
LONGEST_ACCOUNT_NAME = 130
"""Longer than what is shown, since a redaction must find the whole name in role-play."""


def find_player(league: LeagueContext, person: Person) -> Player | None:
    """A peek at the player behind an account, or behind a bare handle."""
    records = league.records
    if person.id:
        membership = records.peek(Membership, membership_key(league.id, person.account))
        player_id = membership.player if membership else ""
    else:
        handle = records.get(Handle, handle_key(league.id, person))
        player_id = handle.player if handle else ""
    return records.peek(Player, player_key(league.id, player_id)) if player_id else None


def player_today(league: LeagueContext, player_id: str) -> Player:
    """A peek at the player with that id, or at the one to whom their accounts have since been linked."""
    (player,) = league.players([player_id])
    return player_today(league, player.linked_to) if player.linked_to else player


def enrol(league: LeagueContext, person: Person, place: Place | None) -> Player:
    """The account's player, who joins the league if they are new, with their name and handle up to date."""
    player = find_player(league, person)
    if player is None:
        player_id = likely_player(league.id, person.account)
        if league.records.item(player_key(league.id, player_id)):
            player_id = league.token(5)
        league.records.add(Membership(account=person.account, league=league.id, player=player_id))
        player = league.records.add(Player(league=league.id, id=player_id, name=display_name(person), people=[]))
        penalties.bring_back(league, player, person.account)
    if player.home is None and place and place.platform == person.platform:
        player.home = place
    _refresh(league, player, person)
    return player


def regain_handle(league: LeagueContext, player: Player, person: Person) -> None:
    """`enrol` sees no change in someone who lost their handle and got it back between two commands."""
    handle = league.records.get(Handle, handle_key(league.id, person)) if person.handle else None
    if handle and handle.player != player.id:
        _take_handle(league, player, person)


def display_name(person: Person) -> str:
    names = (shortened(tidy(name)) for name in (person.shown_name, person.handle))
    return next(filter(is_visible, names), UNNAMED)


def _refresh(league: LeagueContext, player: Player, person: Person) -> None:
    known = next((other for other in player.people if other.account == person.account), None)
    seen = replace(person, name=shortened(tidy(person.name), LONGEST_ACCOUNT_NAME))
    if known and not seen.name:  # a payload without a name says nothing of the handle either
        seen = replace(known, handle=seen.handle or known.handle)
    if known and player.is_restrained(league.now):
        seen = replace(seen, name=known.name)
    if player.is_nameless:
        seen = replace(seen, name="")
    if seen == known and (player.namesakes or player.is_nameless):
        return
    player.people = [seen if other is known else other for other in player.people] if known else [*player.people, seen]
    if not player.is_nameless:
        give_name(league, player, display_name(player.people[0]))
    if known and known.handle and known.handle.lower() != seen.handle.lower():
        old = league.records.get(Handle, handle_key(league.id, known))
        if old and old.player == player.id:
            league.records.remove(old.key)
    if seen.handle and seen != known:
        _take_handle(league, player, seen)


def handle_of(league: LeagueContext, person: Person) -> Handle:
    return league.records.get_or_add(Handle(league=league.id, platform=person.platform, handle=person.handle.lower()))


def _take_handle(league: LeagueContext, player: Player, person: Person) -> None:
    handle = handle_of(league, person)
    handle.player = player.id
    for duel in league.duels(handle.duels):
        waiting = (seat for seat in duel.challenged if not seat.player)
        seat = next((seat for seat in waiting if not duel.is_group or _is_for(seat.people, handle)), None)
        if seat and duel.ending is None and duel.id not in player.duels:
            seat.player, seat.name, seat.people = player.id, player.name, list(player.people)
            player.duels.append(duel.id)
    handle.duels = []


def _is_for(people: list[Person], handle: Handle) -> bool:
    return any(handle_key(handle.league, person) == handle.key for person in people)
