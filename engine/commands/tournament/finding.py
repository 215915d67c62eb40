"""Working out which tournament a command means: from its id, or else as the only one that fits."""

from collections.abc import Callable

from engine.commands.call import Call
from engine.league.tournaments.records import TOURNAMENT_ID, Tournament, open_tournaments, tournament_key
from engine.league.tournaments.wording import called, title
from engine.messages import joined, line
from engine.refusals import Ambiguous, Illegal, NotFound
from engine.words import squash

_STATES = {"open": "has not started", "running": "has started", "finished": "is over", "cancelled": "was cancelled"}


def named_tournament(call: Call) -> Tournament | None:
    """By its id, or by its name if it is not over."""
    scene, said = call.scene, call.said
    if typed := next((word for word in said.words if TOURNAMENT_ID.fullmatch(squash(word))), None):
        said.words.remove(typed)
        if tournament := scene.books.peek(Tournament, tournament_key(scene.id, squash(typed))):
            return tournament
        raise NotFound("This league has no tournament {id}. `tournament list` shows them all.", id=squash(typed))
    by_name = {squash(each.name): each for each in open_tournaments(scene.books, scene.id) if each.name}
    if quoted := next((quote for quote in said.quotes if squash(quote) in by_name), None):
        said.quotes.remove(quoted)
    return by_name.get(squash(quoted) if quoted else said.take(by_name) or "")


def meant_tournament(call: Call, verb: str, fits: Callable[[Tournament], object]) -> Tournament:
    """If none fits, it is still the only one under way, so that the refusal can say what is wrong."""
    if named := named_tournament(call):
        return named
    under_way = open_tournaments(call.scene.books, call.scene.id)
    fitting = [each for each in under_way if fits(each)] or under_way
    if not fitting:
        raise NotFound("No tournament is under way. A mod opens one with `tournament create`.")
    if len(fitting) > 1:
        choices = (
            line("`tournament {verb} {id}` for {name}", verb=verb, id=each.id, name=called(each)) for each in fitting
        )
        raise Ambiguous("Which tournament do you mean? Add its id: {choices}", choices=joined(choices, "; "))
    return fitting[0]


def check_phase(tournament: Tournament, phases: tuple[str, ...], otherwise: str) -> None:
    if tournament.phase not in phases:
        raise Illegal(
            "{title} {state}, so {otherwise}. See `tournament show {id}`.",
            title=title(tournament),
            state=_STATES[tournament.phase],
            otherwise=otherwise,
            id=tournament.id,
        )
