"""A real `duelbot serve` on a machine where things go wrong."""

import resource
import sqlite3
import time
from contextlib import closing

import pytest

from tests.support.deployment import Served

needs_linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit a running process")


class Unlucky(Served):
    """Time spent down is skipped, by starting the next process on a clock that is that far ahead."""

    skipped = 0

    @property
    def prelude(self):
        return f"import time; time.time = lambda real=time.time: real() + {self.skipped}"

    def clock(self):
        return time.time() + self.skipped

    def kill(self):
        self.process.kill()
        self.process.wait()

    def come_back(self, after):
        self.skipped += after
        self.launch()

    def limit(self, kind, most=resource.RLIM_INFINITY):
        resource.prlimit(self.process.pid, kind, (most, resource.RLIM_INFINITY))

    def is_intact(self):
        with closing(sqlite3.connect(self.settings["DUELBOT_STORE"])) as db:
            return db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
