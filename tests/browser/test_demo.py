"""Playing in the demo, as a newcomer does."""

import pytest
from playwright.sync_api import expect

from engine.bouts.verification import verify

pytestmark = pytest.mark.browser


def click(room, name, role="button"):
    room.get_by_role(role, name=name).last.click()
    settle(room)


def send(room, command):
    room.get_by_role("textbox").fill(command)
    room.keyboard.press("Enter")
    settle(room)


def settle(room):
    expect(room.locator("body")).not_to_have_attribute("aria-busy", "true")


def followed(room, link):
    with room.context.expect_page() as opened:
        room.get_by_role("link", name=link).last.click()
    return opened.value


def test_a_duel_is_played_on_both_sides_by_buttons_and_its_record_downloaded(room):
    log = room.get_by_role("log")
    click(room, "Wolves: play both sides")
    for _ in range(200):
        if "Dice seed:" in log.inner_text():
            break
        click(room, "Attack")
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


def test_the_bot_answers_a_move_made_by_keyboard(room):
    room.get_by_role("button", name="Dragons: play the bot").press("Enter")
    settle(room)
    punch = room.get_by_role("button", name="Punch")
    punch.press("Enter")
    expect(room.get_by_role("log")).to_contain_text("with punch")
    room.keyboard.press("Tab")
    expect(punch).to_be_focused()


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
