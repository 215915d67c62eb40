"""Playing in the demo, as a newcomer does."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from engine.bouts.verification import verify
from engine.commands.draft import DOUBLE_TAP
from tests.browser.accessibility import serious_findings

pytestmark = pytest.mark.browser


def click(room, name, role="button"):
    room.get_by_role(role, name=name).last.click()
    settle(room)


def send(room, command):
    room.locator("#command").fill(command)
    room.keyboard.press("Enter")
    settle(room)


def settle(room):
    expect(room.locator("body")).not_to_have_attribute("aria-busy", "true")


def you(room):
    return room.locator("#cast [aria-current]")


def labels(room):
    return room.get_by_role("log").get_by_role("button")


def become(room, name):
    room.locator(f"#be-{name}").click()
    expect(you(room)).to_contain_text(name)


def check_every_look(page):
    """On a phone and a desktop, light and dark: nothing is too wide, and axe-core finds nothing serious."""
    too_wide = "parts => parts.filter(part => part.scrollWidth > part.clientWidth).map(part => part.id)"
    for width, scheme in product((390, 1280), ("light", "dark")):
        page.set_viewport_size({"width": width, "height": 720})
        page.emulate_media(color_scheme=scheme)
        assert page.locator("html, #scroller, #menu").evaluate_all(too_wide) == []
        assert serious_findings(page) == []


def followed(room, link):
    with room.context.expect_page() as opened:
        room.get_by_role("link", name=link).last.click()
    return opened.value


def test_a_duel_is_played_on_both_sides_by_buttons_and_its_record_downloaded(room):
    log = room.get_by_role("log")
    click(room, "Wolves: play both sides")
    click(room, "Attack")
    click(room, "Roll it out")
    expect(you(room)).to_contain_text("alice")
    click(room, "Roll it out")
    expect(log).to_contain_text("is over")
    expect(log).not_to_contain_text("Refused")

    log.get_by_text("/duel log").click()
    room.keyboard.press("Enter")
    with room.expect_download() as download:
        room.get_by_role("link", name=".json").click()
    assert verify(download.value.path().read_text()).state.result
    expect(followed(room, "Watch the replay").locator(".proof .badge")).to_have_text("Verified")


def test_a_file_is_sent_with_one_command_only(room):
    room.get_by_label("File").set_input_files({"name": "wands.toml", "mimeType": "text/plain", "buffer": b"a = 1"})
    send(room, "help")
    send(room, "status")
    expect(room.get_by_role("log").get_by_text("Attached: wands.toml")).to_have_count(1)


def test_the_focus_is_on_the_first_move_of_each_turn_and_a_held_key_makes_one_move(room):
    room.get_by_role("button", name="Dragons: play the bot").press("Enter")
    punch = room.get_by_role("button", name="Punch")
    expect(punch).to_be_focused()
    messages = room.get_by_role("article")
    before = messages.count()
    for _ in range(2):  # the second is a repeat
        room.locator(".moves button").first.hover()
        room.keyboard.down("Enter")
        settle(room)
    expect(room.locator(".moves button").first).to_be_focused()
    expect(messages).to_have_count(before + 1)
    expect(messages.last).to_contain_text("with punch")


def test_a_double_click_is_one_move(room):
    room.context.clock.install()
    click(room, "Wolves: play both sides")
    attack = room.get_by_role("button", name="Attack")
    attack.hover()
    room.context.clock.pause_at(room.evaluate("Date.now() / 1000") + 60)
    for _ in range(2):
        attack.click(force=True)
        settle(room)
        room.context.clock.run_for(250)
    expect(you(room)).to_contain_text("bob")
    attack.click()
    expect(you(room)).to_contain_text("alice")


def test_two_windows_keep_up_with_each_other_and_each_keeps_its_own_hand(room, visit, demo):
    other = visit(demo)
    become(room, "alice")
    become(other, "bob")
    click(room, "Warlords: play both sides")
    expect(other.locator(".private")).to_contain_text(["Hand:"])
    for window in (room, other):
        click(window, "Show my hand")
    send(room, "offer draw")
    expect(other.get_by_role("button", name="Accept the draw")).to_be_visible()
    expect(room.get_by_role("log")).not_to_contain_text("Only bob")
    expect(other.get_by_role("log")).not_to_contain_text("Only alice")


@pytest.mark.parametrize("by_clipboard", [False, True])
def test_what_is_copied_from_a_private_message_is_sent_privately(room, by_clipboard):
    click(room, "Warlords: play both sides")
    become(room, "alice")
    hint = room.locator(".private .command", has_text="/duel pick").last
    if by_clipboard:
        hint.select_text()
        room.keyboard.press("ControlOrMeta+c")
        room.get_by_role("textbox").press("ControlOrMeta+v")
    else:
        hint.click()
    room.locator("#composer").get_by_role("button", name="Send").click()
    expect(room.locator(".typed").last).to_contain_text(re.compile("Only alice sees this.*pick", re.DOTALL))
    expect(room.get_by_label("Private")).not_to_be_checked()


def test_a_challenge_copied_from_private_help_is_still_made_in_the_hall(room):
    send(room, "help")
    room.locator(".private .command", has_text="challenge @player").first.click()
    send(room, "challenge @bob")
    expect(labels(room)).to_contain_text(["Accept", "Decline"])


def test_a_button_that_is_pressed_again_after_a_pause_counts_twice(room):
    click(room, "Warlords: play the bot")
    card = room.locator(".moves button").first.inner_text()
    button = room.get_by_role("button", name=card, exact=True).first  # the public one
    button.click()
    settle(room)
    room.wait_for_timeout((DOUBLE_TAP + 1) * 1000)
    button.click()
    settle(room)
    expect(room.get_by_role("log")).not_to_contain_text("double tap")


def test_both_sides_starts_a_duel_though_the_other_wolf_has_fainted(room, demo):
    for name, command in [
        ("bob", "create wolves Flint"),
        ("maude", "mod edit @bob hp=1"),
        ("alice", "create wolves Bracken"),
        ("maude", "mod edit @alice hp=5000"),
        ("alice", "challenge @bob wolves"),
        ("bob", "accept"),
        ("alice", "auto"),
        ("bob", "auto"),
    ]:
        room.request.post(f"{demo}/say?as={name}", form={"text": command})
    expect(room.get_by_role("log")).to_contain_text("faints")
    click(room, "Wolves: play both sides")
    expect(labels(room).filter(has_text="Attack")).to_be_visible()
    expect(labels(room).filter(has_text="Accept")).to_have_count(0)


def test_buttons_go_when_they_can_do_nothing_more(room):
    send(room, "challenge @bob")
    send(room, "status")
    click(room, "Decline")
    expect(labels(room)).to_have_count(0)

    become(room, "maude")
    send(room, "tournament create wolves knockout")
    for name in ("bob", "alice"):
        become(room, name)
        click(room, "Join")
    become(room, "maude")
    send(room, "tournament start")
    become(room, "alice")
    click(room, "Yield")
    click(room, "Yes, yield")
    expect(room.get_by_role("log")).to_contain_text("is over")
    expect(labels(room).filter(has_text=re.compile("Join|Attack|ield"))).to_have_count(0)


def test_the_menu_teaches_the_game_being_played_and_a_solo_duel_says_who_lost(room):
    click(room, "Zoids: play the bot")
    click(room, "rules")
    expect(labels(room).last).to_have_attribute("value", re.compile("^rules zoids"))
    send(room, "yield confirm=yes")
    expect(room.get_by_role("log")).to_contain_text("You lost")


@pytest.mark.parametrize(
    ("game", "moves"), [("Dragons", ["text=Punch"]), ("Warlords", ["button", "button", "button", "text=Send"])]
)
def test_on_a_phone_the_news_and_the_moves_are_both_in_view(room, game, moves):
    room.set_viewport_size({"width": 390, "height": 720})
    click(room, f"{game}: play the bot")
    for move in moves:
        room.locator(".moves").locator(move).first.click()
        settle(room)
    expect(room.locator(".entry:not(.private)").last.locator(".blocks > *").first).to_be_in_viewport(ratio=0.99)
    for button in room.locator(".moves button").all():
        expect(button).to_be_in_viewport(ratio=0.99)


def test_a_jump_to_the_deadline_forfeits_the_duel_and_its_live_page_becomes_the_replay(room):
    room.context.clock.install()
    click(room, "Zoids: play both sides")
    live = followed(room, "Watch this duel")
    expect(live.locator(".lede")).to_contain_text("to move")
    live.wait_for_load_state()

    click(room, "Jump to the next deadline")
    expect(room.get_by_role("log")).to_contain_text("wins by forfeit")
    expect(room.get_by_role("button", name="Jump to the next deadline")).to_be_disabled()
    room.context.clock.fast_forward("00:11")
    expect(live.locator(".lede")).to_contain_text("wins by forfeit")


def test_switching_player_swaps_the_private_messages(room):
    private = room.locator(".private")
    click(room, "Warlords: play both sides")
    expect(private).to_contain_text(["Only alice sees this"])
    click(room, "maude", "link")
    expect(private).to_have_count(0)
    room.locator("#be-bob").click()
    expect(private).to_contain_text(["Only bob sees this"])
    expect(private).to_contain_text(["Hand:"])


def test_a_fighter_named_like_a_script_stays_text(room):
    name = "<script>alert(1)</script>"
    send(room, f"create wolves {name}")
    click(room, "Wolves: play both sides")
    send(room, "status")
    expect(room.locator(".bars").first).to_contain_text(name)
    live = followed(room, "Watch this duel")
    expect(live.locator("#corners")).to_contain_text(name)
    assert [page.locator("body script").count() for page in (room, live)] == [0, 0]


def test_on_a_phone_the_menu_is_a_drawer(room):
    room.set_viewport_size({"width": 360, "height": 700})
    expect(room.get_by_role("button", name="Start over")).to_be_hidden()
    click(room, "Menu")
    click(room, "+1 day")
    expect(room.get_by_role("log")).to_contain_text("The clock jumps 1 day")
    expect(room.get_by_role("button", name="Start over")).to_be_hidden()


def test_the_room_works_without_scripts(room, visit, demo):
    plain = visit(demo, java_script_enabled=False)
    plain.get_by_role("button", name="Wolves: play both sides").click()
    plain.get_by_role("button", name="Attack").click()
    expect(plain.locator("#be-bob")).to_have_attribute("aria-current", "true")


def test_the_room_fits_and_is_accessible_with_awkward_names(room):
    send(room, 'create wolves "🐺 عبد الرحمن Wolfgangamadeusmozart"')
    click(room, "Wolves: play both sides")
    for command in ("status", "nonsense"):
        send(room, command)
    check_every_look(room)
