import pytest

from engine.games.angels import GAME
from engine.games.angels.rules import AngelsRules
from engine.games.angels.state import AngelsMove
from engine.rules.dice import ScriptedDice
from engine.rules.house_rules import rule_values, with_house_rules
from engine.text.plain import plain_text
from engine.text.refusals import Refusal
from tests.engine.commands.mod.steps import altered
from tests.engine.games.angels.duels import SPECIAL, duel, held, land, pass_turns, still_held
from tests.support.club import Club
from tests.support.paths import ROOT


def read(bout, text, **typed):
    verb, *words = text.split()
    return bout.game.read_move(bout.state, bout.waiting[0], verb, words, typed)


@pytest.mark.parametrize("special", ["2", "moon fall", "Moon-Fall!", "with Moon Fall"])
def test_a_special_is_picked_by_number_or_name(special):
    moon_fall = AngelsMove("attack", "Moon Fall")
    assert read(duel(), f"attack {special}") == read(duel(), "attack", special=[special]) == moon_fall


@pytest.mark.parametrize(
    ("text", "typed", "cause"),
    [
        ("attack", {"style": ["5"]}, "Only a human referee awards style"),
        ("grab", {"style": ["5"]}, "Only a human referee awards style"),
        ("attack 3", {}, "no special “3”"),
        ("attack comit", {}, "Did you mean Comet"),
        ("attack comet from above", {}, "“from above”. Role-play goes in quotes"),
        ("attack 1", {"special": ["2"]}, "one special"),
        ("grab comet", {}, "Only attack takes a special"),
        ("grab her arm", {}, "Role-play goes in quotes"),
    ],
)
def test_words_that_are_no_move_are_refused(text, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(duel(), text, **typed)


def test_an_angel_without_specials_is_told_how_to_attack():
    with pytest.raises(Refusal, match="Ash has no specials"):
        read(duel({"specials": []}), "attack hard")


@pytest.mark.parametrize(
    ("position", "spellings"),
    [
        (duel, ["attack", "attack 1", "attack 2", "grab"]),
        (lambda: duel().play(0, "grab"), ["dodge", "defend"]),
        (held, ["attack", "attack 1", "break"]),
        (still_held, ["attack", "attack 1", "attack 2", "release"]),
    ],
)
def test_each_legal_move_is_spelled_and_read_back(position, spellings):
    bout = position()
    (seat,) = bout.waiting
    moves = bout.game.legal_moves(bout.state, seat)
    assert [bout.game.spell(seat, move) for move in moves] == spellings
    assert [read(bout, text) for text in spellings] == moves


def test_a_button_shows_the_leagues_verb_and_the_risk_of_a_repeat():
    bout = pass_turns(land(duel(house_rules={"names.attack": "strike"}), SPECIAL), 1)
    labels = [bout.game.label(bout.state, 0, move) for move in bout.game.legal_moves(bout.state, 0)]
    assert labels == ["Strike", "Strike: Comet (+20 on 4+)", "Strike: Moon Fall (+5)", "Grab"]


def test_the_opening_shows_each_angels_specials():
    assert duel(reef={"specials": []}).told.splitlines() == [
        "Ash lands on the Layer with Comet (+20, repeats on 4+) and Moon Fall (+5, repeats on 2+).",
        "Reef lands on the Layer with no specials.",
        "Ash has the higher SPD and opens every round. Angelic fight!",
    ]


def test_the_situation_shows_the_round_the_hold_and_what_must_be_answered():
    declared, holding = duel().play(0, SPECIAL), held()
    assert plain_text(declared.game.situation(declared.state)) == "Round 1 of 10. Reef must answer Ash's Comet."
    assert plain_text(holding.game.situation(holding.state)) == "Round 1 of 10. Ash is holding Reef."


def test_names_are_only_ever_told_as_user_text():
    bout = duel({"name": "*EVIL*", "specials": [{"name": "{EVIL}", "bonus": 1, "repeat": 1}]})
    state, opened = bout.game.open(ScriptedDice({}), [{}, {}])
    state, declared = bout.game.play(state, 0, AngelsMove("attack", "evil"), ScriptedDice({}))
    told = [*bout.game.narrate(opened + declared), *bout.game.situation(state)]
    assert {type(span).__name__ for each in told for span in each.spans if "EVIL" in str(span)} == {"UserText"}


def test_lessons_are_short_and_use_the_leagues_numbers_and_names():
    rules = with_house_rules(AngelsRules, {"hold.percent": 75, "names.grab": "clinch"})
    pages = {topic: plain_text(page) for topic, page in GAME.lessons(rules).items()}
    assert "clinch is an attack that is cut by 25%" in pages["holds"]
    assert max(map(len, pages.values())) <= 1500


def test_the_docs_page_agrees_with_the_engine():
    page = (ROOT / "docs/games/angels.md").read_text(encoding="utf-8")
    for path, value in rule_values(AngelsRules()).items():
        assert f"| `{path}` | {value} |" in page
    for angel in GAME.ready_made:
        specials = ", ".join(f"`{each.name}:{each.bonus}:{each.repeat}`" for each in angel.specials)
        assert (
            f"| {angel.name} | {angel.strength} | {angel.defense} | {angel.speed} | {angel.life} | {specials} |" in page
        )


def test_on_a_forum_a_misspelt_special_is_not_taken_for_padding():
    club = Club()
    club.say("alice", "solo angels vs=onyx")
    assert "Did you mean Daybreak" in altered(club, "alice", "attack daybrek to make this long", wordy=True)
    assert "Lumen attacks Onyx" in altered(club, "alice", "attack to make this long", wordy=True)
