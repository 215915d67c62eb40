"""Looking into a stored duel, to choose a move."""

from engine.league.model.context import LeagueContext
from engine.league.model.duel_log import log_entries
from engine.league.model.leagues import League, league_key
from engine.league.model.live_duels import LiveDuel
from engine.league.results.duel_records import record_of
from engine.ports.world import World
from engine.rules.registry import game_named
from engine.storage.transaction import Transaction
from engine.storage.unit_of_work import UnitOfWork


def live(duel):
    return LiveDuel.of(game_named(duel.game), duel)


def game_and_state(duel):
    return live(duel).game, live(duel).state


def league_in(store, league):
    transaction = Transaction(
        World(store=store, timers=None, chats={}, clock=int, entropy=str, pause=None, report=None, read_rows=None)
    )
    return LeagueContext(transaction, transaction.records.peek(League, league_key(league)))


def record_in(store, duel):
    """The record that `log` would attach."""
    league = league_in(store, duel.league)
    return record_of(league, duel, log_entries(league.records, duel))


def logged_steps(store, duel):
    return [step for entry in log_entries(UnitOfWork(store), duel) for step in entry.steps]
