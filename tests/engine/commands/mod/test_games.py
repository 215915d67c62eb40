import json

import pytest

from engine.bouts.verification import verify
from engine.ports.chat import NO_ACCESS, TOO_LARGE, Attachment, TryLater, Undeliverable
from tests.support.club import Club
from tests.support.game_files import SLAPS, TAPS, with_moves


@pytest.fixture
def club():
    return Club()


def send_file(club, name, text):
    return club.send("maude", f"mod game add {name}", attachments=[Attachment("game.toml", text=text)])


def test_a_game_is_added_only_once_its_preview_is_confirmed(club):
    preview = club.say("maude", f"mod game add taps\n```toml\n{TAPS}```")
    assert "Taps" in preview.to("maude")
    assert not preview.public
    club.refused("alice", "solo taps")
    club.refused("alice", preview.buttons["Add it"])

    assert "maude added the game taps" in club.press("maude", preview, "Add it").public
    assert "added the game taps" in club.say("maude", "mod log")
    assert "is over" in club.play_out(club.start("alice", "bob", "taps"))
    assert club.press("maude", preview, "Add it").refused


def test_a_preview_lapses_after_an_hour(club):
    preview = send_file(club, "taps", TAPS)
    club.wait("61m")
    club.refused("maude", preview.buttons["Add it"])


def test_a_preview_is_spent_if_the_game_changes_meanwhile(club):
    preview = send_file(club, "taps", TAPS)
    club.install("taps", SLAPS)
    assert "has changed since" in club.refused("maude", preview.buttons["Add it"])


@pytest.mark.parametrize(
    "name", ["dragons", "Dra-gons", "help", "friendly", "mute", "swiss", "d7k2", "é", "9lives", "x" * 21]
)
def test_a_name_that_could_be_misread_is_refused(club, name):
    club.say("maude", "mod game")
    club.refused("maude", f"mod game add {name}", attachments=[Attachment("game.toml", text=TAPS)])


def test_the_preview_warns_of_a_move_that_hides_a_command(club):
    preview = send_file(club, "taps", TAPS.replace("moves.rest", "moves.log"))
    assert "log is also a command" in preview
    assert "is also a command" not in send_file(club, "taps", TAPS)
    assert not club.press("maude", preview, "Add it").refused


def test_all_faults_come_in_one_answer(club):
    heard = send_file(club, "taps", TAPS.replace("moves.rest", "moves.status").replace("me.power", "me.powre"))
    assert len(heard.shown) == 2  # the first says that it is being checked
    assert "line 5" in heard
    assert "line 6" in heard
    assert not heard.buttons


@pytest.mark.parametrize("entry", ["moves.d2go.do = 'x = 1'", "kinds.wolves = {}"])
def test_a_word_that_chat_would_misread_is_a_fault(club, entry):
    heard = send_file(club, "taps", TAPS + entry)
    assert "would be mistaken" in heard
    assert not heard.buttons


@pytest.mark.parametrize("words", ["wands", "magic wands"])
def test_a_bundled_game_needs_no_file(club, words):
    club.press("maude", club.say("maude", f"mod game add {words}"), "Add it")
    assert "is over" in club.play_out(club.start("alice", "bob", words.split()[0]))


def test_a_league_has_at_most_twenty_games_and_can_still_replace_one(club):
    for number in range(20):
        club.install(f"game{number}", TAPS)
    assert "20 games" in send_file(club, "taps", TAPS)
    club.install("game0", SLAPS)
    club.say("maude", "mod game remove game1 confirm=yes")
    club.install("taps", TAPS)


def test_two_leagues_can_use_one_name(club):
    club.install("taps", TAPS)
    club.add_game("taps", SLAPS, community="other")
    assert "Tap" in club.say("alice", "solo taps").buttons
    assert "Slap" in club.say("alice", "solo taps", community="other").buttons


def test_show_gives_the_file_back(club):
    club.install("taps", TAPS)
    (file,) = club.say("maude", "mod game show taps").files
    assert (file.name, file.text) == ("taps.toml", TAPS)


