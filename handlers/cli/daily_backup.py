"""The daily export that `duelbot serve --backups` makes."""

import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from engine.ports.store import Store, Unavailable
from engine.text.refusals import Refusal
from handlers import telemetry, wiring
from handlers.cli.export import write_export

KEPT = 14
LOOK_EVERY = 600
"""Seconds. Looking for the day's file, rather than waiting a day, makes up for a restart, a sleep or a failure."""

_ANY_DAY = "duelbot-????-??-??.jsonl"


class DailyBackup:
    """It needs a connection of its own, since a store is busy while it gives a snapshot."""

    def __init__(self, store: Store, folder: Path, tell: Callable[[str], None]) -> None:
        self._store, self._folder, self._tell = store, folder, tell

    def start(self) -> None:
        def loop() -> None:
            while True:
                telemetry.survives("backup", partial(self.make_if_due, wiring.now()))
                time.sleep(LOOK_EVERY)

        threading.Thread(target=loop, name="backup", daemon=True).start()

    def make_if_due(self, now: int) -> None:
        """Old ones go only after a new one is whole. One damaged item is named, and stops no backup."""
        file = self._folder / f"duelbot-{datetime.fromtimestamp(now, UTC):%Y-%m-%d}.jsonl"
        try:
            if file.exists():
                return
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            write_export(self._store, str(file), now, on_unreadable=self._tell)
            earlier = sorted(set(self._folder.glob(_ANY_DAY)) - {file}, reverse=True)
            for old in [*earlier[KEPT - 1 :], *self._folder.glob(f".{_ANY_DAY}.*.partial")]:
                old.unlink()
        except (OSError, Refusal, Unavailable) as fault:
            self._tell(f"The backup in {self._folder} failed, and is tried again in 10 minutes: {fault}")
        else:
            self._tell(f"Backed up to {file}.")
