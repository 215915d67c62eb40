"""The operator's side: the real CLI in an empty folder, on a clock that the test sets."""

from itertools import count

from click.testing import CliRunner

from adapters.store.sqlite import SqliteStore
from handlers.cli import main
from tests.support.club import START, Club
from tests.support.paths import ROOT

FIXTURES = ROOT / "tests" / "fixtures"


class OperatorCli:
    def __init__(self):
        self.now = START
        self._seeds = count()

    def run(self, command, *more, typed=None, **environment):
        """A command that must work. Returns all that it printed."""
        return self._invoke(command, more, typed, environment, 0).output

    def fails(self, command, *more, typed=None):
        return self._invoke(command, more, typed, {}, 1).stderr

    def piped(self, command):
        return self._invoke(command, (), None, {}, 0).stdout_bytes

    def club(self, store):
        """Players on a SQLite file or on any store, at the office's time."""
        club = Club(SqliteStore(store) if isinstance(store, str) else store, next(self._seeds))
        club.sandbox.now = max(club.now, self.now)
        return club

    def _invoke(self, command, more, typed, environment, status):
        arguments = [*command.split(), *map(str, more)]
        result = CliRunner().invoke(main, arguments, input=typed, env=environment, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result


def contents(store, *, without=("league", "letter")):
    """A league's own record notes its import, and each alarm is asked for again by a letter."""
    return {item.key: item for item in store.scan() if item.kind not in without}
