import pytest

from engine.rules.game import GameFault
from tests.engine.game_files.duels import Duel, faults, file, move

TABLES = (
    "tables.perk = { 0 = 0, 10 = 2, 20 = 5 }",
    'tables.beats.grid = """\nsame w g\nwait 0 1\ngo 2 3"""',
    'tables.rank.grid = """\nlow high\nwait 7 8\ngo 9 wait"""',
)


def worked(formula, before="", **rolls):
    rows = "bars = { hp = 20, x = { min = -1000000000 } }", "stats.power = 4", "moves.go.reach = 7", *TABLES
    return Duel(*rows, move(f"{before}\nme.x = {formula}")).play("go", **rolls)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("2 + 3 * 4", 14),
        ("10 - 3 - 2", 5),
        ("-7 / 2", -4),
        ("7 % 4 + -(1 + 1)", 1),
        ("2 × 3 − 1", 5),
        ("(1 < 2) + (2 <= 1) + (3 = 3) + (3 == 4) + (3 != 4)", 3),
        ("not 1 = 2 and 5 or 0", 1),
        ("0 and 1 / 0", 0),
        ("1 or d6", 1),
        ("if(0, 1 / 0, 9)", 9),
        ("min(4, 2, 3) + max(1, 5) + abs(-2)", 9),
        ("Me.Power + move.reach + round + moves + fighters", 14),
        ("perk(9) + perk(10) * 10 + perk(99) * 100", 520),
        ("beats(go, wait) * 10 + beats(wait, go)", 21),
        ("rank(wait, high) + (rank(go, high) = wait)", 9),
        ("(me.move = go) + (foe.move = go) + (move.name = go)", 2),
    ],
)
def test_a_formula_without_dice(formula, value):
    assert worked(formula).bar("x")[0] == value


@pytest.mark.parametrize(
    ("formula", "faces", "value"),
    [
        ("d6 - d6", [5, 2], 3),
        ("3d6", [1, 2, 3], 6),
        ("2d20kh1", [3, 15], 15),
        ("4d6kl2", [6, 1, 4, 2], 3),
        ("2d6!", [6, 6, 1, 3], 16),
        ("d1!", [1] * 21, 21),
        ("d6!=3", [6], 1),
        ("explode(me.power)", [4, 2], 6),
        ("roll(me.power - 2, 8)", [8, 7], 15),
        ("roll(d4, 6)", [2, 6, 5], 11),
        ("between(18, 35)", [18], 35),
    ],
)
def test_dice_fall_from_left_to_right_under_the_name_that_they_set(formula, faces, value):
    duel = worked(formula, x=faces)
    assert (duel.bar("x")[0], duel.rolled) == (value, {"x": faces})


def test_count_looks_at_the_dice_last_assigned():
    assert worked("count(pool, 5)", "pool = 2d6\npool = 3d6 + 9", pool=[6, 6, 5, 4, 6]).bar("x")[0] == 2


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("1 / (me.power - 4)", "zero"),
        ("1000000 * 1000000", "1,000,000,000"),
        ("me.move * 1000000", "is a word"),
        ("roll(101, 6)", "100 dice"),
        ("roll(1, 0)", "sides"),
        ("between(5, 4)", "sides"),
        ("perk(-1)", "nothing for -1"),
    ],
)
def test_a_fault_in_play_names_its_line(formula, cause):
    with pytest.raises(GameFault, match=cause) as caught:
        worked(formula, "y = 1")
    assert caught.value.line_number == 16


@pytest.mark.parametrize(
    ("formula", "limit"),
    [("1+" * 100 + "1", "200"), ("(" * 22 + "1" + ")" * 22, "20 deep"), ("101d6", "100"), ("d1000001", "1,000,000")],
)
def test_a_formula_over_a_limit_is_refused_by_naming_it(formula, limit):
    ((number, cause),) = faults(file(move(f"x = {formula}")))
    assert (number, limit in cause) == (3, True)
