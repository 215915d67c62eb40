"""Every command but the demo reads `.env`."""

import os
import subprocess
import sys
from pathlib import Path

import click
import pytest

from adapters.store.sqlite import SqliteStore
from handlers.cli import COMMANDS, main
from tests.handlers.demo.running import running_demo
from tests.support.operator import Shell, lines, stand_in_for
from tests.support.telegram import TOKEN

NAME = "DUELBOT_TELEGRAM_BOT_TOKEN"
ENV = Path(".env")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DUELBOT_ENV_FILE")
    return tmp_path


@pytest.fixture
def shell(folder):
    with stand_in_for("telegram") as telegram:
        yield Shell().export(TELEGRAM_API_URL=telegram.url)


def connects(result):
    return result.exit_code == 0 and "The token is for" in result.output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(shell, encoding, end):
    ENV.write_bytes(f"{NAME}={TOKEN}{end}# Zoë's bot{end}".encode(encoding))
    assert connects(shell.run("setup telegram"))


@pytest.mark.parametrize("line", ["export {}='{}'", '  {} = "{}"  # ours', "{}=\u00a0{}\t", "{0}=1:old\n\n{0}={1}"])
def test_a_line_reads_the_same_however_it_was_typed(shell, line):
    ENV.write_text(line.format(NAME, TOKEN))
    assert connects(shell.run("setup telegram"))


@pytest.mark.parametrize(
    "line",
    [
        *("{1}", "{} {}", "{}: {}", "set {}={}", "$env:{}='{}'", "{}='{}", "{}={}'", "{}=“{}”", "{}=\u200b{}"),
        *('{}="{}\nDUELBOT_ADMINS="', 'DUELBOT_STORE="C:\\new\\duelbot.db"', "{}=\0{}"),
    ],
)
def test_a_line_that_cannot_be_read_is_named_and_not_shown(shell, line):
    ENV.write_text("DUELBOT_ADMINS=\n\n" + line.format(NAME, TOKEN) + "\n")
    result = shell.run("setup telegram")
    assert (result.exit_code, "line 3 " in result.output.lower(), ".env" in result.output) == (1, True, True)
    assert TOKEN not in result.output


def test_the_real_environment_comes_first_and_doctor_says_so(shell):
    ENV.write_text(f"{NAME}=1:old")
    assert connects(shell.export(TELEGRAM_BOT_TOKEN=TOKEN).run("setup telegram"))
    assert NAME in lines(shell.run("doctor"), "warn")


@pytest.mark.parametrize("command", ["{} setup telegram", "setup {} telegram", "setup telegram {}"])
def test_a_named_file_takes_the_usual_ones_place_and_must_exist(shell, command):
    ENV.write_text("not even settings")
    missing = shell.run(command.format("--env-file other.env"))
    assert (missing.exit_code, "other.env" in missing.output) == (1, True)
    Path("other.env").write_text(f"{NAME}={TOKEN}")
    assert connects(shell.run(command.format("--env-file other.env")))


@pytest.mark.parametrize("name", [name for name in COMMANDS if name != "demo"])
def test_every_command_reads_it_and_still_gives_help_when_it_is_broken(folder, name):
    ENV.write_text("DUELBOT_BROKEN")
    command = main.get_command(click.Context(main), name)
    for words in [f"{name} {under}" for under in getattr(command, "commands", [""])]:
        assert "Line 1 " in Shell().run(words).output
        assert "--env-file" in Shell().run(f"{words} --help").output


def test_the_demo_reads_none(folder):
    ENV.write_text("DUELBOT_BROKEN")
    with running_demo("--empty") as address:
        assert address


def test_no_lambda_can_read_one():
    probe = "import sys, handlers.webhook, handlers.courier, handlers.timeout, handlers.web; print(*sys.modules)"
    assert "dotenv" not in subprocess.check_output([sys.executable, "-c", probe], text=True).split()


def test_a_store_is_taken_literally_and_found_from_the_files_own_folder(folder):
    Path("bot").mkdir()
    Path("bot/.env").write_text('DUELBOT_STORE="${HOME}.db"')
    SqliteStore("bot/${HOME}.db").close()
    assert Shell().run("export --list --env-file bot/.env").exit_code == 0
    assert "DUELBOT_STORE" not in os.environ


def test_neither_a_parent_folders_file_nor_a_folder_of_that_name_is_read(folder, monkeypatch):
    ENV.write_text("DUELBOT_BROKEN")
    Path("inner/.env").mkdir(parents=True)
    monkeypatch.chdir("inner")
    assert Shell().run("setup telegram").exit_code == 0


def test_a_developers_own_file_does_not_reach_the_tests(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ENV.write_text("DUELBOT_BROKEN")
    assert Shell().run("setup telegram").exit_code == 0


@pytest.mark.parametrize(("mode", "warns"), [(0o600, False), (0o640, True), (0o604, True)])
def test_doctor_warns_if_others_can_read_it(shell, mode, warns):
    ENV.write_text(f"{NAME}={TOKEN}")
    ENV.chmod(mode)
    assert ("chmod 600" in lines(shell.run("doctor"), "warn")) == warns


def test_another_programs_file_is_left_unread(shell):
    ENV.write_text("if test -f other; then . other; fi\nAWS_PROFILE=theirs")
    assert connects(shell.export(TELEGRAM_BOT_TOKEN=TOKEN).run("setup telegram"))
