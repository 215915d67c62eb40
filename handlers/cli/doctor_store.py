"""`duelbot doctor`'s checks of the store: access, damage, the sweep's heartbeat and the outbox."""

import os
import secrets
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from adapters.chat.installing import Finding, failed, ok, warning
from adapters.settings import STORE, BadSetting
from engine.backups.export import unreadable_item
from engine.backups.export_file import record_in
from engine.commands.core.receipts import Receipt
from engine.league.duels.heartbeat import Heartbeat
from engine.league.duels.outages import WEBHOOKS, Deafness
from engine.league.model.leagues import League
from engine.ports.store import Delete, Put, Store, Unavailable
from engine.storage.outbox_items import OutboxItem, Send, SetAside
from engine.storage.records import Record
from engine.text.messages import Line
from engine.text.people import Place
from engine.text.plain import plain_text, utc_text
from engine.text.refusals import Unreadable
from engine.text.words import DAY, MINUTE, counted, duration_text
from handlers import wiring
from handlers.cli.stores import kinds

STUCK_FOR = 15 * MINUTE
"""Long enough for several sweeps to have tried."""
MOST_NAMED = 5


class StoreChecks:
    def __init__(self, location: str, now: int) -> None:
        self._location = location
        self._on_aws = location.startswith(wiring.DYNAMODB)
        self._now = now
        self.communities: set[str] = set()
        """Each as `platform:id`, once the checks have run."""

    def run(self) -> Iterator[Finding]:
        if not self._location:
            yield failed(f"{STORE} is not set.", "Set it to a SQLite file, such as duelbot.db, or dynamodb://TABLE.")
        elif "://" not in self._location and (absence := _absence(self._location)):
            yield absence
        else:
            try:
                yield from self._examine(wiring.open_store(self._location))
            except BadSetting as fault:
                yield failed(str(fault), f"Check {STORE}, and the file's owner and permissions.")
            except Unavailable as fault:
                yield failed(f"The store cannot be read: {fault}.", self._mend_access)

    def _examine(self, store: Store) -> Iterator[Finding]:
        records, unreadable = self._read(store)
        leagues = [record for record in records if isinstance(record, League)]
        self.communities = {community for league in leagues for community in league.communities}
        yield ok(f"{self._location} can be read, and holds {counted(len(leagues), 'league')}.")
        yield self._writing(store)
        yield _soundness(unreadable)
        for league in leagues:
            if league.is_being_imported:
                text = f"League {league.league} is only half imported, so its commands are refused."
                yield failed(text, "Run the same `duelbot import` again, unless it is still running.")
        yield self._heartbeat(next((record for record in records if isinstance(record, Heartbeat)), None))
        yield from self._deafness([record for record in records if isinstance(record, Deafness)])
        yield self._stuck([record for record in records if isinstance(record, OutboxItem)])
        yield self._set_aside([record for record in records if isinstance(record, SetAside)])

    def _read(self, store: Store) -> tuple[list[Record], list[Line]]:
        """The records that the checks look at, and what is wrong with each item that cannot be read."""
        known, records, unreadable = kinds(), list[Record](), []
        for item in store.scan():
            if item.expires is not None and item.expires <= self._now:
                continue
            try:
                record = record_in(item, known)
            except Unreadable as refusal:
                unreadable.append(unreadable_item(item, refusal))
            else:
                if isinstance(record, Deafness | Heartbeat | League | OutboxItem | SetAside):
                    records.append(record)
        return records, unreadable

    def _writing(self, store: Store) -> Finding:
        """It tries a real record, which an export can take if it meets it."""
        stamp = secrets.token_hex(6)
        trial = Receipt(id=f"doctor-{stamp}", at=self._now).to_item(stamp)
        try:
            store.commit([Put(trial, None)])
            store.commit([Delete(trial.key, stamp)])
        except Unavailable as fault:
            return failed(f"It cannot be written: {fault}.", self._mend_access)
        return ok("It can be written.")

    def _heartbeat(self, heartbeat: Heartbeat | None) -> Finding:
        mend = (
            "Check the stack's sweep schedule, which runs every 5 minutes, and read the timeout function's log."
            if self._on_aws
            else "Start `duelbot serve` on this store."
        )
        if heartbeat is None:
            return warning("The sweep has never run, so no duel can time out yet.", mend)
        if heartbeat.is_ahead(self._now):
            ahead = utc_text(max(heartbeat.at, heartbeat.back_at))
            return failed(
                f"The sweep has run at {ahead}, which is still to come by this machine's clock.",
                f"Set whichever clock is wrong. The next sweep then mends the duels' clocks. {mend}",
            )
        if heartbeat.has_stopped(self._now):
            return failed(f"The sweep last ran at {utc_text(heartbeat.at)}, so no duel is timing out.", mend)
        return ok(f"The sweep ran {duration_text(max(self._now - heartbeat.at, 0))} ago.")

    def _deafness(self, sources: list[Deafness]) -> Iterator[Finding]:
        for deafness in sources:
            if (since := deafness.since(self._now)) is not None:
                is_webhooks = deafness.source == WEBHOOKS
                yield failed(
                    f"duelbot has not heard {deafness.source} since {utc_text(since)}, so clocks are waiting.",
                    "Find out why DUELBOT_HEALTH_URL does not answer, starting with the webhook's log."
                    if is_webhooks
                    else "`duelbot serve` has printed the cause.",
                )

    def _stuck(self, items: list[OutboxItem]) -> Finding:
        stuck = [item for item in items if item.written_at < self._now - STUCK_FOR]
        if not stuck:
            return ok("Nothing is stuck in the outbox.")
        platforms = Counter(item.effect.to.platform for item in stuck if isinstance(item.effect, Send))
        since = utc_text(min(item.written_at for item in stuck))
        return failed(
            f"The outbox has {counted(len(stuck), 'stuck message')}{_tally(platforms)}, the oldest from {since}.",
            "Mend any other failure here, and they go out by themselves. The log's “postponed” lines give the cause.",
        )

    def _set_aside(self, asides: list[SetAside]) -> Finding:
        """They are kept for a month, so only a recent one says that something is wrong now."""
        lost = [aside for aside in asides if not _is_private(aside)]
        if not lost:
            return ok("No public message has been set aside.")
        latest, errors = max(aside.at for aside in lost), Counter(aside.error for aside in lost)
        return (failed if latest > self._now - DAY else warning)(
            f"The courier set aside {counted(len(lost), 'message')}{_tally(errors)}, the last at {utc_text(latest)}.",
            "Mend the cause, such as a revoked token, a deleted channel or a bot that may not post there. "
            "`duelbot outbox` lists them, and can send them again. This stops failing a day after the last.",
        )

    @property
    def _mend_access(self) -> str:
        if self._on_aws:
            return f"Check that {STORE} names the stack's TableName, your AWS Region, and that `aws login` is current."
        return (
            "Check the file's permissions and its disk's free space, and close any program that has it locked. "
            "If it is malformed, restore a backup."
        )


