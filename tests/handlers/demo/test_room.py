"""The demo's room, by its forms and links alone."""

import io
import re

import pytest

from adapters.chat.attachments import inline
from engine.bouts.verification import verify
from engine.game_files import game_from
from engine.league.model.duels import Duel
from engine.rules.registry import GAMES
from handlers.demo import create_demo
from handlers.demo.room import DemoRoom
from handlers.demo.turns import awaited
from tests.handlers.pages.spectator import Page, PagesClub
from tests.support.club import START, requests_heard
from tests.support.game_files import MELEE


class Visitor:
    def __init__(self, *, has_history=False):
        self.demo = DemoRoom(lambda: START, "http://localhost", has_history=has_history)
        self.client = create_demo(self.demo).test_client()
        self.query = "as=alice"

    def do(self, action, **form):
        response = self.client.post(f"/{action}?{self.query}", data=form, follow_redirects=True)
        self.query = response.request.query_string.decode()
        return Page(response)

    def become(self, name):
        self.query = f"as={name}"
        return Page(self.client.get(f"/?{self.query}"))

    @property
    def duel(self):
        (duel,) = self.demo.open_duels().values()
        return duel


@pytest.fixture
def visitor():
    return Visitor()


def commands(page):
    return [attrs["value"] for _, attrs in page.tags if attrs.get("name") == "command"]


@pytest.mark.parametrize("against", ["bot", "self"])
@pytest.mark.parametrize("game", GAMES)
def test_one_click_starts_a_duel_with_the_move_in_your_hands(visitor, game, against):
    page = visitor.do("start", game=game, against=against)
    assert (visitor.duel.game, visitor.duel.phase, visitor.duel.is_solo) == (game, "running", against == "bot")
    assert visitor.query.removeprefix("as=") in awaited(visitor.demo, visitor.duel)
    assert any(command.startswith("yield") for command in commands(page))


def test_a_move_hands_you_the_other_side_and_retires_its_buttons(visitor):
    first = commands(visitor.do("start", game="wolves", against="self"))
    page = visitor.do("press", command=first[0])
    assert visitor.query == "as=bob"
    assert commands(page)
    assert not set(first) & set(commands(page))


def test_the_menu_offers_the_standings_of_the_game_that_you_play_or_last_played(visitor):
    def offered(page):
        targets = (attrs.get("value") or attrs.get("href") or "" for _, attrs in page.tags)
        return [found[1] for target in targets if (found := re.search(r"standings[ /](\w+)$", target))]

    assert offered(visitor.become("alice")) == ["dragons"] * 2
    assert offered(visitor.do("start", game="wolves", against="self")) == ["wolves"] * 2
    assert offered(visitor.do("say", text="yield")) == ["wolves"] * 2
    assert not visitor.demo.open_duels()
    assert offered(visitor.do("start", game="zoids", against="bot")) == ["zoids"] * 2
    assert offered(visitor.become("carol")) == ["dragons"] * 2


def test_you_stay_who_you_are_when_not_following(visitor):
    visitor.query = "as=alice&follow=no"
    visitor.do("say", text="challenge @bob")
    assert visitor.query == "as=alice&follow=no"


def test_a_mod_who_extends_a_clock_stays_the_mod(visitor):
    visitor.do("start", game="dragons", against="self")
    visitor.become("maude")
    assert "Refused" not in visitor.do("say", text=f"mod extend {visitor.duel.id} 1h")
    assert visitor.query == "as=maude"


def test_each_person_sees_only_their_own_private_messages(visitor):
    visitor.do("start", game="warlords", against="self")
    visitor.do("say", text="report a quiet word", private="on")
    alice, bob, carol = map(visitor.become, ("alice", "bob", "carol"))
    assert [page.text.count("Hand:") for page in (alice, bob, carol)] == [1, 1, 0]
    assert ["a quiet word" in page for page in (alice, bob, carol)] == [True, False, False]
    assert "Only alice sees this" in alice


def test_the_trigger_can_be_typed_or_left_out(visitor):
    visitor.do("say", text="help")
    assert visitor.do("say", text=" /duel help").text.count("I referee duels") == 2


def test_the_next_deadline_forfeits_whoever_is_awaited(visitor):
    assert "No clock is running. Start a duel first." in visitor.do("wait", **{"for": "deadline"})
    visitor.do("start", game="wolves", against="self")
    assert "ran out of time" not in visitor.do("wait", **{"for": "1 hour"})
    assert "Flint (@bob) beats Bracken (@alice)" in visitor.do("wait", **{"for": "deadline"})


@pytest.mark.parametrize(("length", "why"), [("soon", "not a length of time"), ("999999999w", "at most 365 days")])
def test_a_jump_that_cannot_be_made_says_why(visitor, length, why):
    assert why in visitor.do("wait", **{"for": length})
    assert visitor.demo.sandbox.now == START


def test_a_file_is_downloaded_by_whoever_it_was_sent_to(visitor):
    visitor.do("start", game="wolves", against="self")
    duel = visitor.duel.id
    visitor.do("say", text="yield confirm=yes")
    (href,) = (href for href in visitor.do("say", text=f"log {duel}").values("href") if href.startswith("/files/"))
    assert verify(visitor.client.get(href).text).record.duel == duel
    assert visitor.client.get(href.replace("alice", "bob")).status_code == 404


