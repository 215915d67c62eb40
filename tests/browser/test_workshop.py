"""Writing a game in the demo's workshop."""

import pytest
from playwright.sync_api import expect

from engine.game_files.bundled import STARTER, bundled_text
from tests.browser.test_demo import check_every_look, click, send
from tests.handlers.demo.running import running_demo

pytestmark = pytest.mark.browser

BRAWL = bundled_text(STARTER)
MISSPELT = BRAWL.replace("d4 + me.might", "d4 + me.mihgt")
FAULTY_LINE = MISSPELT[: MISSPELT.index("mihgt")].count("\n") + 1


@pytest.fixture
def workshop(room):
    room.get_by_role("link", name="Open the workshop").click()
    expect(findings(room)).to_contain_text("No faults")
    return room


def findings(page):
    return page.get_by_role("status")


def editor(page):
    return page.get_by_label("Game file")


def test_a_fault_shows_with_its_line_and_leads_there(workshop):
    editor(workshop).fill(MISSPELT)
    expect(findings(workshop)).to_contain_text("Did you mean me.might?")
    expect(workshop.locator("#gutter li").nth(FAULTY_LINE - 1)).to_have_class("faulty")

    click(workshop, f"Line {FAULTY_LINE}")
    for _ in "hgt":
        workshop.keyboard.press("Backspace")
    workshop.keyboard.type("ght")
    expect(editor(workshop)).to_have_value(BRAWL)
    expect(findings(workshop)).to_contain_text("No faults")
    expect(workshop.locator(".faulty")).to_have_count(0)


def test_a_slow_check_never_shows_the_faults_of_an_older_text(workshop):
    held = []
    workshop.route("**/workshop/check", lambda route: route.continue_() if held else held.append(route))
    with workshop.expect_request("**/workshop/check"):
        editor(workshop).fill(MISSPELT)
    expect(findings(workshop)).to_have_text("Checking…")
    with workshop.expect_event("requestfailed") as dropped:
        editor(workshop).fill(BRAWL)
    assert "mihgt" in dropped.value.post_data
    expect(findings(workshop)).to_contain_text("No faults")


def test_what_is_typed_outlasts_a_reload_and_another_starting_point_until_it_is_reset(workshop):
    picker = workshop.get_by_label("Starting point")
    editor(workshop).fill(MISSPELT)
    picker.select_option("joust")
    expect(editor(workshop)).to_have_value(bundled_text("joust"))
    editor(workshop).fill("")
    workshop.reload()
    expect(picker).to_have_value("joust")
    expect(editor(workshop)).to_have_value("")
    picker.select_option("my-game")
    expect(editor(workshop)).to_have_value(MISSPELT)

    workshop.once("dialog", lambda question: question.accept())
    click(workshop, "Reset")
    workshop.reload()
    expect(editor(workshop)).to_have_value(BRAWL)


def test_each_version_is_played_at_once_and_a_faulty_one_is_refused(workshop):
    log, play = workshop.get_by_role("log"), workshop.locator("#workshop").get_by_role("button", name="Play the bot")
    for move in ("jab", "poke"):
        editor(workshop).fill(BRAWL.replace("moves.jab", f"moves.{move}"))
        play.click()
        click(workshop, move.title())
    expect(log).not_to_contain_text("Refused")

    editor(workshop).fill(MISSPELT)
    play.click()
    expect(log.locator(".refused")).to_contain_text(f"line {FAULTY_LINE}")
    expect(editor(workshop)).to_have_value(MISSPELT)


def test_its_balance_is_shown_and_the_file_is_downloaded_as_typed(workshop):
    typed = BRAWL.replace("Tavern", "<i>Café")
    editor(workshop).fill(typed)
    click(workshop, "Balance")
    expect(findings(workshop).get_by_role("heading")).to_contain_text("<i>Café Brawl: ")
    expect(findings(workshop)).to_contain_text("First mover wins")
    with workshop.expect_download() as download:
        click(workshop, "Download")
    assert (download.value.suggested_filename, download.value.path().read_text()) == ("my-game.toml", typed)


@pytest.mark.parametrize(("width", "is_beside"), [(390, False), (1280, True)])
def test_the_file_is_beside_the_room_or_on_a_phone_above_it(workshop, width, is_beside):
    workshop.set_viewport_size({"width": width, "height": 800})
    file, room = (workshop.locator(part).bounding_box() for part in ("#workshop", "main"))
    assert (room["x"] >= file["width"], room["y"] >= file["y"] + file["height"] - 1) == (is_beside, not is_beside)
    assert workshop.evaluate("document.documentElement.scrollWidth") == width


def test_it_fits_and_is_accessible_with_an_eight_way_fight_and_a_fault(workshop):
    workshop.get_by_label("Starting point").select_option("skirmish")
    workshop.locator("#workshop").get_by_role("button", name="Play the bot").click()
    click(workshop, "Yield")
    click(workshop, "Yes, yield")
    send(workshop, "solo skirmish foes=7")
    expect(workshop.locator(".refused")).to_have_count(0)
    editor(workshop).fill(MISSPELT)
    expect(findings(workshop)).to_contain_text("1 fault")
    check_every_look(workshop)


def test_a_file_from_the_command_line_opens_first_and_outlasts_starting_over(visit, tmp_path):
    file = tmp_path / "Dock Fight (1).toml"
    file.write_text(text := BRAWL.replace("Tavern", "Dock"))
    with running_demo("--empty", "--game", str(file)) as address:
        page = visit(f"{address}/?workshop=open")
        assert page.request.post(f"{address}/restart").ok
        page.reload()
        expect(editor(page)).to_have_value(text)
        expect(findings(page)).to_contain_text("No faults")
        click(page, "Dock Brawl: play both sides")
        expect(page.get_by_role("log")).to_contain_text("challenge @bob dock-fight")
        page.close()
