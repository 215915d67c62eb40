import pytest

from engine.game_files import game_from
from engine.rules.dice import SeededDice
from engine.rules.game import GameFault
from engine.text.plain import plain_text
from engine.text.refusals import Illegal
from tests.engine.game_files.duels import Duel, file, move

TOGETHER = 'turns = "together"'


# Steps and bars


def test_an_if_governs_the_rest_of_its_line_and_else_follows_the_latest():
    steps = "x = d6\nif x > 4: foe.hp -= 1; foe.hp -= 2\nelse if x > 2: foe.hp -= 5; else: me.hp -= 1  # a fumble"
    assert [Duel(move(steps)).play("go", x=face).bar() for face in (5, 3, 1)] == [[20, 17], [20, 15], [19, 20]]


def test_then_runs_after_a_stop_with_the_same_locals():
    assert Duel(move("x = 3; stop; x = 9"), 'moves.go.then = "foe.hp -= x"').play("go").bar() == [20, 17]


def test_a_bar_is_clamped_at_each_assignment_and_a_counter_never():
    duel = Duel('counters = ["debt"]', move("me.hp += 5; me.hp -= 2; me.debt -= 3; foe.hp += me.debt")).play("go")
    assert duel.bar() == [18, 17]


def test_a_bar_that_starts_with_dice_tops_out_there():
    duel = Duel('bars.hp = "2d6"', move("me.hp += 9"), rolls={"hp": [1, 2, 6, 6]}).play("go")
    assert duel.bar() == [3, 12]


def test_a_bar_can_have_no_maximum_and_be_shown_in_halves():
    duel = Duel("bars = { hp = 5, points = { start = 0, per = 2 } }", move("me.points += 99")).play("go")
    assert (duel.bar("points"), duel.game.gauges(duel.state, 0)[1].text) == ([99, 0], "49.5")


def test_opening_values_are_held_to_the_bars_and_the_endings():
    assert Duel(start=[{"hp": 4}, {}]).bar() == [4, 20]
    for hp in (0, 21):
        with pytest.raises(Illegal):
            Duel(start=[{"hp": hp}, {}])


def test_again_repeats_a_move_at_most_twenty_times():
    rows = "bars.hp = 99", move("foe.hp -= 1"), 'moves.go.then = "again"'
    assert Duel(*rows).play("go").bar() == [99, 78]


# What a move needs


def test_a_cost_is_needed_and_paid_first():
    duel = Duel("bars = { hp = 20, mana = 5 }", "moves.go.cost.mana = 3", move("foe.hp -= me.mana")).play("go").wait()
    assert (duel.bar(), duel.legal()) == ([20, 18], ["wait"])
    with pytest.raises(Illegal, match="3 mana"):
        duel.play("go")


@pytest.mark.parametrize(
    ("rule", "why"),
    [
        ('needs = "me.hp < foe.hp"', "your hp < their hp"),
        ('needs = "foe.dazed and not me.dazed"', "they are dazed and you are not dazed"),
        ('needs = "not foe.hp"', "their hp is 0"),
        ('needs = "moves > 0"', "moves so far > 0"),
        ('cost.hp = "foe.hp + me.bet", with.bet = [4]', "12 hp"),
    ],
)
def test_a_refused_move_is_explained_without_the_files_own_notation(rule, why):
    duel = Duel("bars.hp = { start = 20, per = 2 }", "effects.dazed.turns = 1", f"moves.go = {{ {rule} }}")
    with pytest.raises(Illegal, match=why):
        duel.play("go")


def test_the_rules_give_a_cost_as_its_button_does():
    duel = Duel("bars.hp = { start = 20, per = 2 }", "moves.go.cost.hp = 4")
    game = duel.game
    assert "2 hp" in game.label(duel.state, 0, game.move_type("go"))
    assert "2 hp" in plain_text(game.lessons(game.rules)["moves"])


def test_a_cooldown_bars_its_users_next_turns_and_uses_run_out():
    duel = Duel("moves.go = { cooldown = 2, uses = 2 }").play("go")
    made = []
    for _ in range(7):
        made.append(duel.wait().legal()[0])
        duel.play(made[-1])
    assert made == ["wait", "wait", "go", "wait", "wait", "wait", "wait"]


def test_a_move_can_be_for_some_options_and_a_part_can_have_needs():
    rows = 'choices.job = ["cook", "duke"]', 'moves.go = { for = ["duke"], with.bet = [1, 2, 3], needs = "me.bet < 3" }'
    duel = Duel(*rows, fighters=[{}, {"job": "duke"}])
    assert (duel.legal(), duel.wait().legal()) == (["wait"], ["go 1", "go 2", "wait"])


def test_a_move_takes_what_it_lacks_from_what_it_is_like():
    rows = 'templates.blow = { do = "foe.hp -= move.force", force = 1 }', 'moves.jab = { like = "blow", force = 4 }'
    assert Duel(*rows, 'moves.go.like = "jab"').play("go").bar() == [20, 16]