def test_starting_over_forgets_the_room_and_its_league(visitor):
    visitor.do("start", game="wolves", against="self")
    assert "The duel begins" not in visitor.do("restart")
    assert not visitor.demo.open_duels()


def test_the_sample_league_fills_the_pages_and_leaves_every_game_free_to_play():
    visitor = Visitor(has_history=True)
    played = [Duel.from_item(item) for item in visitor.demo.sandbox.world.store.scan() if item.kind == "duel"]
    assert {duel.game for duel in played if duel.seed and duel.ending} == {*GAMES, "skirmish"}
    assert any(duel.is_group and duel.has_result for duel in played)
    links = [href for href in visitor.become("alice").values("href", "a") if href.startswith("/pages/")]
    shown = " ".join(Page(visitor.client.get(href)).text for href in links)
    assert all(words in shown for words in ("Rating history", "won by", "played by carol"))
    for game in GAMES:
        visitor.become("alice")
        assert "Refused" not in visitor.do("start", game=game, against="self")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "duel.example.org"},
        {"Host": "localhost.example.org"},
        {"Origin": "https://duel.example.org"},
        {"Origin": "http://localhost:9"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_another_site_can_neither_read_nor_act(visitor, headers):
    assert visitor.client.get("/", headers=headers).status_code == 403
    assert visitor.client.post("/say", data={"text": "solo"}, headers=headers).status_code == 403
    assert not visitor.demo.open_duels()


@pytest.mark.parametrize(
    ("path", "form"), [("/say?as=zed", {"text": "help"}), ("/say", {}), ("/start", {"game": "chess"})]
)
def test_a_form_that_the_page_never_sends_is_refused(visitor, path, form):
    assert visitor.client.post(path, data=form).status_code == 400


def test_the_demos_routes_do_not_exist_in_the_real_service():
    client = PagesClub().client
    asked = [client.get("/"), client.get("/files/1"), client.get("/static/demo.js"), client.post("/say")]
    assert {response.status_code for response in asked} == {404}


def test_role_play_keeps_its_paragraphs_and_moves_are_buttons_only(visitor):
    visitor.do("start", game="wolves", against="self")
    page = visitor.do("say", text='attack "She waits.\n\n<b>Then</b> springs."')
    assert re.search(r"Bracken: “She waits\.\s*│\s*│ <b>Then</b> springs\.”", page.text)
    assert "allow_death" not in page.text.partition("The duel begins")[2]


def test_a_chosen_file_goes_with_the_command(visitor, monkeypatch):
    heard, content = requests_heard(monkeypatch), b"a" * 2**16
    visitor.do("say", text="help", file=(io.BytesIO(content), "wands.toml"))
    visitor.do("say", text="help", file=(io.BytesIO(), ""))
    assert [request.attachments for request in heard] == [(inline("wands.toml", content),), ()]


def test_a_command_in_an_answer_is_shown_as_it_is_typed(visitor):
    assert '<code class="command">/duel challenge @player</code>' in visitor.do("say", text="help").source


def test_one_click_starts_a_free_for_all_and_you_become_each_player_in_turn(visitor):
    visitor.demo.offer(game_from("melee", MELEE))
    assert "Free-for-all" in visitor.become("alice")
    visitor.do("start", game="melee", against="group")
    visitor.do("say", text="fell @bob")
    assert len(visitor.duel.seats) == 4
    assert visitor.query == "as=carol"


def test_an_offer_of_a_draw_hands_you_whoever_must_answer_it(visitor):
    visitor.do("start", game="wolves", against="self")
    visitor.do("say", text="offer draw")
    assert visitor.query == "as=bob"


def test_a_confirmation_loses_its_button_once_it_is_used(visitor):
    visitor.do("start", game="wolves", against="self")
    duel = visitor.duel.id
    visitor.do("say", text="yield confirm=yes")
    visitor.become("maude")
    asked = visitor.do("say", text=f'mod reverse {duel} @alice "A slip."')
    (confirm,) = (command for command in commands(asked) if "confirm" in command)
    assert confirm not in commands(visitor.do("press", command=confirm))


def test_both_sides_leaves_one_refusal_and_no_challenge_when_you_cannot_fight(visitor):
    visitor.do("start", game="wolves", against="self")
    assert visitor.do("start", game="wolves", against="self").text.count("Refused") == 1
    assert visitor.duel.is_running


@pytest.mark.parametrize("game", GAMES)
def test_both_sides_starts_one_duel_after_another(visitor, game):
    for _ in range(2):
        visitor.become("alice")
        visitor.do("start", game=game, against="self")
        assert visitor.duel.is_running
        assert visitor.query.removeprefix("as=") in awaited(visitor.demo, visitor.duel)
        visitor.do("wait", **{"for": "deadline"})


def test_a_topic_that_the_game_being_played_lacks_is_the_usual_games(visitor):
    usual = commands(visitor.do("say", text="rules"))[-1]
    visitor.do("start", game="zoids", against="bot")
    assert "Refused" not in visitor.do("say", text=f"rules {usual.split()[2]}")
