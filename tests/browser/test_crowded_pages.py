"""Every kind of page at its fullest, with awkward names: it fits the screen, and axe-core finds nothing serious."""

import pytest

from tests.browser.accessibility import serious_findings
from tests.browser.served import NAMES, served_club
from tests.support.game_files import MELEE

pytestmark = pytest.mark.browser

EIGHT = [*NAMES, "alice", "bob"]


def crowd(club):
    """Fills the league, and returns the path of each page to look at."""
    club.install("melee", MELEE)
    club.say("abdul", "create dragons Riptide tribe=seawing")
    club.say("maude", "mod crown @abdul")
    for loser in EIGHT[1:]:
        club.won("smith", loser)
    replay = club.start("abdul", "fox", "warlords")
    club.play_out(replay)
    fought = club.start_group(EIGHT[0], EIGHT[1:], "melee")
    club.play_out(fought)
    club.tournament("knockout", [*EIGHT, *(f"player{number}" for number in range(56))])
    for loser in ("player55", "player54", "wide"):
        club.say(loser, "yield confirm=yes")
    club.say("smith", "tournament leave t1 confirm=yes")
    club.say("maude", "tournament create round robin wolves")
    for name in EIGHT[1:6]:
        club.say(name, "tournament join t2")
    club.say("maude", "tournament start t2")
    running = club.start_group(EIGHT[0], EIGHT[1:], "melee")
    club.move(running)
    challenge = club.say("wide", "challenge @noa").duel
    duels = (f"{replay}?step=2", f"{fought}?step=999", running, challenge)
    return [
        *("", "/results", "/standings/dragons", "/games/dragons", "/players", f"/player?name={NAMES['smith']}"),
        *("/tournaments", "/tournaments/t1", "/tournaments/t2", *(f"/duels/{duel}" for duel in duels)),
    ]


@pytest.fixture(scope="module")
def addresses():
    with pytest.MonkeyPatch.context() as monkeypatch, served_club(monkeypatch) as club:
        yield [club.address + path for path in crowd(club)]


@pytest.mark.parametrize(("width", "scheme"), [(390, "dark"), (1280, "light")])
def test_each_page_fits_and_is_accessible(visit, addresses, width, scheme):
    page = visit(addresses[0], viewport={"width": width, "height": 720}, color_scheme=scheme)
    for address in addresses:
        page.goto(address)
        too_wide = "[...document.querySelectorAll('html, .bracket, .scrolls:has(.wide)')]"
        assert not page.evaluate(f"{too_wide}.some(part => part.scrollWidth > part.clientWidth)"), address
        assert serious_findings(page) == [], address


def test_the_page_for_a_wrong_link_is_accessible(browser, addresses):
    with browser.new_context() as window:  # not `visit`, since the console reports the 404
        page = window.new_page()
        assert page.goto(f"{addresses[0]}x").status == 404
        assert serious_findings(page) == []
