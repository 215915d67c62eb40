"""A league's own games in spreadsheets, backups, redaction and the store's bill."""

from engine.bouts.verification import verify
from engine.league.model import game_files
from tests.support.game_files import SCARS, TAPS


def test_a_spreadsheet_brings_a_veteran_with_its_rolls_wounds_and_gold(cli):
    club = cli.club("a.db")
    club.install("scars", SCARS)
    rows = "Name,Power,Luck,Arms,XP,Wounds,Gold\nAsh,9,107,Sword,12,2,350\n"
    cli.run("import --csv - --league room:room --store a.db --yes", typed=rows)
    club.say("alice", "claim Ash")
    club.say("maude", "mod approve @alice")
    sheet = club.say("alice", "sheet")
    assert all(words in sheet for words in ("Arms sword, power 9, luck 107", "xp 12, wounds 2", "350 gold"))
    club.play_out(club.start("alice", "bob", "scars"))


def test_a_backup_brings_every_version_that_a_duel_needs(cli):
    club = cli.club("a.db")
    club.install("scars", SCARS)
    duel = club.start("alice", "bob", "scars")
    club.install("scars", TAPS)
    cli.run("import - --store b.db", typed=cli.piped("export --league room:room --store a.db"))
    game_files._texts.clear()
    moved = cli.club("b.db")
    assert "wounds 3" in moved.play_out(duel)
    assert moved.say("maude", "mod game show scars").files[0].text == TAPS


def test_an_erasure_reaches_the_fighters_of_a_removed_game_and_its_records_still_verify(club):
    club.say("alice", "create scars Zanzibar arms=sword")
    duel = club.start("alice", "bob", "scars")
    club.play_out(duel)
    club.install("scars", TAPS)
    club.say("maude", "mod game remove scars confirm=yes")
    club.say("maude", "mod erase @alice confirm=yes")
    club.wait("1h")
    assert not [key for key, body in club.records().items() if "Zanzibar" in body]
    assert verify(club.say("bob", f"log {duel}").files[0].text)


def test_a_file_is_read_once_by_a_cold_process_and_lists_read_none(club, monkeypatch):
    club.install("taps", TAPS)
    club.start("alice", "bob", "scars")
    get, read = club.store.get, []
    monkeypatch.setattr(club.store, "get", lambda keys: read.extend(keys) or get(keys))
    game_files._texts.clear()

    def files_read(name, command):
        read.clear()
        club.send(name, command)
        return sum(key.partition.startswith("game-file#") for key in read)

    lists = ("help", "help challenge", "mod game list", "mod help", "standings taps", "stats", "nonsense")
    assert [files_read("maude", command) for command in lists] == [0] * len(lists)
    assert [files_read("alice", "wait"), files_read("bob", "wait")] == [1, 0]
