"""Reading a community's spreadsheet, however it was saved."""

from datetime import datetime

import pytest
from click.testing import CliRunner
from hypothesis import example, given
from hypothesis import strategies as st

from engine.league.model.context import LeagueContext
from engine.rules.registry import GAMES
from engine.spreadsheets.columns import read_number
from engine.spreadsheets.dates import read_date
from engine.spreadsheets.entries import read_sheet
from engine.spreadsheets.headings import Headings
from engine.spreadsheets.import_plan import plan, preview
from engine.storage.transaction import Transaction
from engine.text.csv_files import csv_file, text_cell
from engine.text.refusals import Refusal
from handlers.cli import main
from handlers.cli.stores import leagues_in
from tests.support.club import Club
from tests.support.operator_cli import FIXTURES

IMPORT = "import --csv - --league room:room --store a.db"
SHEET = "Name,Player,Tribe,Leader,Wins,Last played\nCinder,alice,skywing,yes,1200,2026-11-30\nCafé,bob,icewing,no,4,\n"


@pytest.fixture
def club(cli):
    club = cli.club("a.db")
    club.say("maude", "help")
    return club


def test_the_preview_shows_what_each_row_brings_and_loads_nothing(cli, club):
    before = club.records()
    shown = cli.run("import --league room:room --store a.db --csv", FIXTURES / "characters.csv")
    assert "tribe=skywing · Cinder holds the SkyWing throne." in shown
    assert "hp=40 strength=22 agility=12 defense=10" in shown
    assert "Ash is at 20 of 40 HP" in shown
    assert "hp=1200 speed=120 weapons=claw:50:1,rail gun:20:3" in shown
    assert "war=97 skills=maul,parry" in shown
    assert "str=12 def=8 spd=10" in shown
    assert "nothing was loaded" in shown
    assert club.records() == before


@pytest.mark.parametrize(
    ("flags", "typed", "loads"), [("", "y\n", 1), ("", "n\n", 0), ("-y", "", 1), ("-y --check", "", 0)]
)
def test_it_loads_on_confirmation(cli, club, flags, typed, loads):
    cli.run(f"import --league room:room --store a.db {flags} --csv", FIXTURES / "characters.csv", typed=typed)
    assert ("Cinder" in club.say("alice", "claim")) == loads


