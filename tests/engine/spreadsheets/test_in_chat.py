"""A mod moves a community in without a shell."""

from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from adapters.chat.attachments import inline
from engine.ports.chat import Attachment
from tests.support.club import Club

SHEET = "Name,Player,Tribe,Leader,Wins\nCinder,alice,skywing,yes,12\nFrost,@Bob,icewing,no,4\n"
HEADINGS = ["Name", "Player", "Wins"]


@pytest.fixture
def club():
    return Club()


def send(club, content, options=""):
    return club.send("maude", f"mod import {options}", attachments=[inline("sheet", content)])


def load(club, content, options=""):
    return club.press("maude", send(club, content, options), "Load it")


def workbook(**tabs):
    book, file = Workbook(), BytesIO()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        tab.sheet_state = "hidden" if name == "Hidden" else "visible"
        for row in rows:
            tab.append(row)
    book.save(file)
    return file.getvalue()


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def rewritten(content, old, new):
    with ZipFile(BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert any(old in part for part in parts.values())
    return zipped({name: part.replace(old, new) for name, part in parts.items()})


def kinds_stored(club):
    return {item.kind for item in club.store.scan()}


def test_a_sheet_is_loaded_once_and_only_after_a_mod_confirms_its_preview(club):
    assert club.send("alice", "mod import", attachments=[inline("sheet", SHEET)]).refused
    preview = send(club, SHEET)
    assert "Cinder holds the SkyWing throne" in preview
    assert "Cinder" not in club.say("alice", "claim")
    assert club.press("alice", preview, "Load it").refused
    assert "loaded: 2 rows" in club.press("maude", preview, "Load it").public
    assert "Cinder" in club.say("alice", "claim")
    assert "2 rows" in club.say("maude", "mod log")
    assert club.press("maude", preview, "Load it").refused
    assert not send(club, SHEET).buttons
    assert not kinds_stored(club) & {"sheet-upload", "sheet-part"}


def test_a_preview_lapses_after_an_hour(club):
    preview = send(club, SHEET)
    club.wait("61m")
    assert club.press("maude", preview, "Load it").refused


def test_rows_can_be_pasted(club):
    assert "Load it" in club.say("maude", f"mod import\n```\n{SHEET}```").buttons


def test_rows_far_apart_are_checked_against_each_other(club):
    between = "".join(f"D{number},p{number},mudwing,no,1\n" for number in range(60))
    told = send(club, f"{SHEET}{between}cinder,x,mudwing,no,1\nAsh,y,skywing,yes,1\n")
    assert "Row 64: cinder is also in row 2" in told
    assert "Row 65: Ash is marked as a leader" in told
    assert not told.buttons
    assert not kinds_stored(club) & {"sheet-upload", "sheet-part"}


@pytest.mark.slow
def test_the_largest_sheet_is_loaded_whole_and_a_larger_one_is_refused(club):
    rows = [HEADINGS, *([f"Dragon {number}", f"p{number}", number] for number in range(1_001))]
    assert "at most 1,000 rows" in send(club, workbook(Dragons=rows))
    load(club, workbook(Dragons=rows[:-1]))
    assert sum(item.kind == "sheet-row" for item in club.store.scan()) == 1_000


def test_a_workbook_gives_its_dates_flags_numbers_and_saved_formulas(club):
    headings = ["Name", "Tribe", "Leader", "Wins", "Losses", "Last played"]
    book = workbook(Dragons=[headings, ["Cinder", "skywing", True, "=6*2", 3.0, datetime.fromisoformat("2026-03-04")]])
    assert "no saved result" in send(club, book)
    preview = send(club, rewritten(book, b"<f>6*2</f><v />", b"<f>6*2</f><v>12</v>"))
    assert "12-3-0, last 2026-03-04" in preview
    assert "holds the SkyWing throne" in preview
    assert "no saved result" not in preview


def test_the_first_visible_tab_with_headings_is_read_unless_another_is_named(club):
    tabs = {name: [HEADINGS, [fighter, "alice", 1]] for name, fighter in (("Hidden", "Ash"), ("A", "Bo"), ("B", "Cy"))}
    book = workbook(Notes=[["Welcome!"]], **tabs)
    assert "• Bo" in (preview := send(club, book))
    assert "not Notes, B" in preview
    assert "• Cy" in send(club, book, "tab=b")
    assert "Notes" in send(club, book, "tab=nope")


UNREADABLE = {
    "old .xls": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
    ".ods": lambda: zipped({"mimetype": "", "content.xml": ""}),
    "damaged": lambda: workbook(A=[HEADINGS])[:900],
    "not an .xlsx": lambda: zipped({"word/document.xml": "<a/>"}),
    "workbook holds too much": lambda: zipped({"xl/workbook.xml": " " * 5_000_000}),
    "past row": lambda: rewritten(workbook(A=[HEADINGS, ["Ash"]]), b'<row r="2"', b'<row r="999999999"'),
    "formula shows when it fails": lambda: workbook(A=[HEADINGS, ["Ash", "alice", "#REF!"]]),
    "No row has the headings": lambda: workbook(A=[["Hello"]]),
    "too much text": lambda: SHEET + "x" * 300_000,
    "too large to come inside": lambda: bytes(400_000),
    "may have been rounded": lambda: "Name,Wins\nAsh,1.2E+04",
    "at most a year": lambda: "Name,Muted until\nAsh,2072-01-01",
    "not marked as a leader": lambda: "Name,Throne safe until\nAsh,2027-02-01",
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_what_cannot_be_read_is_refused_with_its_cause(club, cause):
    told = send(club, UNREADABLE[cause]())
    assert cause in told
    assert not told.buttons


def test_a_file_that_cannot_be_fetched_is_reported(club):
    assert "could not fetch" in club.send("maude", "mod import", attachments=[Attachment("a.csv", ref="gone")])


def test_the_game_and_the_order_of_dates_can_be_given(club):
    preview = send(club, "Name,Wins,Last played\nAsh,3.00E+02,03/04/2026", "wolves dates=mdy")
    assert "wolves · 300-0-0, last 2026-03-04" in preview


def test_a_sheet_that_suits_several_games_can_be_sent_again_as_its_refusal_advises(club):
    sheet = "Rank,Player,Won\n1,alice,3"
    assert "game=<game>" in send(club, sheet)
    assert "zoids · 3-0-0" in send(club, sheet, "game=zoids")


def test_the_command_line_reads_a_workbook(cli, tmp_path):
    club = cli.club("a.db")
    club.say("maude", "help")
    (file := tmp_path / "a.xlsx").write_bytes(workbook(A=[HEADINGS, ["Ash"]], B=[HEADINGS, ["Cinder", "alice", 3]]))
    cli.run("import --league room:room --store a.db --yes --tab B", file)
    assert "Cinder" in club.say("alice", "claim")


def test_a_mute_and_a_thrones_protection_come_along(club):
    load(club, "Name,Player,Leader,Throne safe until,Muted until\nAsh,alice,yes,2027-02-01,\nBo,bob,,,2027-01-20")
    club.say("alice", "claim Ash")
    club.say("bob", "claim Bo")
    club.say("maude", "mod approve all")
    assert "muted" in club.refused("bob", "challenge @maude")
    club.wait("6d")
    assert "safe from challenge until 2027-02-01" in club.refused("bob", "challenge @alice dragons throne")
    club.wait("12d")
    club.say("bob", "challenge @alice dragons throne")


def test_approving_all_grants_what_matches_and_says_why_the_rest_is_left(club):
    load(club, f"{SHEET}Moss,carol,mudwing,no,1\nStray,,mudwing,no,1\nTide,dave,seawing,yes,9\n")
    for player, name in (("mallory", "Cinder"), ("alice", "Cinder"), ("bob", "Frost"), ("eve", "Moss")):
        club.say(player, f"claim {name}")
    club.say("eve", "claim Stray")
    club.say("dave", "claim Tide")
    club.say("maude", "mod create @eve dragons Wave tribe=seawing")
    club.say("maude", "mod crown @eve")
    assert club.send("alice", "mod approve all").refused
    told = club.say("maude", "mod approve all")
    assert len([one for one in told.shown if one.to == "public"]) == 1
    granted, left = told.public.split("Left for")
    assert "alice: Cinder" in granted
    assert "bob: Frost" in granted
    assert granted.count("can be forced") == 1
    assert "eve: Moss. The sheet gives its player as carol" in left
    assert "eve: Stray. The sheet names no player" in left
    assert "dave: Tide. Tide is marked as a leader" in left
    assert "mallory" not in left
    assert "no fighter" in club.refused("dave", "fighters")
    assert "Waiting for a mod: 3" in club.say("maude", "mod queue")
    assert "approved bob's claim" in club.say("maude", "mod log")


def test_more_claims_than_a_transaction_holds_are_approved_in_one_post(club):
    players = [f"p{number}" for number in range(30)]
    load(club, "Name,Player,Wins,Gold\n" + "".join(f"Zoid {name},{name},1,5\n" for name in players), "zoids")
    for name in players:
        club.say(name, f"claim Zoid {name}")
    assert club.say("maude", "mod approve all").public.count("approved 30 claims") == 1
    club.refused("maude", "mod approve all")
