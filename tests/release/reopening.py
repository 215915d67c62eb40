"""Today's code on a store that the release left, in a community that still shows the release's posts."""

import base64
import json
import sqlite3
import zlib
from contextlib import closing
from itertools import count
from pathlib import Path

from click.testing import CliRunner
from moto.dynamodb.models import dynamodb_backends

from adapters.store.sqlite import SqliteStore
from handlers import timeout
from handlers.cli import main
from tests.deployed.template import ACCOUNT, REGION
from tests.support.deployment import OnLambda, OnOneMachine
from tests.support.slack import Posted
from tests.support.stand_in import Seen

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-1"
HOUR = 3600
LEAGUE_LEFT_AT = 1_800_000_126
BUTTONS_LEFT_AT = 1_800_000_003


def saved(name):
    text = (RELEASE / name).read_text()
    return [json.loads(line) for line in text.splitlines()] if name.endswith(".jsonl") else json.loads(text)


def restored(dump, folder):
    file = folder / "restored.db"
    with closing(sqlite3.connect(file)) as db:
        db.executescript((RELEASE / dump).read_text())
    return file


def imported(export, folder):
    file = folder / "imported.db"
    result = CliRunner().invoke(main, ["import", "--store", str(file), str(export)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return file


class OnItsFile(OnOneMachine):
    """A restart has lost the alarms, so the sweep has to find them."""

    def __init__(self, *platforms, file, **options):
        super().__init__(*platforms, **options)
        self._file = file

    def wrap(self, store):
        store.close()
        self.store = SqliteStore(str(self._file))
        self._stack.callback(self.store.close)
        return self.store

    def contents(self):
        return [(item.kind, item.body) for item in self.items()]

    def wait(self, seconds):
        for passed in range(0, seconds, HOUR):
            super().wait(min(HOUR, seconds - passed))
            self.referee.sweep()
            self.settle()
            super().wait(0)
        assert self.incidents == []


class OnItsTable(OnLambda):
    """No sweep runs unless a test asks, so the stream and the release's own schedules have to do the work."""

    def put(self, items):
        for item in items:
            body = {"B": base64.b64decode(item["body"]["B"])} if "B" in item["body"] else item["body"]
            self.aws.client("dynamodb").put_item(TableName=self.aws.table, Item=item | {"body": body})

    def contents(self):
        """Straight from moto's memory, since a scan after every step would double the test's time."""
        for item in dynamodb_backends[ACCOUNT][REGION].tables[self.aws.table].all_items():
            kind, body = item.attrs["kind"], item.attrs["body"]
            yield kind.value, body.value if body.type == "S" else _inflated(body.value)

    def schedule(self, schedules):
        for schedule in schedules:
            self.aws.client("scheduler").create_schedule(GroupName=self.aws.group, **schedule)

    def wait(self, seconds):
        self.settle()
        super().wait(seconds)

    def sweep(self):
        timeout.handler({"sweep": True}, None)
        self.settle()


def _inflated(body):
    return zlib.decompress(body, -zlib.MAX_WBITS)


def show_again(venue, posts):
    """Put the release's posts back in a stand-in, whose new ids must then differ from those in the receipts."""
    stand_in, shown = venue.stand_in, []
    for counter in {"_ids", "_numbers", "_serial"} & set(vars(stand_in)):
        setattr(stand_in, counter, count(100_000))
    for post in posts:
        seen = Seen(post["to"], "", dict(post["buttons"]), thread=post["thread"])
        if post["address"]:
            _FILE_UNDER[stand_in.platform](stand_in, seen, post["address"])
        stand_in.seen.append(seen)
        shown.append(seen)
    venue.news()
    return shown


def _on_slack(slack, seen, address):
    slack.posted.append(Posted(seen, **address))


def _on_telegram(telegram, seen, address):
    telegram._posted.append((seen, address, dict(seen.buttons)))


def _on_discord(discord, seen, address):
    discord._messages[address["channel"], address["id"]] = seen
    discord._channels[address["channel"]] = seen.to
    if seen.thread:
        discord.threads[seen.thread] = "A duel's thread"


_FILE_UNDER = {"slack": _on_slack, "telegram": _on_telegram, "discord": _on_discord}
