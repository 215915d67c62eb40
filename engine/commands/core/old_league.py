"""Asking about the league that a community has left, which is kept read-only."""

from copy import deepcopy

from msgspec.structs import replace

from engine.commands.core.command_line import Arguments
from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League
from engine.storage.transaction import Transaction
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Line, Message, line
from engine.text.refusals import Illegal
from engine.text.words import squash, take

_QUESTIONS = (
    *("standings", "stats", "sheet", "fighters", "players", "log", "status", "duels", "rules", "help"),
    *("mod log", "mod standings", "mod game list", "mod game show", "tournament show", "tournament list"),
)
_REMOVALS = ("mod erase", "mod redact")
"""Personal data can always be removed."""


def old_league_context(transaction: Transaction, settings: League, args: Arguments) -> LeagueContext:
    """A question gets a unit of work that is never committed, so that not even its side effects change the league."""
    words = [word for word in args.words if squash(word) not in (*settings.known_games, args.duel_id())]
    if take(words, _REMOVALS)[0]:
        return LeagueContext(transaction, settings)
    is_question = take(words, _QUESTIONS)[0] if words else not args.people
    if not is_question:
        raise Illegal(
            "That belongs to this community's old league, which is read-only. {advice}",
            advice=how_to_ask(settings.league),
        )
    league = LeagueContext(transaction, deepcopy(settings))
    league.records = UnitOfWork(transaction.world.store)
    return league


def how_to_ask(league: str) -> Line:
    return line("To look back, send `standings league={id}`, `sheet league={id}` or `log <id> league={id}`.", id=league)


def with_old_league_note(league: LeagueContext, answer: Message | None) -> Message | None:
    """An answer from an old league says so, since the commands that it suggests would go to the new one."""
    if answer is None or league.records is league.transaction.records:
        return answer
    label = line("This is from the old league, which is read-only. Add league={id} to ask it more.", id=league.id)
    return replace(answer, blocks=(*answer.blocks, label))
