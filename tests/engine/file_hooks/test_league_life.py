"""A league's own games in spreadsheets, backups, redaction and the store's bill."""

from engine.bouts.verification import verify
from engine.league.model import game_files
from tests.engine.league.linking.clubs import NORTH, OLD, Clubs
from tests.handlers.pages.spectator import PagesClub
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

    lists = ("help", "help challenge", "mod game list", "mod help", "mod set", "standings taps", "stats", "nonsense")
    assert [files_read("maude", command) for command in lists] == [0] * len(lists)
    assert [files_read("alice", "wait"), files_read("bob", "wait")] == [1, 0]


def test_redacting_a_word_of_the_file_leaves_its_fighters_and_records_whole(club):
    club.say("alice", 'create scars "Sword Saint" arms=sword')
    duel = club.start("alice", "bob", "scars")
    club.play_out(duel)
    club.say("maude", 'mod redact "sword" confirm=yes')
    club.wait("1h")
    assert "Saint" not in club.say("alice", "sheet")
    assert "Arms sword" in club.say("alice", "sheet")
    assert verify(club.say("bob", f"log {duel}").files[0].text)


def test_every_page_shows_duels_of_a_game_that_was_replaced_and_then_removed():
    club = PagesClub()
    club.install("old-scars", SCARS.replace("bars.hp", "bars.score = { start = 1, per = 2 }\nbars.hp"))
    ended, running = club.won("alice", "bob", "old-scars"), club.start("carol", "dave", "old-scars")
    club.say("carol", "hit")
    club.install("old-scars", TAPS.replace('"Taps"', '"<i>Taps</i>"'))
    club.say("maude", "mod game remove old-scars confirm=yes")
    pages = club.every_page()
    assert all(any(path.endswith(duel) and "score" in pages[path] for path in pages) for duel in (ended, running))
    assert any("<i>Taps</i>" in page for page in pages.values())
    assert not any("<i>Taps" in page.source for page in pages.values())


def test_a_community_that_joins_another_league_plays_its_games_and_can_fetch_its_old_files():
    club = Clubs()
    club.install("scars", SCARS)
    club.add_game("taps", TAPS, **NORTH)
    assert f"mod game show <name> league={OLD}" in club.join()
    assert club.say("maude", f"mod game show taps league={OLD}", **NORTH).files[0].text == TAPS
    club.refused("maude", f"mod game remove taps confirm=yes league={OLD}", **NORTH)
    assert "begins" in club.say("nina", "solo scars", **NORTH)