def test_a_new_version_applies_to_new_challenges_only(club):
    club.install("taps", TAPS)
    running, waiting = club.start("alice", "bob", "taps"), club.say("carol", "challenge @dave taps").duel
    assert "keep the old file" in club.add_game("taps", SLAPS)

    club.say("alice", "tap")
    assert "Tap" in club.say("dave", f"accept {waiting}").buttons
    club.start("erin", "frank", "taps")
    club.refused("erin", "tap")
    club.say("erin", "slap")
    club.play_out(running)
    (record,) = club.say("alice", f"log {running}").files
    assert json.loads(record.text)["game_file"] == TAPS
    verify(record.text)


def test_a_new_version_drops_only_the_house_rules_that_no_longer_fit(club):
    club.install("taps", TAPS)
    club.say("maude", "mod rename taps tap=poke rest=nap")
    assert "are dropped: names.tap." in club.add_game("taps", SLAPS)
    assert "nap" in club.say("alice", "solo taps")


def test_a_removed_game_keeps_its_duels_and_standings_and_takes_no_new_ones(club):
    club.install("taps", TAPS)
    club.say("maude", "mod set default_game=taps")
    duel = club.start("alice", "bob")
    removed = club.press("maude", club.say("maude", "mod game remove taps"), "Yes, remove")
    assert "default game is now dragons" in removed.public

    club.play_out(duel)
    for command in (f"log {duel}", f"status {duel}", "standings taps", "stats", "sheet"):
        assert "Taps" in club.say("alice", command)
    for command in ("challenge @bob taps", "solo taps", f"rematch {duel}", "create taps Ash"):
        assert "does not play taps" in club.refused("alice", command)
    club.refused("maude", "mod set games=taps")
    assert "removed" in club.say("maude", "mod game list")

    club.install("taps", SLAPS)
    club.say("alice", f"rematch {duel}")


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        (TAPS.encode("utf-8-sig"), "Preview"),
        (TAPS.encode("utf-16"), "Preview"),
        (b"\x89PNG\0\xff", "not plain text"),
        (Undeliverable(TOO_LARGE), "64 KB"),
        (Undeliverable(NO_ACCESS), "code block"),
        (TryLater("timeout"), "could not fetch"),
    ],
    ids=["utf-8", "utf-16", "picture", "large", "no access", "timeout"],
)
def test_whatever_comes_of_fetching_an_attachment_the_mod_is_told(club, monkeypatch, outcome, told):
    def fetch(attachment, most):
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    monkeypatch.setattr(club.sandbox.room, "fetch", fetch)
    assert told in club.say("maude", "mod game add taps", attachments=[Attachment("taps.toml", ref="F1")]).to("maude")


def test_a_name_of_two_words_is_told_to_be_one(club):
    assert "Use one word" in club.refused("maude", "mod game add My Game", attachments=[Attachment("a", text=TAPS)])


def test_a_price_is_shown_once_and_in_the_singular(club):
    aimed = "moves.tap.cost.arrows = 1\nmoves.tap.with.aim = ['high', 'low']"
    club.add_game("taps", TAPS.replace("hp = 6", "hp = 6, arrows = 3") + aimed)
    duel = club.say("alice", "challenge @bob taps").duel
    assert "/duel tap high (1 arrow) · /duel tap low (1 arrow)" in club.say("bob", f"accept {duel}")


def test_a_rolled_out_duel_tells_its_rounds_and_not_who_was_ready(club):
    club.add_game("rounds", with_moves(["jab"]))
    club.start("alice", "bob", "rounds")
    club.say("alice", "auto")
    told = club.say("bob", "auto")
    assert (told.text.count("Rowan uses jab."), "is ready" in told) == (9, False)


def test_a_full_stop_is_no_part_of_a_games_name(club):
    club.press("maude", club.say("maude", "mod game add Joust."), "Add it")
    assert club.duel(club.start("alice", "bob", "joust")).game == "joust"
