"""Working out which tournament a command means: from its id, or else as the only one that fits."""

from collections.abc import Callable

from engine.commands.core.context import CommandContext
from engine.league.duels.tournament_wording import kind, title
from engine.league.model.duels import TOURNAMENT_ID
from engine.league.model.tournaments import Tournament, listed_ids, open_tournaments, tournaments_of
from engine.text.messages import Line, UserText, joined, line
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import find, squash

MOST_LISTED = 8

_STATES = {"open": "has not started", "running": "has started", "finished": "is over", "cancelled": "was cancelled"}


def named_tournament(ctx: CommandContext) -> Tournament | None:
    """By its id, or by its name if it is on the first page of the list. Of two namesakes, the later is meant."""
    league, args = ctx.league, ctx.args
    if typed := args.take_word(lambda word: TOURNAMENT_ID.fullmatch(squash(word))):
        if found := tournaments_of(league.records, league.id, [squash(typed)]):
            return found[0]
        raise NotFound("This league has no tournament {id}. `tournament list` shows them all.", id=squash(typed))
    if not (args.words or args.quotes):
        return None
    listed = tournaments_of(league.records, league.id, listed_ids(league.records, league.id)[:MOST_LISTED])
    by_name = {each.name: each for each in reversed(listed) if each.name}
    if quoted := next((quote for quote in args.quotes if find(quote, by_name)), None):
        args.take_quotes(1, args.quotes.index(quoted))
    return by_name.get((find(quoted, reversed(by_name)) if quoted else args.take(by_name)) or "")


def meant_tournament(ctx: CommandContext, verb: str, fits: Callable[[Tournament], object]) -> Tournament:
    """If none fits, it is still the only one under way, so that the refusal can say what is wrong."""
    check_no_mention(ctx)
    if named := named_tournament(ctx):
        return named
    under_way = open_tournaments(ctx.league.records, ctx.league.id)
    fitting = [each for each in under_way if fits(each)] or under_way
    if not fitting:
        raise NotFound("No tournament is under way. A mod opens one with `tournament create`.")
    if len(fitting) > 1:
        choices = (
            line("`tournament {verb} {id}` for {name}", verb=verb, id=each.id, name=_known_as(ctx, each))
            for each in fitting
        )
        raise Ambiguous("Which tournament do you mean? Add its id: {choices}.", choices=joined(choices, "; "))
    return fitting[0]


def check_no_mention(ctx: CommandContext) -> None:
    """Passing over it would have `leave @player` withdraw the sender, and `cancel @player` end it for everyone."""
    if ctx.args.people:
        raise Unreadable(
            "That command takes no mention, so nothing has changed. Players join and leave for themselves, "
            "and a mod takes one out with `tournament disqualify @player`."
        )


def check_phase(tournament: Tournament, phases: tuple[str, ...], otherwise: str) -> None:
    if tournament.phase not in phases:
        raise Illegal(
            "{title} {state}, so {otherwise}. See `tournament show {id}`.",
            title=title(tournament),
            state=_STATES[tournament.phase],
            otherwise=otherwise,
            id=tournament.id,
        )


def _known_as(ctx: CommandContext, tournament: Tournament) -> UserText | Line:
    return UserText(tournament.name) if tournament.name else line("the {kind}", kind=kind(ctx.league, tournament))
