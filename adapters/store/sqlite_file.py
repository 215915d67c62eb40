"""Opening a SQLite store: its privacy, its durability and its schema."""

import sqlite3
import time
from contextlib import ExitStack, suppress
from pathlib import Path

from adapters.settings import BadSetting

IN_MEMORY = ":memory:"
APPLICATION_ID = int.from_bytes(b"duel")
SCHEMA_VERSION = 1
SCHEMA = (
    """CREATE TABLE items (
        pk TEXT NOT NULL, sk TEXT NOT NULL, kind TEXT NOT NULL, format INTEGER NOT NULL, version TEXT NOT NULL,
        due INTEGER, list TEXT, list_order TEXT, expires INTEGER, body TEXT NOT NULL,
        PRIMARY KEY (pk, sk)
    )""",
    "CREATE INDEX by_due ON items (due, pk, sk) WHERE due IS NOT NULL",
    "CREATE INDEX by_listing ON items (list, list_order, pk, sk) WHERE list IS NOT NULL",
    "CREATE INDEX by_expiry ON items (expires) WHERE expires IS NOT NULL",
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)


class CannotOpen(BadSetting):
    """The path cannot serve as a store. The message names it and says why, for the operator."""

    def __init__(self, path: str, why: object) -> None:
        super().__init__(f"Cannot open the store {path}: {why}.")


def connect(path: str, patience: float) -> sqlite3.Connection:
    try:
        with ExitStack() as on_failure:
            db = sqlite3.connect(_private_file(path), timeout=patience, isolation_level=None, check_same_thread=False)
            on_failure.callback(db.close)
            db.execute("PRAGMA synchronous = FULL")
            db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
            _ensure_schema(db, path)
            _use_write_ahead_log(db, patience)
            on_failure.pop_all()
            return db
    except OSError as error:
        raise CannotOpen(path, error.strerror) from error
    except sqlite3.DatabaseError as error:
        raise CannotOpen(path, error) from error


def _private_file(path: str) -> Path | str:
    """The file holds live dice seeds. SQLite gives its log the same permissions."""
    if path == IN_MEMORY:
        return path
    file = Path(path).expanduser().resolve()
    with suppress(FileExistsError):
        file.touch(mode=0o600, exist_ok=False)
    return file


def _ensure_schema(db: sqlite3.Connection, path: str) -> None:
    with db:
        db.execute("BEGIN IMMEDIATE")
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in SCHEMA:
                db.execute(statement)
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
        raise CannotOpen(path, "it is another program's database")
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > SCHEMA_VERSION:
        why = f"it has schema version {version}, and this duelbot reads up to {SCHEMA_VERSION}. Upgrade duelbot"
        raise CannotOpen(path, why)


def _use_write_ahead_log(db: sqlite3.Connection, patience: float) -> None:
    """SQLite does not wait for the lock that this change needs, and another process may be opening the file too."""
    give_up_at = time.monotonic() + patience
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)