def test_a_free_move_takes_no_turn_and_can_end_the_duel():
    duel = Duel("moves.go.free = true", move("me.hp -= 10")).play("go", by=1)
    assert (duel.waiting, duel.state.turn, duel.state.moves) == ((0,), 1, 0)
    assert duel.play("go", by=1).result == (0, "out")


# Turns and effects


def test_a_tie_for_the_first_move_is_rolled_again():
    assert Duel('first = "d20"', rolls={"first": [7, 7, 2, 9]}).waiting == (1,)
    assert Duel('first = "coin"', rolls={"first": [2]}).waiting == (1,)
    assert Duel('first = "me.hp"').waiting == (0,)


def test_the_order_can_be_rolled_each_round():
    duel = Duel('first = "d6"', "first_each_round = true", rolls={"first": [6, 1]}).wait().play("wait", first=[1, 6])
    assert (duel.waiting, duel.state.round) == ((1,), 2)


@pytest.mark.parametrize(("whom", "bars"), [("foe", [20, 18]), ("me", [18, 20])])
def test_an_effect_lasts_for_its_bearers_next_turns(whom, bars):
    duel = Duel('effects.burnt = { turns = 2, each_turn = "me.hp -= 1" }', move(f"give {whom} burnt"))
    assert duel.play("go").wait(8).bar() == bars


def test_what_an_effect_adds_goes_with_it():
    rows = "stats.power = 1", "effects.keen.adds.power = 4", move("foe.hp -= me.power")
    steps = "give me keen; me.power += 1; foe.hp -= me.power; clear me keen"
    assert Duel(*rows, move(steps, "rage")).play("rage").wait().play("go").bar() == [20, 12]


def test_a_skipped_turn_is_no_move():
    duel = Duel('effects.dazed = { turns = 1, each_turn = "skip" }', move("give foe dazed")).play("go")
    assert (duel.waiting, duel.state.moves, duel.wait().waiting) == ((0,), 1, (1,))


def test_the_start_of_a_turn_can_end_the_duel():
    assert Duel('on.turn_start = "if round = 2: me.hp = 0"').wait(2).result == (1, "out")


def test_a_round_runs_every_do_and_then_every_then():
    rows = (
        TOGETHER,
        'counters = ["sum"]',
        move("me.sum = d6"),
        'moves.go.then = "if me.sum > foe.sum: foe.hp -= me.sum"',
    )
    duel = Duel(*rows).play("go", by=1)
    assert (duel.waiting, duel.told, duel.state.turn) == ((0,), "", 1)
    assert duel.play("go", by=0, sum=[2, 5]).bar() == [15, 20]


def test_a_pick_is_hidden_from_the_other_seat():
    duel = Duel(TOGETHER, move("foe.hp -= 1"))
    before = duel.state
    assert duel.game.seen_by(duel.play("go").state, 1) == before


# Questions


def test_a_question_waits_for_whoever_is_asked_and_keeps_the_locals():
    duel = Duel(move("x = d6; ask foe way: duck, stand\nif way = stand: foe.hp -= x")).play("go", x=4)
    assert (duel.waiting, duel.legal(), duel.state.turn) == ((1,), ["duck", "stand"], 2)
    with pytest.raises(Illegal):
        duel.play("wait")
    assert (duel.play("stand").bar(), duel.waiting, duel.state.moves) == ([20, 16], (1,), 1)


def test_a_question_runs_on_the_asked_players_clock():
    assert Duel(move("ask foe way: duck, stand")).play("go").play("timeout").result == (0, "timeout")


def test_a_turn_can_start_with_a_question():
    duel = Duel('on.turn_start = "ask me nap: yes, no; if nap = yes: skip"').play("yes")
    assert (duel.waiting, duel.play("no").legal()) == ((1,), ["wait"])


# Endings


def test_the_first_ending_that_holds_decides_and_for_both_it_is_a_draw():
    ends = 'end = { low.win = "foe.hp < 5", out.lose = "me.hp <= 0" }'
    assert Duel(ends, move("me.hp = 0")).play("go").result == (1, "low")
    assert Duel(ends, move("me.hp = 0; foe.hp = 1")).play("go").result == (None, "low")


def test_two_healers_draw_after_500_moves_each():
    duel = Duel().wait(999)
    assert (duel.result, duel.wait().result) == (None, (None, "limit"))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (['on.turn_start = "if moves: skip"', move("")], "500 steps"),
        ([move("x = 1\n" * 501)], "500 steps"),
        ([move("x = 100d6\n" * 3)], "200 dice"),
        ([move(f"x = {'1+' * 90}1\n" * 200)], "25,000"),
        (
            ['on.turn_start = "if moves: me.hp = 1"', 'moves.wait.needs = "me.hp > 1"', 'moves.go.like = "wait"'],
            "no legal",
        ),
    ],
)
def test_a_move_that_spends_a_budget_is_a_fault(rows, cause):
    duel = Duel(*rows)
    with pytest.raises(GameFault, match=cause):
        duel.game.play(duel.state, 0, duel.game.move_type("go"), SeededDice("", 1))


