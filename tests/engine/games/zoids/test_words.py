import pytest

from engine.games.zoids import GAME
from engine.games.zoids.lessons import miss_table
from engine.games.zoids.rules import ZoidsRules
from engine.games.zoids.state import ZoidsMove
from engine.rules.house_rules import rule_values
from engine.text.messages import UserText
from engine.text.plain import plain_text
from engine.text.refusals import Refusal
from tests.engine.games.zoids.duels import battle, zoid
from tests.support.paths import ROOT

ARMED = zoid(weapons=[{"name": "2", "damage": 9}, {"name": "*Laser* {Claw}", "damage": 50, "rolls": 1}])
CLAW = ZoidsMove("attack", "*Laser* {Claw}")


def read(bout, words="", **typed):
    return bout.game.read_move(bout.state, 0, "attack", words.split(), typed)


@pytest.mark.parametrize("words", ["2", "laser claw", "LASER-CLAW!", "with laser claw", "with the laser claw"])
def test_a_weapon_is_picked_by_number_or_name(words):
    assert read(battle(ARMED), words) == read(battle(ARMED), weapon=[words]) == CLAW


def test_a_slip_in_a_long_name_is_not_taken_for_a_short_name_and_role_play():
    armed = zoid(weapons=[{"name": "claw", "damage": 9}, {"name": "claw cannon", "damage": 50}])
    with pytest.raises(Refusal, match="Did you mean claw cannon"):
        read(battle(armed), "claw canon")


def test_an_only_weapon_need_not_be_named():
    assert read(battle()) == ZoidsMove("attack", "gun")


@pytest.mark.parametrize(
    ("words", "typed", "cause"),
    [
        ("", {}, "Which weapon"),
        ("3", {}, "no weapon “3”"),
        ("lazer claw", {}, "Did you mean"),
        ("laser claw it leaps", {}, "“it leaps”. Role-play goes in quotes"),
        ("1 at his legs", {}, "“at his legs”. Role-play goes in quotes, as in attack 1"),
        ("It leaps high", {}, "Choose from: .* Role-play goes in quotes"),
        ("1", {"weapon": ["2"]}, "Name the weapon once"),
        ("1", {"power": ["9"]}, "no option “power”"),
    ],
)
def test_a_weapon_is_never_guessed(words, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(battle(ARMED), words, **typed)


def test_each_legal_move_is_spelled_by_number_and_read_back():
    bout = battle(ARMED)
    moves = bout.game.legal_moves(bout.state, 0)
    assert [bout.game.spell(0, move) for move in moves] == ["attack 1", "attack 2"]
    assert [read(bout, "1"), read(bout, "2")] == moves
    assert bout.game.legal_moves(bout.state, 1) == []


def test_a_button_shows_the_leagues_verb_and_warns_of_a_certain_miss():
    bout = battle(ARMED, zoid(speed=20), house_rules={"names.attack": "fire"})
    labels = [bout.game.label(bout.state, 0, move) for move in (ZoidsMove("attack", "2"), CLAW)]
    assert labels == ["Fire: 2 (will miss)", "Fire: *Laser* {Claw} (50 + 1 roll)"]


def test_names_are_told_as_user_text():
    bout = battle(ARMED)
    _, events = bout.game.play(bout.state, 0, ZoidsMove("attack", "2"), dice=None)
    (told,) = bout.game.narrate(events)
    assert [span.text for span in told.spans if isinstance(span, UserText)] == ["Ash", "2", "Reef"]


def test_lessons_are_short_and_use_the_leagues_numbers():
    pages = [plain_text(page) for page in GAME.lessons(ZoidsRules(damage_die=8)).values()]
    assert "two d8" in pages[0]
    assert max(map(len, pages)) <= 1500


def test_the_docs_page_agrees_with_the_engine():
    page = (ROOT / "docs/games/zoids.md").read_text(encoding="utf-8")
    rows = [
        *miss_table(ZoidsRules()).rows,
        *((f"`{path}`", value) for path, value in rule_values(ZoidsRules()).items()),
        *(
            (each.name, each.hp, each.speed, ", ".join(f"`{w.name}:{w.damage}:{w.rolls}`" for w in each.weapons))
            for each in GAME.ready_made
        ),
    ]
    assert [row for row in rows if f"| {' | '.join(map(str, row))} |" not in page] == []
