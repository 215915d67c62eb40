"""Turning the accounts that speak, or are spoken of, into a league's players."""

from msgspec.structs import replace

from engine.league.members import penalties
from engine.league.model.context import Scene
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
from engine.text.words import shortened, tidy


def find_player(scene: Scene, person: Person) -> Player | None:
    """A peek at the player behind an account, or behind a bare handle."""
    books = scene.books
    if person.id:
        membership = books.peek(Membership, membership_key(scene.id, person.account))
        player_id = membership.player if membership else ""
    else:
        handle = books.get(Handle, handle_key(scene.id, person))
        player_id = handle.player if handle else ""
    return books.peek(Player, player_key(scene.id, player_id)) if player_id else None


def player_today(scene: Scene, player_id: str) -> Player:
    """A peek at the player with that id, or at the one to whom their accounts have since been linked."""
    player = scene.books.peek(Player, player_key(scene.id, player_id))
    assert player
    return player_today(scene, player.linked_to) if player.linked_to else player


def enrol(scene: Scene, person: Person, place: Place | None) -> Player:
    """The account's player, who joins the league if they are new, with their name and handle up to date."""
    player = find_player(scene, person)
    if player is None:
        player_id = likely_player(scene.id, person.account)
        if scene.books.item(player_key(scene.id, player_id)):
            player_id = scene.token(5)
        scene.books.add(Membership(account=person.account, league=scene.id, player=player_id))
        player = scene.books.add(Player(league=scene.id, id=player_id, name=display_name(person), people=[]))
        penalties.bring_back(scene, player, person.account)
    if player.home is None and place and place.platform == person.platform:
        player.home = place
    _refresh(scene, player, person)
    return player


def regain_handle(scene: Scene, player: Player, person: Person) -> None:
    """`enrol` sees no change in someone who lost their handle and got it back between two commands."""
    if (
        person.handle
        and (handle := scene.books.get(Handle, handle_key(scene.id, person)))
        and handle.player != player.id
    ):
        _take_handle(scene, player, person)


def display_name(person: Person) -> str:
    return shortened(tidy(person.shown_name)) or person.id


def _refresh(scene: Scene, player: Player, person: Person) -> None:
    known = next((other for other in player.people if other.account == person.account), None)
    seen = replace(person, name=shortened(tidy(person.name)))
    if known and not seen.name:  # a payload without a name says nothing of the handle either
        seen = replace(known, handle=seen.handle or known.handle)
    if player.is_nameless:
        seen = replace(seen, name="")
    if seen == known:
        return
    player.people = [seen if other is known else other for other in player.people] if known else [*player.people, seen]
    player.name = player.name if player.is_nameless else display_name(player.people[0])
    if known and known.handle and known.handle.lower() != seen.handle.lower():
        old = scene.books.get(Handle, handle_key(scene.id, known))
        if old and old.player == player.id:
            scene.books.remove(old.key)
    if seen.handle:
        _take_handle(scene, player, seen)


def handle_of(scene: Scene, person: Person) -> Handle:
    return scene.books.get_or_add(Handle(league=scene.id, platform=person.platform, handle=person.handle.lower()))


def _take_handle(scene: Scene, player: Player, person: Person) -> None:
    handle = handle_of(scene, person)
    handle.player = player.id
    for duel in scene.duels(handle.duels):
        seat = duel.seats[1]
        if duel.ending is None and not seat.player and duel.id not in player.duels:
            seat.player, seat.name, seat.people = player.id, player.name, list(player.people)
            player.duels.append(duel.id)
    handle.duels = []