def _absence(location: str) -> Finding | None:
    """Opening a file that is not there would create it, and hide a misspelt path."""
    file = Path(location).expanduser().resolve()
    if location == wiring.IN_MEMORY or os.access(file, os.F_OK):
        return None
    if os.access(file.parent, os.W_OK) and file.parent.is_dir():
        return warning(f"{file} does not exist yet.", f"`duelbot serve` creates it. If it has run, check {STORE}.")
    return failed(f"{file} does not exist, and cannot be created.", f"Set {STORE} to a file in a folder of your own.")


def _soundness(unreadable: list[Line]) -> Finding:
    if not unreadable:
        return ok("Every item is sound.")
    named = " ".join(plain_text([why]) for why in unreadable[:MOST_NAMED])
    return failed(
        f"{counted(len(unreadable), 'item')} cannot be read. {named}",
        "A damaged one needs `duelbot import --replace` of an earlier export: see Restoring in docs/operations.md.",
    )


def _is_private(aside: SetAside) -> bool:
    """People close their DMs, and that is no fault."""
    try:
        effect = msgspec.json.decode(aside.letter, type=OutboxItem).effect
    except msgspec.DecodeError:
        return False
    return isinstance(effect, Send) and not isinstance(effect.to, Place)


def _tally(counts: Counter[str]) -> str:
    return f" ({', '.join(f'{name}: {count}' for name, count in counts.most_common(MOST_NAMED))})" if counts else ""
