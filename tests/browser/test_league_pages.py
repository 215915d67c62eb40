"""What the pages say of a league as it changes, read on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.served import NAMES, served_club

pytestmark = pytest.mark.browser

PHONE = {"width": 390, "height": 720}


@pytest.fixture
def club(monkeypatch):
    with served_club(monkeypatch) as club:
        yield club


@pytest.fixture
def read(visit, club):
    return lambda path="": visit(club.address + path, viewport=PHONE)


def is_whole(element):
    """Whether all of its text is within the screen's width, and none is cut off."""
    return element.evaluate("""element => {
        const range = document.createRange();
        range.selectNodeContents(element);
        const text = range.getBoundingClientRect(), box = element.closest("a, h2, th, td").getBoundingClientRect();
        const [left, right] = [Math.max(box.left - 1, 0), Math.min(box.right + 1, innerWidth)];
        return text.width > 0 && text.left >= left && text.right <= right;
    }""")


@pytest.mark.parametrize(
    ("who", "command", "why"),
    [("alice", "leave t1 confirm=yes", "has withdrawn"), ("maude", "disqualify t1 @alice", "is disqualified")],
)
def test_a_knockout_marks_whoever_is_out_and_says_why_it_had_no_final(club, read, who, command, why):
    club.tournament("knockout", ["alice", "bob", "carol", "dave"])
    club.say("dave", "yield confirm=yes")
    club.say(who, f"tournament {command}")
    page = read("/tournaments/t1")
    final = page.locator(".bracket section").last
    expect(final).to_contain_text(f"aliceOut: {why}")

    club.say("carol", "yield confirm=yes")
    page.reload()
    expect(final).to_contain_text("Not played")
    told = page.locator(".lede p").all_inner_texts()
    assert f"alice {why}." in told
    assert all(sentence in club.say("bob", "tournament show") for sentence in told)


def test_a_bracket_on_a_phone_shows_whole_names_and_every_round(club, read):
    club.tournament("knockout", list(NAMES))
    bracket = read("/tournaments/t1").get_by_role("region", name="The bracket")
    assert all(is_whole(bracket.get_by_text(name).first) for name in NAMES.values())
    assert [is_whole(heading) for heading in bracket.get_by_role("heading").all()] == [True] * 3


def test_a_match_that_waits_says_what_for_as_the_chat_does(club, read):
    club.say("maude", "tournament create knockout clock=5m")
    for name in ("alice", "bob"):
        club.say(name, "tournament join")
    club.wait("1h")
    club.say("maude", "tournament start")
    assert "waiting for both to be ready" in club.say("alice", "tournament show")
    expect(read("/tournaments/t1").locator(".match")).to_contain_text("Waiting for both to be ready")


def test_a_round_robin_of_five_shows_its_byes_coming_rounds_and_tie_breaks(club, read):
    entrants = ["alice", "bob", "carol", "dave", "smith"]
    club.tournament("round robin", entrants)
    page = read("/tournaments/t1")
    expect(page.locator(".match:visible")).to_have_count(10)
    byes = page.get_by_text("has a bye").locator("bdi").all_inner_texts()
    assert sorted(byes) == sorted(NAMES.get(name, name) for name in entrants)
    assert all(is_whole(page.get_by_title(name)) for name in ("head-to-head", "Sonneborn-Berger"))


def test_an_open_duel_page_says_when_its_link_is_gone(club, browser):
    duel = club.start("alice", "bob")
    with browser.new_context() as window:  # not `visit`, since the console reports the 404
        page = window.new_page()
        page.clock.install()
        page.goto(f"{club.address}/duels/{duel}")
        club.say("maude", "mod pages new")
        page.clock.run_for(10_000)
        expect(page.get_by_role("main")).to_contain_text("a mod has replaced it")


def test_an_open_duel_page_shows_the_last_step_when_the_duel_ends(club, read):
    duel = club.start("alice", "bob", "wolves")
    page = read()
    page.clock.install()
    page.goto(f"{club.address}/duels/{duel}")
    club.play_out(duel)
    page.clock.run_for(10_000)
    expect(page.locator("#moment h2")).to_have_text(re.compile(r"Step (\d+) of \1$"))


def test_a_running_duel_is_listed_behind_sixty_newer_challenges(club, read):
    duel = club.start("alice", "bob")
    club.wait(1)
    for number in range(60):
        club.say(f"a{number}", f"challenge @b{number}")
    expect(read().locator(".card")).to_contain_text(duel)


def test_a_player_in_a_closed_seasons_table_leads_to_that_season(club, read):
    for loser in ("bob", "carol"):
        club.won("alice", loser)
    club.say("maude", "mod season close season=1 confirm=yes")
    club.won("bob", "alice")
    page = read("/standings/dragons?season=1")
    page.get_by_role("link", name="alice").click()
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Won2\s*Lost0"))
    expect(page.locator(".chart")).to_be_visible()
    page.get_by_role("link", name="Season 2").click()
    expect(page.locator(".figures")).to_contain_text(re.compile(r"Won0\s*Lost1"))


def test_a_player_is_found_by_the_start_of_their_name(club, read):
    club.won("smith", "jones")
    club.won("alice", "bob")
    page = read()
    page.get_by_role("searchbox").fill("chris")
    page.keyboard.press("Enter")
    expect(page.locator("main li")).to_have_text([NAMES["jones"], NAMES["smith"]])
    page.get_by_role("link", name=NAMES["smith"]).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAMES["smith"])


def test_a_players_duels_are_told_as_in_stats_with_their_game_and_charted_in_order(club, read):
    for loser in ("bob", "carol", "dave"):  # all in one second
        club.say(loser, f"yield {club.start('alice', loser)} confirm=yes")
    for name in ("Soot", "Ash"):
        club.say("alice", f"create wolves {name}")
    club.play_out(club.say("alice", "challenge @alice wolves as=Soot vs=Ash").duel)
    page = read("/player?name=alice")
    assert "played both sides" in club.say("alice", "stats")
    assert is_whole(page.get_by_role("row").filter(has_text="Played both sides").get_by_text("Wolves"))
    across = [float(point.split(",")[0]) for point in page.locator("polyline").get_attribute("points").split()]
    assert across == sorted(across)


def test_a_warlords_replay_names_the_cards_that_were_dealt(club, read):
    duel = club.start("alice", "bob", "warlords")
    held = club.say("alice", "hand", private=True).text
    club.say("maude", f"mod void {duel} enough")
    hand = read(f"/duels/{duel}").locator(".dice div").first
    expect(hand).to_contain_text(club.duel(duel).seats[0].sheet["name"])
    cards = hand.locator("dd").all_inner_texts()
    assert cards
    assert all(card.isalpha() and card in held for card in cards)


def test_no_click_on_next_is_lost_when_a_step_arrives_during_it(club, read):
    duel = club.start("alice", "bob")
    club.play_out(duel)
    page, held = read(f"/duels/{duel}"), []
    page.route("**/*?step=*", lambda request: held.append(request))
    page.get_by_role("link", name="Next step").hover()
    for step in range(1, 11):
        page.mouse.down()
        if held:
            held.pop().continue_()
            expect(page.locator("#moment h2")).to_contain_text(f"Step {step - 1} of")
        with page.expect_request(f"**/*?step={step}"):
            page.mouse.up()
        page.evaluate("0")  # lets the route's handler run
    held.pop().continue_()
    expect(page.locator("#moment h2")).to_contain_text("Step 10 of")
