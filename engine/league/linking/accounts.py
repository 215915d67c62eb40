"""Adding an account to a player.

Any command enrols its sender, so the account comes with a spare player of its own. That one hands over what
little it can have, and stays as a forwarding address, since blocks and old challenges hold its id.
"""

from engine.league.duels import holidays
from engine.league.members.membership import display_name
from engine.league.members.namesakes import give_name, give_up_name
from engine.league.members.purses import Purse
from engine.league.model.context import LeagueContext
from engine.league.model.players import MOST_OPEN_DUELS, Handle, Membership, Player, handle_key, membership_key
from engine.league.model.tournaments import Tournament, open_tournaments
from engine.league.results.standings import Standing
from engine.ports.store import Key
from engine.text.messages import Time
from engine.text.refusals import Illegal

MOST_ACCOUNTS = 6

_HISTORY = ("fighter#", "played#", "moved-purse#")


def add_accounts(league: LeagueContext, player: Player, spare: Player) -> None:
    _check_unused(league, spare)
    _check_not_entered(league, spare)
    _check_room(player, spare)
    for person in spare.people:
        league.records.need(Membership, membership_key(league.id, person.account)).player = player.id
        handle = league.records.get(Handle, handle_key(league.id, person)) if person.handle else None
        if handle and handle.player == spare.id:
            handle.player = player.id
    player.people += spare.people
    player.duels += spare.duels
    player.earlier_ids += spare.ids
    player.home = player.home or spare.home
    player.roles = list(dict.fromkeys([*player.roles, *spare.roles]))
    player.blocked = [other for other in dict.fromkeys([*player.blocked, *spare.blocked]) if other not in player.ids]
    league.settings.mods = list(dict.fromkeys(player.id if mod == spare.id else mod for mod in league.settings.mods))
    give_up_name(league, spare)
    if not player.is_nameless:  # they may have been numbered only because of their own other account
        give_up_name(league, player)
        give_name(league, player, display_name(player.people[0]))
    _reseat(league, player)
    holidays.update_duels(league, player)
    league.records.add(Player(league=league.id, id=spare.id, name="(a linked account)", people=[], linked_to=player.id))


def _check_unused(league: LeagueContext, spare: Player) -> None:
    if spare.banned:
        raise Illegal("This account is banned from duelling in this league, so it cannot be linked.")
    if (until := max(spare.muted_until, spare.silenced_until)) > league.now:
        raise Illegal("This account is muted until {at}, and cannot be linked before then.", at=Time(until))
    season, games = league.settings.season, league.settings.known_games
    keys = (Standing.key_of(league=league.id, player=spare.id, game=game, season=season) for game in games)
    opened = league.records.peek_all(Standing, keys)
    if spare.fighters or opened or any(league.records.has_any(Key(spare.key.partition, kept)) for kept in _HISTORY):
        raise Illegal(
            "This account has had a fighter or a result in this league, and records are never merged. "
            "If your other account has had neither, link the other way round: send `link` from this one."
        )
    purses = league.records.peek_all(Purse, (Purse.key_of(league=league.id, player=spare.id, game=g) for g in games))
    if any(purse.has_gifts for purse in purses):
        raise Illegal(
            "This account has given or had a gift in this league, and purses are never merged. "
            "If your other account is unused, link the other way round: send `link` from this one."
        )


def _check_not_entered(league: LeagueContext, spare: Player) -> None:
    """One can join without a fighter, and the entry would be left with nobody to play it."""
    for listed in open_tournaments(league.records, league.id):
        if league.records.need(Tournament, listed.key).has_in(spare.id):
            template = "This account is entered in tournament {id}. Send `tournament leave {id}` from it first."
            raise Illegal(template, id=listed.id)


def _check_room(player: Player, spare: Player) -> None:
    if len(player.people) + len(spare.people) > MOST_ACCOUNTS:
        raise Illegal("A player can have at most {most} accounts.", most=MOST_ACCOUNTS)
    if shared := next((duel for duel in spare.duels if duel in player.duels), None):
        raise Illegal("Challenge {id} is between these two accounts. `decline {id}` first.", id=shared)
    if len(player.duels) + len(spare.duels) > MOST_OPEN_DUELS:
        template = "These accounts have over {most} open duels between them. `decline` some first."
        raise Illegal(template, most=MOST_OPEN_DUELS)


def _reseat(league: LeagueContext, player: Player) -> None:
    """A seat holds a copy of its player's accounts, led by the one that sits there."""
    for duel in league.duels(player.duels):
        for seat in duel.seats:
            if seat.player in player.ids:
                seat.player, seat.name = player.id, player.name
                seat.people = player.accounts_from(seat.people[0])