# Options, sheets and kept values


def test_a_duels_options_are_read_by_formulas():
    rows = "options = { hits = [1, 3], cruel = false }", move("foe.hp -= option.hits + option.cruel")
    assert [Duel(*rows, **given).play("go").bar()[1] for given in ({}, {"hits": 3, "cruel": "yes"})] == [19, 16]


def test_steps_at_the_end_change_what_is_kept_except_in_a_friendly():
    rows = "kept = { xp = 0, scars = { max = 2 } }", 'on.end = "me.xp += me.won * 5; me.scars += me.lost * 9"'
    duel = Duel(*rows, fighters=[{"xp": 1}, {}], kind="fight").play("yield", by=1)
    assert duel.state.kept == [{"xp": 6, "scars": 0}, {"xp": 0, "scars": 2}]
    overruled = duel.game.kept_after(duel.state, type(duel.state.result)(1, "ruling"), SeededDice("", 0))
    assert overruled == [{"xp": 1, "scars": 2}, {"xp": 5, "scars": 0}]
    assert Duel(*rows).play("yield").state.kept == []


SHEETS = game_from(
    "test",
    file(
        'stats = { power = 4, wit = 4, luck = "d6 + 6", guard = "2 + me.wit / 2" }',
        'sheet_needs = ["me.power + me.wit <= 10"]',
        "choices.job = { cook = {}, duke = { wit = 1, adds.power = 2 } }",
    ),
)


def created(**typed):
    return SHEETS.create("Ann", {key: [str(value)] for key, value in typed.items()}, SHEETS.rules_type())


def test_a_sheet_follows_from_choices_formulas_and_dice():
    fighter, _ = SHEETS.rolled(created(job="Duke", power=7), dice := SeededDice("", 0))
    values = SHEETS.sheets.values(fighter)
    assert [values[key] for key in ("power", "wit", "guard", "luck")] == [9, 1, 2, dice.rolled["luck"][0] + 6]


@pytest.mark.parametrize("typed", [{"power": 7}, {"luck": 12}, {"job": "duke", "wit": 3}, {"power": 99, "wit": -95}])
def test_a_player_cannot_get_round_the_sheet(typed):
    with pytest.raises(Illegal):
        created(**typed)


def test_a_fighter_from_another_version_keeps_what_fits():
    fighter, told = SHEETS.adapted({"name": "Ann", "power": 6, "job": "bard", "charm": 3})
    assert (fighter.power, fighter.job, len(told)) == (6, "cook", 2)


# Narration


def test_every_die_sum_and_change_is_told_where_the_file_says_nothing():
    steps = "hit = 2d20kh1 + me.power\nif hit < 10 + foe.power: stop\nfoe.hp -= (d4 + 1) * 2\nif d6 > 3: give foe dazed"
    duel = Duel("stats.power = 3", "effects.dazed.turns = 2", move(steps)).play("go", hit=[4, 17], hp=3, roll=5)
    assert duel.told == (
        "A uses go. Hit: 2d20 keeping 1 high (4, 17) + 3 = 20, against 10 + 3 = 13. "
        "B loses 8 hp: (d4 (3) + 1) × 2. Roll: d6 (5) > 3, yes. B is dazed for 2 turns."
    )


def test_what_is_said_is_never_read_as_a_template():
    duel = Duel(move("say {me} hits {foe} for {1 + 1}: *100%* {me.hp}")).play("go")
    assert duel.told.endswith("A hits B for 2: *100%* 20")


@pytest.mark.parametrize(("bar", "one"), [("touches", "touch"), ("bennies", "benny"), ("dodges", "dodge")])
def test_one_of_a_bar_is_told_in_the_singular(bar, one):
    duel = Duel("bars.hp = 9", f"bars.{bar} = 3", move(f"me.{bar} -= 1"))
    assert duel.play("go").told.endswith(f"A loses 1 {one}.")


def test_a_count_of_dice_is_told_once():
    assert Duel(move("pool = 3d6; hits = count(pool, 4)")).play("go", pool=[6, 4, 1]).told.endswith("Hits: 2 at 4+.")


@pytest.mark.parametrize(
    ("steps", "hp"),
    [
        ("if foe.move = wait: wait = 3\nfoe.hp -= 5 - wait", 15),
        ("if 0: wait = 3\nfoe.hp -= wait", 20),
        ("if 0: go = 1\nif go: foe.hp -= 5", 20),
        ("if 0: go = 1\nif not go and go = 0: foe.hp -= if(go, 1, 5)", 15),
    ],
)
def test_a_local_starts_at_0_even_if_a_move_has_its_name(steps, hp):
    assert Duel(move(steps)).play("go").bar() == [20, hp]