SAVED = {
    "semicolons": SHEET.replace(",", ";"),
    "tabs": SHEET.replace(",", "\t"),
    "a hint for Excel": "sep=;\n" + SHEET.replace(",", ";"),
    "titles": "Dragon\nOur roster, winter; 2026\n,,,\n" + SHEET,
    "empty rows": SHEET.replace("\n", "\n,,,,,\n\n"),
    "an empty first column": "".join(f",{row}\n" for row in SHEET.splitlines()),
    "headings again": SHEET + SHEET.splitlines()[0],
    "a fence": f"```csv\n{SHEET}```\n",
    "quotes and spaces": SHEET.replace(",alice,", ' , "alice" , '),
    "letter case": SHEET.replace("Name", "NAME").replace("skywing,yes", "SkyWing,TRUE").replace("Last p", "last_P"),
    "synonyms": SHEET.replace("Name,Player,Tribe,Leader,Wins", "Dragon,Owner,Clan,Queen?,Won"),
    "thousands": SHEET.replace("1200", '"1,200"'),
    "a spelt date": SHEET.replace("2026-11-30", "30 Nov 2026"),
    "rows made ready": SHEET + ",,,FALSE,0,\n,-,,☐,0.00,\n",
    "a forum's table": "".join(f"|{row}|\n" for row in SHEET.replace(",", "|").split("\n")).replace(
        "\n", "\n|:--|-|\n", 1
    ),
    "a tick": SHEET.replace("yes", "✔\ufe0f"),
    "a share of wins": SHEET.replace("played\n", "played,Win %\n").replace("30\n", "30,80%\n"),
    "a dash for nothing": SHEET.replace("4,", "4,-"),
    "UTF-16": SHEET.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": SHEET.encode("cp1252"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_the_same_sheet_saved_another_way_adds_nothing(cli, club, saved):
    assert "Loaded 2 rows" in cli.run(f"{IMPORT} --yes", typed=SHEET)
    before = club.records()
    shown = cli.run(f"{IMPORT} --yes", typed=SAVED[saved])
    assert shown.count("loaded before") == 2
    assert "Nothing is new" in shown
    assert club.records() == before


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("Title\n\nName,Tribe\nAsh,skywig", "Row 4: There is no tribe “skywig”. Did you mean skywing?"),
        ("Name,Wins\nAsh,many", "Row 2: Wins: expected a whole number, not “many”"),
        ("Name,Wins\nAsh,-1", "Row 2: wins: -1 is out of range"),
        ("Name,Leader\nAsh,maybe", "Row 2: Leader: expected yes or no"),
        ("Name,Last duel\nAsh,03/04/2026\nElm,13/04/2026", "Row 2: Last duel: “03/04/2026” could be 2026-03-04 or"),
        ("Name,Wins,Last duel\nAsh,1,2031-01-01", "Row 2: It was last played on 2031-01-01, which is still to come"),
        ("Name\nAsh\nASH", "Row 3: ASH is also in row 2"),
        ("Name,Leader\nAsh,yes\nElm,yes", "Row 3: Elm is marked as a leader, and Ash has the SkyWing throne"),
        ("Name,Tribe\n,icewing", "Row 2: It has no name"),
        ("Player,Tribe,Won\nalice,icewing,3", "Row 2: It has no name, but gives a fighter's tribe"),
        ("Name,Tribe\nAsh, the Grey,icewing", "Row 2: It has more cells than there are headings"),
        ('Name,Tribe\nElm,icewing\n"Ash,icewing\nOak,mudwing', "Row 3: A quotation mark"),
        ("Name,Character\nalice,Ash", "Row 2: The columns Name and Character both give the name"),
        ("Name,Game\nAsh,chess", "Row 2: There is no game “chess”"),
        ("Name,Game,HP\nAsh,wolves,99", "Row 2: Ash cannot be at 99 HP"),
        ("Name,Game,HP,Wounds\nAsh,wolves,20,3", "Row 2: 20 HP and wounds of 3 do not make 35"),
        ("Name,Game,BP\nAsh,warlords,81", "Row 2: Ash cannot have 81 BP"),
        ("Rank,Player,Won\n1,alice,3", "Say which with --game"),
        ("Name,Wins\n#REF!,1", "Row 2: Name: “#REF!” is what a formula shows"),
        ("Name,Player\nAsh,alice\nPlayer,Name\nbob,Elm", "Row 3: It holds more headings"),
        ("Name,Record,\n,Wins,Losses\nAsh,1,2", "Row 2: It holds more headings"),
        ("Name,Ash,Elm\nPlayer,alice,bob\nWins,3,4", "The headings run down column 1"),
        ("Zoid,Pilot,HP,Speed,Gold\nGale,bob,,,50\nFang,Bob,,,50", "Row 3: Row 2 gives Bob the same gold"),
        ("Name,Game,Gold\nGale,zoids,-5", "Row 2: gold: -5 is out of range"),
        ("Name,Game,Items\nGale,zoids," + "bolt;" * 31, "Row 2: A purse holds at most"),
        ("Name,Wins\nAsh,1\nEl\0m,2\nOak,3\nYew,4\nFir,5\nBay,6\nBox,7\nFig,8\n", "line 3 has a zero byte"),
        ("Name,Alias\n,Ash", "No row below the headings"),
        ("Ash,skywing", "No row has the headings"),
    ],
)
def test_a_fault_is_named_with_its_row_and_nothing_is_loaded(cli, club, sheet, told):
    before = club.records()
    assert told in cli.fails(f"{IMPORT} --yes", typed=sheet)
    assert club.records() == before


def test_what_is_not_read_is_said(cli, club):
    shown = cli.run(IMPORT, typed="Name,Tribee,Wins,Notes\nAsh,icewing,3,shy\nTotal,,3,\nKept by maude\n")
    assert "Column 2 (Tribee) is ignored. Did you mean tribe?" in shown
    assert "Column 4 (Notes) is ignored." in shown
    assert "Row 3 is a total" in shown
    assert "Row 4 has nothing but “Kept by maude”" in shown


def test_a_total_and_a_note_are_noticed_wherever_the_names_are(cli, club):
    shown = cli.run(IMPORT, typed="Wins,Name,Tribe\n,ICEWINGS,\n3,Ash,icewing\n3,Total,")
    assert "Row 2 has nothing but “ICEWINGS”" in shown
    assert "Row 4 is a total" in shown


def test_rows_above_the_headings_are_not_left_out_in_silence(cli, club):
    shown = cli.run(IMPORT, typed="Name,Tribe\nAsh,icewing\n\nName,Tribe,Wins\nElm,icewing,2")
    assert "The headings are in row 4. Left out above: 2 rows." in shown


def test_the_rows_below_a_merged_cell_do_not_get_a_default_in_silence(cli, club):
    shown = cli.run(IMPORT, typed="Tribe,Name\nicewing,Ash\n,Elm\n,Oak")
    assert "Column 1 (Tribe) is empty in rows 3, 4" in shown


def test_a_list_can_have_a_line_for_each_entry(cli, club):
    assert "weapons=claw:50:1,gun:20:3" in cli.run(IMPORT, typed='Zoid,Weapons,Speed\nFox,"claw:50:1\ngun:20:3",90')


@pytest.mark.parametrize("rating", ["1523.5", "1524,49", "1,523.718", "1524.000"])
def test_a_rating_is_rounded(cli, club, rating):
    assert "rated 1524" in cli.run(IMPORT, typed=f"Player;Elo\nalice;{rating}")


