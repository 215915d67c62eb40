"""Finding the league and the player that a request belongs to, in as few round trips as it allows."""

from engine.commands.core.context import Bound, Call
from engine.commands.core.grammar import Said
from engine.commands.core.old_league import former_scene
from engine.commands.core.player_names import read_spellings
from engine.league.linking.link_codes import live_codes
from engine.league.members.membership import enrol, find_player
from engine.league.model.context import Scene
from engine.league.model.duels import duel_key
from engine.league.model.leagues import Community, League, community_key, league_key, league_of, likely_league
from engine.league.model.players import Membership, Player, likely_player, membership_key, player_key
from engine.ports.chat import Request
from engine.ports.store import Key
from engine.storage.transaction import Transaction
from engine.storage.unit_of_work import Books
from engine.text.messages import Line, joined, line
from engine.text.refusals import Ambiguous, Illegal, NotFound
from engine.text.words import squash, take

MOST_LEAGUES = 50


def community_of(request: Request) -> str | None:
    return request.community and f"{request.sender.platform}:{request.community}"


def likely_keys(request: Request, said: Said) -> list[Key]:
    """What the request will most likely need. A wrong guess costs a round trip, and nothing else."""
    community = community_of(request)
    league = _named_league(said) or (community and likely_league(community))
    return [*(_keys_in(league, request, said) if league else []), *([community_key(community)] if community else [])]


def arrive(transaction: Transaction, request: Request, said: Said, bound: Bound) -> Call:
    named = _named_league(said)
    said.options.pop("league", None)
    if community := community_of(request):
        league = _local_league(transaction, request, said, community, named)
    else:
        league = _own_league(transaction, request, said, named)
    if named not in (None, league.league) and not _is_prose(said):
        raise NotFound("That belongs to another league, so nothing has changed.")
    if league.is_being_imported:
        raise Illegal("This league is being restored from a backup, and its clocks wait. Send that again in a while.")
    scene = former_scene(transaction, league, said) if league.joined else Scene(transaction, league)
    call = Call(scene, request, said, bound, sender=None)
    scene.league.offer_home(request.place if request.place and league.includes(request.place) else None)
    if league.league and not request.anonymous:
        person = request.sender
        if not person.name and find_player(scene, person) is None:
            person = call.look_up(person) or person
        call.sender = enrol(scene, person, request.place)
    read_spellings(scene, said)
    return call


def _keys_in(league: str, request: Request, said: Said) -> list[Key]:
    account, duel = request.sender.account, said.duel_id()
    return [
        league_key(league),
        membership_key(league, account),
        player_key(league, likely_player(league, account)),
        *([duel_key(league, duel)] if duel else []),
    ]


def _named_league(said: Said) -> str | None:
    return next((squash(league)[:20] for league in reversed(said.options.get("league", []))), None)


def _is_prose(said: Said) -> bool:
    """In a report, “league = unfair” is part of what happened."""
    return take(said.words, ["report"])[0] is not None


def _league(books: Books, league: str) -> League:
    found = books.peek(League, league_key(league))
    assert found
    return found


def _local_league(transaction: Transaction, request: Request, said: Said, community: str, named: str | None) -> League:
    """The community's league or, if that is the one named, the league that it left."""
    books = transaction.books
    if known := books.peek(Community, community_key(community)):
        if named and named == known.former_league:
            return _league(books, named)
        books.load(_keys_in(known.league, request, said))
    return league_of(transaction, community)


def _own_league(transaction: Transaction, request: Request, said: Said, named: str | None) -> League:
    """In a private conversation: the one that is named, or else the sender's only one, or else where the duel is."""
    books, account = transaction.books, request.sender.account
    if named and books.peek(Membership, membership_key(named, account)):
        return _league(books, named)
    linking = take(said.words, ["link", "mod link"])[0]
    code = next(iter(live_codes(transaction, request.parts)), None) if linking else None
    if code and linking == "link":
        inviting = _league(books, code.league)
        if any(name.startswith(f"{request.sender.platform}:") for name in inviting.communities) and not inviting.joined:
            return inviting
    leagues = _open_duels_by_league(books, account)
    if code:
        fitting = [league for league in leagues if league != code.league]
    elif linking:  # a link cannot be undone, so nothing is guessed
        fitting = []
    else:
        duel = said.duel_id()
        fitting = [league for league, duels in leagues.items() if (duel in duels if duel else duels)]
    fitting = [named] if named and named in leagues else fitting or list(leagues)
    if len(fitting) > 1 and (not named or _is_prose(said)):
        raise Ambiguous(
            "You play in several leagues. Send that in the community that you mean, "
            "or add a duel's id or one of these: {choices}",
            choices=joined((_choice(league, leagues[league]) for league in fitting[:10]), "; "),
        )
    return _league(books, fitting[0]) if fitting else League(league="")


def _open_duels_by_league(books: Books, account: str) -> dict[str, list[str]]:
    """A member of a league that was left belongs to the league that their community joined."""
    memberships = books.query(Membership, membership_key("", account), limit=MOST_LEAGUES)
    player_keys = [player_key(member.league, member.player) for member in memberships]
    books.load([*player_keys, *(league_key(member.league) for member in memberships)])
    leagues: dict[str, list[str]] = {}
    for player in books.peek_all(Player, player_keys):
        if successor := _league(books, player.league).joined:
            leagues.setdefault(successor, [])
        else:
            leagues[player.league] = player.duels
    return leagues


def _choice(league: str, duels: list[str]) -> Line:
    return line("league={id} ({duels})", id=league, duels=", ".join(duels[:5]) or "no open duel")
