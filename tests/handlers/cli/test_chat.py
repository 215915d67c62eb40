import json

import pytest
from click.testing import CliRunner

from adapters.chat.attachments import inline
from handlers.cli import main
from tests.support.club import requests_heard


def chat(script, *flags):
    result = CliRunner().invoke(main, ["chat", "--json", *flags], input=script)
    assert result.exit_code == 0, result.output
    return [json.loads(row) for row in result.stdout.splitlines()]


def test_each_message_is_one_line_with_the_input_line_that_caused_it():
    said = chat(
        "alice: /duel challenge @bob dragons\n\nbob: hello\nbob: /duel accept\nbob (private): /duel status\n:wait 3d\n"
    )
    assert [(one["line"], one["to"], one["refused"]) for one in said] == [
        (1, "public", False),
        (4, "public", False),
        (5, "bob", False),
        (6, "public", False),
        (6, "public", False),
    ]
    assert "ran out of time" in said[-1]["text"]


def test_a_refusal_is_marked_and_goes_to_its_sender():
    (said,) = chat("alice: /duel punch")
    assert (said["to"], said["refused"]) == ("alice", True)


def test_a_line_without_a_speaker_is_explained():
    assert [one["refused"] for one in chat("/duel help\n:wait soon")] == [True, True]


def test_a_store_keeps_the_duel_and_the_moved_clock_and_buttons_are_commands(tmp_path):
    store = ("--store", str(tmp_path / "league.db"))
    (challenge,) = chat("alice: /duel challenge @bob\n:wait 2d", *store)
    assert "begins" in chat(f"bob: {challenge['buttons'][0]}\n:wait 1d", *store)[0]["text"]
    assert "ran out of time" in chat(":wait 2d", *store)[-1]["text"]


def test_setting_the_public_address_lets_a_mod_turn_the_pages_on(monkeypatch):
    monkeypatch.delenv("DUELBOT_PUBLIC_URL", raising=False)
    assert "must set DUELBOT_PUBLIC_URL" in chat("maude: /duel mod pages on", "--mod", "maude")[0]["text"]
    monkeypatch.setenv("DUELBOT_PUBLIC_URL", "https://duels.example/")
    assert "https://duels.example/pages/" in chat("maude: /duel mod pages on", "--mod", "maude")[0]["text"]


def test_the_mod_flag_makes_a_mod():
    assert [one["refused"] for one in chat("Maude: /duel mod help\nalice: /duel mod help", "--mod", "maude")] == [
        False,
        True,
    ]


def test_a_script_saved_on_windows_is_read():
    assert not chat("\ufeffalice: /duel help\r\n".encode())[0]["refused"]


def test_without_json_it_opens_with_a_hint():
    assert "alice: /duel challenge @bob" in CliRunner().invoke(main, ["chat"], input="").output


@pytest.mark.parametrize("how", ["", "(private)"])
def test_a_line_can_attach_a_file(tmp_path, monkeypatch, how):
    path, heard = tmp_path / "wands (1).toml", requests_heard(monkeypatch)
    path.write_bytes(b"a\xff")
    chat(f"maude {how} (attach {path}): /duel say (loudly): hello")
    assert [(each.parts, each.attachments, each.private) for each in heard] == [
        (("say (loudly): hello",), (inline(path.name, b"a\xff"),), bool(how))
    ]


def test_a_file_that_cannot_be_attached_is_named_and_its_command_is_not_run(tmp_path):
    (said,) = chat(f"maude (attach {tmp_path}/lost.toml): /duel help")
    assert (said["refused"], "lost.toml" in said["text"]) == (True, True)