@pytest.mark.parametrize("name", ["=1+1", "a;=1", "007", "TRUE", "Mar 1", "5 pm", "2026-01-01T10:00"])
def test_a_name_that_a_spreadsheet_would_change_is_guarded_and_comes_back_whole(cli, club, name):
    saved = csv_file("standings", ["Player", "Won"], [[text_cell(name), 3]]).text
    assert "'" in saved
    assert f"\n{name}  " in cli.run(IMPORT, typed=saved)


@pytest.mark.parametrize("name", ["May", "Marcus 2", "'Tis"])
def test_any_other_name_is_written_and_read_as_it_is(cli, club, name):
    assert text_cell(name) == name
    assert f"\n{name}  " in cli.run(IMPORT, typed=f"Player,Won\n{name},3")


def test_a_name_is_shown_where_the_terminal_has_no_letter_for_it(club):
    shown = CliRunner(charset="cp1252").invoke(main, IMPORT.split(), input="Name\n呂布".encode())
    assert "呂布".encode() in shown.stdout_bytes


def test_the_game_follows_from_the_headings_or_the_option(cli, club):
    assert "wolves" in cli.run(IMPORT, typed="Wolf,Rank,Size\nAsh,adult,small")
    assert "Column 3 (Gold) is ignored" in cli.run(IMPORT, typed="Name,Tribe,Gold,Items\nAsh,icewing,5,rope")
    assert "zoids" in cli.run(f"{IMPORT} --game zoids", typed="Name\nAsh")


@pytest.mark.parametrize(("order", "day"), [("dmy", "2026-04-03"), ("mdy", "2026-03-04")])
def test_the_operator_can_give_the_order_of_a_date(cli, club, order, day):
    assert day in cli.run(f"{IMPORT} --dates {order}", typed="Name,Wins,Last duel\nAsh,1,03/04/2026")


@pytest.mark.parametrize(
    "text",
    [
        *("2026-04-13", "2026/4/13", "20260413", "13/04/2026", "4/13/2026", "13.04.2026", "13-Apr-26", "46125"),
        *(
            "April 13, 2026",
            "Monday, 13th of April 2026",
            "2026年4月13日",
            "4/13/2026 12:00 AM",
            "2026-04-13T02:00+02:00",
        ),
    ],
)
def test_a_date_that_can_mean_one_day_is_read(text):
    assert read_date(text, None) == datetime.fromisoformat("2026-04-13T00:00Z").timestamp()


@pytest.mark.parametrize("text", ["03/04/2026", "03.04.2026", "13/04/26", "31/02/2026", "April 2026", "soon", "13/04"])
def test_any_other_date_is_refused(text):
    with pytest.raises(Refusal, match=text):
        read_date(text, None)


def test_a_number_is_read_in_any_country_unless_it_could_be_two():
    assert {read_number(text) for text in ("1200", "1,200", "1.200", "1 200", "1200.0", "1.200,00", "+1200")} == {1200}
    for text in ("1.000", "1.5", "1,20"):
        with pytest.raises(Refusal, match=text):
            read_number(text)


@pytest.fixture(scope="module")
def world_and_league():
    club = Club()
    club.say("maude", "help")
    return club.sandbox.world, leagues_in(club.store)[0]


CELLS = st.text(max_size=12) | st.sampled_from(
    [
        "",
        "",
        "0",
        "7",
        "-3",
        "35",
        "20/35",
        "1/0",
        "/",
        "9" * 20,
        "yes",
        "pup",
        "air",
        "maul",
        "a:1:1",
        "3/4/26",
        "79999",
    ]
)


@st.composite
def sheets(draw):
    game = draw(st.sampled_from(GAMES))
    keys = draw(
        st.lists(
            st.sampled_from(sorted(Headings(Club().sandbox.league()).columns[game].keys() - {"name", "game"})),
            max_size=3,
        )
    )
    return ",".join(["game", "name", *keys]) + "\n" + ",".join([game, "Ash", *(draw(CELLS) for _ in keys)])


@given(sheets() | st.text('Name,;\t"\n1/-é', max_size=60).map("Name,Wins\n".__add__) | st.text())
@example("game,name,max hp\nwolves,Ash,0")
@example("game,name,strength\nwolves,Ash,1000000")
def test_no_sheet_crashes_the_reader(world_and_league, text):
    world, league = world_and_league
    try:
        known = Headings(LeagueContext(Transaction(world), league))
        table, _ = world.read_rows(text.encode(errors="replace"), known.likeness, "", 10_000)
        planned = plan(world, league, read_sheet(table, known, None, None))
    except Refusal as refusal:
        told = str(refusal)
    else:
        told = preview(planned).header[0]
    assert any(word in told for word in ("Name", "Row ", "headings", "The file"))
