"""Adding an account to a player.

Any command enrols its sender, so the account comes with a spare player of its own. That one hands over what
little it can have, and stays as a forwarding address, since blocks and old challenges hold its id.
"""

from engine.league.model.context import Scene
from engine.league.model.players import MOST_OPEN_DUELS, Handle, Membership, Player, handle_key, membership_key
from engine.league.model.tournaments import Tournament, open_tournaments
from engine.league.results.standings import Standing
from engine.ports.store import Key
from engine.rules.registry import GAMES
from engine.text.messages import Time
from engine.text.refusals import Illegal

MOST_ACCOUNTS = 6

_HISTORY = ("fighter#", "played#", "moved-purse#")


def add_accounts(scene: Scene, player: Player, spare: Player) -> None:
    _check_unused(scene, spare)
    _check_not_entered(scene, spare)
    _check_room(player, spare)
    for person in spare.people:
        scene.books.need(Membership, membership_key(scene.id, person.account)).player = player.id
        handle = scene.books.get(Handle, handle_key(scene.id, person)) if person.handle else None
        if handle and handle.player == spare.id:
            handle.player = player.id
    player.people += spare.people
    player.duels += spare.duels
    player.earlier_ids += spare.ids
    player.home = player.home or spare.home
    player.roles = list(dict.fromkeys([*player.roles, *spare.roles]))
    player.blocked = [other for other in dict.fromkeys([*player.blocked, *spare.blocked]) if other not in player.ids]
    scene.league.mods = list(dict.fromkeys(player.id if mod == spare.id else mod for mod in scene.league.mods))
    _reseat(scene, player)
    scene.books.add(Player(league=scene.id, id=spare.id, name="(a linked account)", people=[], linked_to=player.id))


def _check_unused(scene: Scene, spare: Player) -> None:
    if spare.banned:
        raise Illegal("This account is banned from duelling in this league, so it cannot be linked.")
    if (until := max(spare.muted_until, spare.silenced_until)) > scene.now:
        raise Illegal("This account is muted until {at}, and cannot be linked before then.", at=Time(until))
    season = scene.league.season
    opened = scene.books.peek_all(
        Standing, (Standing.key_of(league=scene.id, player=spare.id, game=game, season=season) for game in GAMES)
    )
    if spare.fighters or opened or any(scene.books.has_any(Key(spare.key.partition, kept)) for kept in _HISTORY):
        raise Illegal(
            "This account has had a fighter or a result in this league, and records are never merged. "
            "If your other account has had neither, link the other way round: send `link` from this one."
        )


def _check_not_entered(scene: Scene, spare: Player) -> None:
    """One can join without a fighter, and the entry would be left with nobody to play it."""
    for listed in open_tournaments(scene.books, scene.id):
        if scene.books.need(Tournament, listed.key).has_in(spare.id):
            template = "This account is entered in tournament {id}. Send `tournament leave {id}` from it first."
            raise Illegal(template, id=listed.id)


def _check_room(player: Player, spare: Player) -> None:
    if len(player.people) + len(spare.people) > MOST_ACCOUNTS:
        raise Illegal("A player can have at most {most} accounts.", most=MOST_ACCOUNTS)
    if shared := next((duel for duel in spare.duels if duel in player.duels), None):
        raise Illegal("Challenge {id} is between these two accounts. `decline {id}` first.", id=shared)
    if len(player.duels) + len(spare.duels) > MOST_OPEN_DUELS:
        raise Illegal(
            "These accounts have over {most} open duels between them. `decline` some first.", most=MOST_OPEN_DUELS
        )


def _reseat(scene: Scene, player: Player) -> None:
    """A seat holds a copy of its player's accounts, led by the one that sits there."""
    for duel in scene.duels(player.duels):
        for seat in duel.seats:
            if seat.player in player.ids:
                seat.player, seat.name = player.id, player.name
                seat.people = player.accounts_from(seat.people[0])
