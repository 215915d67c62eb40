"""`duelbot setup service`, and the daily backup that its unit asks for."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from adapters.store.sqlite import SqliteStore
from engine.text.words import DAY
from handlers.cli.daily_backup import KEPT, DailyBackup
from tests.support.club import START
from tests.support.deployment import eventually
from tests.support.operator import Shell
from tests.support.terminal import DUELBOT

slow = pytest.mark.slow


def unit_in(folder):
    """As printed by a duelbot that is installed there."""
    folder.mkdir()
    (folder / "duelbot").symlink_to(DUELBOT)
    (folder / ".env").write_text("DUELBOT_STORE=duelbot.db\n")
    command = ["./duelbot", "setup", "service", "--port", "0", "--env-file", ".env"]
    return subprocess.check_output(command, cwd=folder, text=True)


FOLDERS = ["plain", "my duels 100%h", 'Zoë\'s "$HOME" \\']


@slow
@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="`make test-slow` installs it where there is apt-get")
@pytest.mark.parametrize("name", FOLDERS)
def test_systemd_accepts_the_unit_without_a_remark(tmp_path, name):
    unit = tmp_path / "duelbot.service"
    unit.write_text(unit_in(tmp_path / name))
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, verified.stdout + verified.stderr) == (0, "")


@slow
@pytest.mark.parametrize("name", FOLDERS)
def test_the_units_command_serves_and_makes_a_backup_that_can_be_imported(tmp_path, name, cli):
    folder = tmp_path / name
    fields = dict(re.findall(r"^(\w+)=(.*)", unit_in(folder).replace("%%", "%"), re.M))
    cli.club(str(folder / "duelbot.db")).say("alice", "challenge @bob")
    command = shlex.split(fields["ExecStart"].replace("$$", "$"))
    with subprocess.Popen(command, cwd=fields["WorkingDirectory"], env={"PATH": os.defpath}) as service:
        try:
            (backup,) = eventually(lambda: list(folder.glob("backups/*.jsonl")))
        finally:
            service.terminate()
    assert (service.returncode, fields["User"], backup.stat().st_mode & 0o777) == (0, folder.owner(), 0o600)
    cli.run("import --store restored.db", backup)
    assert [item for item in SqliteStore("restored.db").scan() if item.kind == "duel"]


def test_a_unit_needs_settings_in_the_file_and_warns_of_those_that_only_the_shell_has(cli):
    shell = Shell().export(ENV_FILE="", STORE="duelbot.db", ADMINS="slack:U1")
    refused = shell.run("setup service")
    assert (refused.exit_code, refused.stdout) == (1, "")
    Path(".env").write_text("DUELBOT_STORE=duelbot.db")
    assert re.findall(r"DUELBOT_\w+", shell.run("setup service").stderr) == ["DUELBOT_ADMINS"]


def test_each_day_gets_one_backup_and_only_old_backups_are_deleted(tmp_path):
    told, own = [], tmp_path / "duelbot-before-upgrading.jsonl"
    own.touch()
    backup = DailyBackup(SqliteStore(":memory:"), tmp_path, told.append)
    for half_days in range(2 * (KEPT + 3)):
        backup.make_if_due(START // DAY * DAY + half_days * DAY // 2)
    made = [Path(line.removesuffix(".").partition(" to ")[2]) for line in told]
    assert (len(made), set(tmp_path.iterdir())) == (KEPT + 3, {own, *made[3:]})


def test_a_backup_that_fails_is_told_and_made_later(tmp_path):
    told, folder = [], tmp_path / "backups"
    folder.touch()
    backup = DailyBackup(SqliteStore(":memory:"), folder, told.append)
    backup.make_if_due(START)
    folder.unlink()
    backup.make_if_due(START + 600)
    assert ("failed" in told[0], len(list(folder.iterdir()))) == (True, 1)
