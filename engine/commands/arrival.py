"""Finding the league and the player that a request belongs to, in as few round trips as it allows."""

from engine.commands.call import Bound, Call
from engine.commands.grammar import Said
from engine.league.duels import duel_key
from engine.league.leagues import League, community_key, league_key, league_of, likely_league
from engine.league.membership import enrol, find_player
from engine.league.players import Membership, Player, likely_player, membership_key, player_key
from engine.league.scene import Scene
from engine.messages import joined, line
from engine.ports.chat import Request
from engine.ports.store import Key
from engine.refusals import Ambiguous, NotFound
from engine.transaction import Transaction
from engine.words import squash

MOST_LEAGUES = 50


def community_of(request: Request) -> str | None:
    return request.community and f"{request.sender.platform}:{request.community}"


def likely_keys(request: Request, said: Said) -> list[Key]:
    """What the request will most likely need. A wrong guess costs a round trip, and nothing else."""
    community, account = community_of(request), request.sender.account
    league = _named_league(said) or (community and likely_league(community))
    if not league:
        return []
    duel = said.duel_id()
    return [
        league_key(league),
        membership_key(league, account),
        player_key(league, likely_player(league, account)),
        *([community_key(community)] if community else []),
        *([duel_key(league, duel)] if duel else []),
    ]


def arrive(transaction: Transaction, request: Request, said: Said, bound: Bound) -> Call:
    named = _named_league(said)
    said.options.pop("league", None)
    community = community_of(request)
    league = league_of(transaction, community) if community else _own_league(transaction, request, said, named)
    if named not in (None, league.league):
        raise NotFound("That belongs to another league, so nothing has changed.")
    call = Call(Scene(transaction, league), request, said, bound, sender=None)
    league.home = league.home or request.place
    if league.league and not request.anonymous:
        person = request.sender
        if not person.name and find_player(call.scene, person) is None:
            person = call.look_up(person) or person
        call.sender = enrol(call.scene, person, request.place)
    return call


def _named_league(said: Said) -> str | None:
    return next((squash(league)[:20] for league in said.options.get("league", [])), None)


def _own_league(transaction: Transaction, request: Request, said: Said, named: str | None) -> League:
    """In a private conversation: the sender's only league, or else the one where the duel is."""
    books, account = transaction.books, request.sender.account
    if named:
        memberships = books.peek_all(Membership, [membership_key(named, account)])
    else:
        memberships = books.query(Membership, membership_key("", account), limit=MOST_LEAGUES)
    if not memberships:
        return League(league="")
    player_keys = [player_key(member.league, member.player) for member in memberships]
    books.load([*player_keys, *(league_key(member.league) for member in memberships)])
    players, duel = books.peek_all(Player, player_keys), said.duel_id()
    players = [player for player in players if (duel in player.duels if duel else player.duels)] or players
    if len(players) > 1:
        choices = (
            line("league={id} ({duels})", id=player.league, duels=_whereabouts(player)) for player in players[:10]
        )
        raise Ambiguous(
            "You play in several leagues. Send that in the community that you mean, "
            "or add a duel's id or one of these: {choices}",
            choices=joined(choices, "; "),
        )
    league = books.peek(League, league_key(players[0].league))
    assert league
    return league


def _whereabouts(player: Player) -> str:
    return ", ".join(player.duels[:5]) or "no open duel"
