"""Game files at the terminal: `duelbot game`, and `chat --game`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine.game_files.bundled import BUNDLED, STARTER, bundled_text
from handlers.cli import main
from handlers.cli.game_files import name_for

BRAWL = bundled_text(STARTER)
MISSPELT = BRAWL.replace("d4 + me.might", "d4 + me.mihgt").replace("me.hp += 2d6", "me.hpp += 2d6")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("brawl.toml").write_text(BRAWL)
    Path("bad.toml").write_text(MISSPELT)


def duelbot(*words, typed=""):
    return CliRunner().invoke(main, words, input=typed, catch_exceptions=False)


def said(typed, *options):
    result = duelbot("chat", "--json", *options, typed=typed)
    assert result.exit_code == 0, result.output
    messages = [json.loads(row) for row in result.stdout.splitlines()]
    assert not any(message["refused"] for message in messages), messages
    return "\n".join(message["text"] for message in messages)


def line_of(words, text):
    return text[: text.index(words)].count("\n") + 1


def test_a_new_game_passes_its_check_from_a_file_or_a_pipe():
    assert duelbot("game", "new", "mine.toml").exit_code == 0
    from_file, piped = (
        duelbot("game", "check", "mine.toml"),
        duelbot("game", "check", "-", typed=duelbot("game", "new").stdout),
    )
    assert (from_file.exit_code, piped.exit_code) == (0, 0)
    assert from_file.stdout == piped.stdout
    assert "Tavern Brawl" in piped.stdout


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_is_a_starting_point(name):
    assert duelbot("game", "new", "mine.toml", "--from", name).exit_code == 0
    assert Path("mine.toml").read_text("utf-8") == duelbot("game", "new", name).stdout == bundled_text(name)


def test_a_new_game_never_takes_the_place_of_a_file():
    assert duelbot("game", "new", "bad.toml").exit_code == 1
    assert Path("bad.toml").read_text() == MISSPELT


def test_a_check_names_every_fault_with_its_line():
    result = duelbot("game", "check", "bad.toml")
    assert result.exit_code == 1
    assert f"line {line_of('mihgt', MISSPELT)}: " in result.stdout
    assert f"line {line_of('hpp', MISSPELT)}: " in result.stdout


def test_a_check_refuses_what_a_league_would():
    result = duelbot("game", "check", "-", typed=BRAWL.replace("moves.jab", "moves.d24k"))
    assert result.exit_code == 1
    assert f"line {line_of('moves.jab', BRAWL)}: “d24k” would be mistaken" in result.stdout


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_as_windows_saves_it(encoding):
    Path("saved.txt").write_text(BRAWL.replace("Tavern", "Café"), encoding, newline="\r\n")
    expected = duelbot("game", "check", "brawl.toml").stdout.replace("Tavern", "Café")
    assert duelbot("game", "check", "saved.txt").stdout == expected


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("games/My Game (1).toml", "my-game"),
        ("duel-of-swords.toml.txt", "duel-of-swords"),
        ("Épée - Copy.TOML", "epee"),
        ("2024 Knight's_tilt v1.2.toml", "knights_tilt-v1-2"),
        ("the very long title of a game.toml", "the-very-long-title"),
        ("дуэль.toml", "custom"),
    ],
)
def test_a_game_is_named_for_its_file(path, name):
    assert name_for(path) == name


def test_chat_plays_each_file_that_it_is_given():
    Path("My Game (1).toml").write_text(BRAWL.replace("Tavern", "Dock"))
    typed = "alice: /duel challenge @bob my-game\nbob: /duel accept\ncarol: /duel solo brawl\ncarol: /duel jab\n"
    text = said(typed, "--game", "brawl.toml", "--game", "My Game (1).toml")
    assert "Dock Brawl" in text
    assert "Tavern Brawl" in text


@pytest.mark.parametrize("command", [["chat"], ["demo", "--empty", "--port", "0", "--no-browser"]])
@pytest.mark.parametrize(
    ("file", "why"),
    [
        ("bad.toml", "mihgt"),
        ("wolves.toml", "rename"),
        ("brawl (1).toml", "Another file"),
        ("lost.toml", "Cannot read"),
    ],
)
def test_a_room_does_not_open_with_a_game_that_it_cannot_take(command, file, why):
    for copy in ("wolves.toml", "brawl (1).toml"):
        Path(copy).write_text(BRAWL + "\n")
    result = duelbot(*command, "--game", "brawl.toml", "--game", file)
    assert (result.exit_code, result.stdout) == (1, "")
    assert file in result.stderr
    assert why in result.stderr


def test_a_game_is_added_to_a_stored_league_and_a_faulty_one_does_not_replace_it():
    store = ("--store", "league.db")
    said("alice: /duel help\n", *store)
    assert "room:room" in duelbot("game", "add", "brawl.toml", *store).stderr
    assert duelbot("game", "add", "brawl.toml", "--league", "room:room", *store).exit_code == 0
    assert duelbot("game", "add", "bad.toml", "--name", "brawl", "--league", "room:room", *store).exit_code == 1
    text = said("alice: /duel solo brawl\nalice: /duel jab\nmaude: /duel mod log\n", "--mod", "maude", *store)
    assert "Tavern Brawl" in text
    assert text.count("the game brawl") == 1
