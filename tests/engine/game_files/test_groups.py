import pytest

from engine.text.refusals import Illegal
from tests.engine.game_files.duels import Duel, move

MOVES = (
    "max_fighters = 8",
    move("foe.hp = 0", "slay"),
    'moves.blast = { target = "foes", do = "foe.hp -= 10" }',
    'moves.mend = { target = "ally", do = "foe.hp += 1" }',
    'moves.cheer = { target = "allies", do = "foe.hp -= 1" }',
    'moves.poke = { target = "any", do = "foe.hp -= 1" }',
    'moves.rest = { target = "self", do = "foe.hp -= 1" }',
)


def fight(count, *rows, **more):
    return Duel(*MOVES, *rows, fighters=[{}] * count, **more)


def test_sides_alternate_in_the_order_named():
    duel = fight(5, teams=[0, 1, 1, 1, 0])
    assert [(duel.waiting[0], duel.play("rest"))[0] for _ in range(6)] == [0, 1, 4, 2, 3, 0]


def test_only_those_who_tie_roll_again_for_the_order():
    assert fight(3, 'first = "d6"', rolls={"first": [4, 6, 4, 1, 2]}).state.order == (1, 2, 0)


def test_each_target_reaches_whom_it_says():
    duel = fight(4, teams=[0, 1, 0, 1])
    assert [move for move in duel.legal() if not move.startswith("poke")] == [
        *("slay seat2", "slay seat4", "blast", "mend", "cheer", "rest", "wait seat2", "wait seat4")
    ]
    assert duel.play("blast").bar() == [20, 10, 20, 10]
    assert duel.play("cheer").bar() == [20, 9, 20, 9]
    assert duel.play("poke a").play("mend").play("rest").bar() == [18, 10, 20, 9]


def test_a_target_is_named_unless_only_one_fits():
    duel = fight(3)
    with pytest.raises(Illegal, match="B or C"):
        duel.play("slay")
    with pytest.raises(Illegal):
        duel.play("slay A")
    assert duel.play("slay on B").play("slay").state.result.places == (2, 3, 1)


def test_a_side_is_placed_by_its_last_fighter_and_wins_with_its_fallen():
    duel = fight(5, teams=[0, 1, 2, 0, 1]).play("slay B").play("slay A").play("slay C").play("yield")
    assert (duel.result, duel.state.result.places) == ((3, "yield"), (1, 2, 3, 1, 2))
    assert duel.game.out(duel.state) == {0: "out", 1: "out", 2: "out", 4: "yield"}


def test_a_timeout_puts_out_only_whoever_is_awaited():
    duel = fight(3).play("timeout")
    assert (duel.result, duel.waiting, duel.state.turn) == (None, (1,), 2)
    with pytest.raises(Illegal):
        duel.play("yield", by=0)


def test_a_yield_out_of_turn_leaves_the_turn_and_its_clock_alone():
    duel = fight(3).play("yield", by=2)
    assert (duel.waiting, duel.state.turn) == ((0,), 1)


def test_the_last_to_fall_together_draw():
    duel = fight(3, move("me.hp = 0; foe.hp = 0")).play("yield", by=1).play("go")
    assert (duel.result, duel.state.result.places) == ((None, "out"), (1, 3, 1))


def test_a_win_must_hold_against_every_opponent():
    duel = fight(3, 'end.lead.win = "me.hp > foe.hp"').play("poke B")
    assert (duel.result, duel.play("poke C").state.result.places) == (None, (1, 2, 2))


def test_a_secret_pick_at_someone_who_has_left_is_not_made():
    duel = fight(4, 'turns = "together"').play("slay B", by=0).play("yield", by=1).play("poke A", by=2)
    assert (duel.waiting, duel.play("timeout").bar(), duel.waiting) == ((3,), [19, 20, 20, 20], (0, 2))


def test_the_move_goes_on_when_whoever_is_asked_runs_out_of_time():
    duel = fight(4, 'moves.go.target = "foes"', move("ask foe way: duck, stand; foe.hp -= 1")).play("go")
    assert duel.play("timeout").play("duck").waiting == (3,)
    assert (duel.play("stand").bar(), duel.waiting) == ([20, 20, 19, 19], (2,))


def test_a_sides_total_counts_its_fighters_who_are_not_out():
    duel = fight(4, move("say We have {team.hp}.", "tally"), teams=[0, 1, 0, 0])
    assert "We have 60." in duel.play("tally").told
    duel.play("poke C").play("rest").play("rest").play("rest").play("slay C")
    assert "We have 38." in duel.play("tally").told
