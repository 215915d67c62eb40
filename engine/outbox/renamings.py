"""Learning players' new names as their duel begins, on a platform whose requests carry none.

The courier asks, since no webhook should wait for it, and a tournament's duels begin without one.
"""

from collections.abc import Sequence

from engine.league.members.membership import enrol, find_player
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, duel_key
from engine.league.model.leagues import League, league_key
from engine.ports.chat import TryLater, Undeliverable
from engine.ports.world import World
from engine.storage.records import UNREADABLE
from engine.storage.transaction import Transaction, transact
from engine.storage.unit_of_work import UnitOfWork
from engine.text.people import Destination, Direct, Person, Reply


def renew_names(world: World, league: str, duel_id: str, to: Destination) -> bool:
    """For a duel that is posted to `to`. False asks to be called again at its next post."""
    try:
        duel = UnitOfWork(world.store).peek(Duel, duel_key(league, duel_id))
        if duel is None or isinstance(to, Reply) or (isinstance(to, Direct) and not duel.in_private):
            return True
        if not duel.has_started:
            return False
        known = dict.fromkeys(one for seat in duel.seats for one in seat.people if one.platform == to.platform)
        today = (world.chats[to.platform].look_up(to.community, person) for person in known)
        if renamed := [person for person in today if person and person not in known]:
            transact(world, lambda transaction: _rename(transaction, duel, renamed))
    except TryLater:
        return False
    except (Undeliverable, *UNREADABLE):
        return True
    return True


def _rename(transaction: Transaction, duel: Duel, people: Sequence[Person]) -> None:
    settings = transaction.records.peek(League, league_key(duel.league))
    if settings is None or settings.joined:
        return
    league = LeagueContext(transaction, settings)
    for player in (enrol(league, person, None) for person in people if find_player(league, person)):
        for open_duel in league.duels(player.duels):
            for seat in (open_duel.seats[number] for number in open_duel.seats_of(player.id)):
                seat.name, seat.people = player.name, player.accounts_from(seat.people[0])
