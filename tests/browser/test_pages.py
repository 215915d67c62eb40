"""The spectator pages in a browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings

pytestmark = pytest.mark.browser


def replay_in(page):
    """Of the sample's final, which is long enough to step through."""
    page.goto(page.get_by_role("link", name="Results and replays").evaluate("link => link.href"))
    page.locator(".linked a").first.click()
    page.wait_for_url("**/duels/*")
    return page.locator("#moment h2")


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_a_replay_is_stepped_through(visit, sample, scripts):
    page = visit(sample, java_script_enabled=scripts)
    heading = replay_in(page)
    expect(heading).to_have_text("Opening")
    opening = page.locator("#corners").inner_text()
    for control, shown in [("Next", "Step 1 of"), ("Next", "Step 2 of"), ("Previous", "Step 1 of")]:
        page.get_by_role("link", name=f"{control} step").click()
        expect(heading).to_contain_text(shown)
    page.get_by_role("link", name="Last step").click()
    expect(heading).to_have_text(re.compile(r"Step (\d+) of \1$"))
    assert page.locator("#corners").inner_text() != opening

    page.get_by_role("slider").fill("3")
    if not scripts:
        page.get_by_role("button", name="Go").click()
    expect(heading).to_contain_text("Step 3 of")
    assert "?step=3" in page.url


def test_a_replay_follows_the_arrow_keys_and_plays_itself(visit, sample):
    page = visit(sample)
    heading = replay_in(page)
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    expect(heading).to_contain_text("Step 1 of")
    page.clock.install()
    page.get_by_role("button", name="Play").click()
    page.clock.run_for("30:00")
    expect(heading).to_have_text(re.compile(r"Step (\d+) of \1$"))
    expect(page.get_by_role("button", name="Play")).to_be_visible()


def test_a_time_from_another_year_says_which(visit, sample):
    page = visit(sample)
    page.clock.install(time="1999-06-01")
    page.reload()
    replay_in(page)
    moment = page.locator("time").first
    expect(moment).to_contain_text(re.compile(r", 2\d{3}"))


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_kind_of_page_fits_the_screen(visit, sample, width, scheme):
    page = visit(sample, viewport={"width": width, "height": 700}, color_scheme=scheme)
    seen, waiting = set(), [sample]
    while waiting:
        page.goto(waiting.pop())
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
        for href in page.locator("a[href^='/pages/']:not([download])").evaluate_all("all => all.map(a => a.href)"):
            section, *more = re.split("[/?]", href)[6:] or [""]
            if (section, bool(more)) not in seen:
                seen.add((section, bool(more)))
                waiting.append(href)
    assert {section for section, _ in seen} == {"", "duels", "games", "player", "results", "standings", "tournaments"}


def test_axe_core_notices_a_button_without_a_name(visit, sample):
    page = visit(sample)
    page.evaluate("document.body.append(document.createElement('button'))")
    assert ("button-name", "<button></button>") in serious_findings(page)
