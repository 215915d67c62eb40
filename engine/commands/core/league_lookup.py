"""Finding the league and the player that a request belongs to, in as few round trips as it allows."""

from engine.commands.core.command_line import Arguments
from engine.commands.core.context import CommandContext, RetryBinding
from engine.commands.core.mentions import look_up
from engine.commands.core.old_league import old_league_context
from engine.commands.core.player_names import read_spellings
from engine.league.linking.link_codes import live_codes
from engine.league.members.membership import enrol, find_player
from engine.league.model.context import LeagueContext
from engine.league.model.duels import duel_key
from engine.league.model.leagues import Community, League, community_key, league_key, league_of, likely_league
from engine.league.model.players import Membership, Player, likely_player, membership_key, player_key
from engine.ports.chat import Request
from engine.ports.store import Key
from engine.storage.transaction import Transaction
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Line, joined, line
from engine.text.refusals import Ambiguous, Illegal, NotFound
from engine.text.words import squash, take

MOST_LEAGUES = 50


def community_of(request: Request) -> str | None:
    return request.community and f"{request.sender.platform}:{request.community}"


def likely_keys(request: Request, args: Arguments) -> list[Key]:
    """What the request will most likely need. A wrong guess costs a round trip, and nothing else."""
    community = community_of(request)
    league = _named_league(args) or (community and likely_league(community))
    return [*(_keys_in(league, request, args) if league else []), *([community_key(community)] if community else [])]


def open_context(transaction: Transaction, request: Request, args: Arguments, binding: RetryBinding) -> CommandContext:
    named = _named_league(args)
    args.take_option("league")
    if community := community_of(request):
        settings = _local_league(transaction, request, args, community, named)
    else:
        settings = _own_league(transaction, request, args, named)
    if named not in (None, settings.league):
        raise NotFound("That belongs to another league, so nothing has changed.")
    if settings.is_being_imported:
        raise Illegal("This league is being restored from a backup, and its clocks wait. Send that again in a while.")
    league = (
        old_league_context(transaction, settings, args) if settings.joined else LeagueContext(transaction, settings)
    )
    ctx = CommandContext(league, request, args, binding, sender=None)
    if (place := request.postable_place) and settings.includes(place):
        league.settings.offer_home(place)
    if league.id and not request.anonymous:
        person = request.sender
        if not person.name and find_player(league, person) is None:
            person = look_up(ctx, person) or person
        ctx.sender = enrol(league, person, request.place)
    read_spellings(league, args)
    return ctx


def _keys_in(league: str, request: Request, args: Arguments) -> list[Key]:
    account, duel = request.sender.account, args.duel_id()
    return [
        league_key(league),
        membership_key(league, account),
        player_key(league, likely_player(league, account)),
        *([duel_key(league, duel)] if duel else []),
    ]


def _named_league(args: Arguments) -> str | None:
    return next((squash(league)[:20] for league in reversed(args.options.get("league", []))), None)


def _league(records: UnitOfWork, league: str) -> League:
    found = records.peek(League, league_key(league))
    assert found
    return found


def _local_league(
    transaction: Transaction, request: Request, args: Arguments, community: str, named: str | None
) -> League:
    """The community's league or, if that is the one named, the league that it left."""
    records = transaction.records
    if known := records.peek(Community, community_key(community)):
        if named and named == known.former_league:
            return _league(records, named)
        records.load(_keys_in(known.league, request, args))
    return league_of(transaction, community)


def _own_league(transaction: Transaction, request: Request, args: Arguments, named: str | None) -> League:
    """In a private conversation: the one that is named, or else the sender's only one, or else where the duel is."""
    records, account = transaction.records, request.sender.account
    if named and records.peek(Membership, membership_key(named, account)):
        return _league(records, named)
    linking = take(args.words, ["link", "mod link"])[0]
    code = next(iter(live_codes(transaction, request.parts)), None) if linking else None
    if code and linking == "link":
        inviting = _league(records, code.league)
        if any(name.startswith(f"{request.sender.platform}:") for name in inviting.communities) and not inviting.joined:
            return inviting
    leagues = _open_duels_by_league(records, account)
    if code:
        fitting = [league for league in leagues if league != code.league]
    elif linking:  # a link cannot be undone, so nothing is guessed
        fitting = []
    else:
        duel = args.duel_id()
        fitting = [league for league, duels in leagues.items() if (duel in duels if duel else duels)]
    fitting = [named] if named and named in leagues else fitting or list(leagues)
    if len(fitting) > 1 and not named:
        raise Ambiguous(
            "You play in several leagues. Send that in the community that you mean, "
            "or add a duel's id or one of these: {choices}",
            choices=joined((_choice(league, leagues[league]) for league in fitting[:10]), "; "),
        )
    return _league(records, fitting[0]) if fitting else League(league="")


def _open_duels_by_league(records: UnitOfWork, account: str) -> dict[str, list[str]]:
    """A member of a league that was left belongs to the league that their community joined."""
    memberships = records.query(Membership, membership_key("", account), limit=MOST_LEAGUES)
    player_keys = [player_key(member.league, member.player) for member in memberships]
    records.load([*player_keys, *(league_key(member.league) for member in memberships)])
    leagues: dict[str, list[str]] = {}
    for player in records.peek_all(Player, player_keys):
        if successor := _league(records, player.league).joined:
            leagues.setdefault(successor, [])
        else:
            leagues[player.league] = player.duels
    return leagues


def _choice(league: str, duels: list[str]) -> Line:
    return line("league={id} ({duels})", id=league, duels=", ".join(duels[:5]) or "no open duel")
