import re

import pytest

from engine.game_checks import check
from engine.game_files import game_from
from engine.text.plain import plain_text
from tests.engine.game_files.duels import faults, file, move

CLEAN = file(
    "stats = { power = 4, slow = -1 }",
    "effects.dazed = { turns = 1, each_turn = 'skip' }",
    'moves.feint = { free = true, with.side = ["left", "right"] }',
    move("\nhit = d20 + me.power\nif hit > 10: foe.hp -= 2d4; give foe dazed\n"),
)


def curled(text):
    return re.sub(r"(?<=[ \[])'", "‘", re.sub(r'(?<=[ \[])"', "“", text)).replace('"', "”").replace("'", "’")


def rules_of(text):
    book = game_from("test", text).book
    return re.sub(r"(rows|text)=(\(.*?\)|'.*?')|title='\w+'", "", repr(book), flags=re.IGNORECASE)


@pytest.mark.parametrize(
    "typed",
    [
        curled(CLEAN),
        CLEAN.replace('"Test"', '"Test”'),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("-", "–"),
        CLEAN.upper(),
        re.sub(r"(?m)^\w|true", lambda word: word[0].capitalize(), CLEAN),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN + "```",
        CLEAN.replace(" ", "\u2003"),
        CLEAN.replace("-", "—"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\u2028"),
        CLEAN.replace("\n", "\n\u200e").replace("power", "pow\xader"),
        re.sub(r'(?<=[ \[])"', "«", CLEAN).replace('"', "»"),
        curled(CLEAN.replace('"""', "'''")),
        CLEAN.replace("me.power\n", "me.power. \n"),
    ],
)
def test_a_file_from_a_phone_reads_the_same(typed):
    assert faults(typed) == []
    assert rules_of(typed) == rules_of(CLEAN)


def test_quotation_marks_in_what_is_said_are_kept():
    text = file('moves.go.do = "say “Yield!”, {me} cries."', "about = “It’s a test”")
    book = game_from("test", text).book
    assert (book.moves["go"].do.rows, book.about) == (("say “Yield!”, {me} cries.",), "It’s a test")


def test_a_curly_quotation_can_hold_another():
    assert game_from("test", file("about = “They cry “ha”, and run”")).book.about == "They cry “ha”, and run"


@pytest.mark.parametrize(
    ("row", "advice"),
    [
        ("stats.skill = d6", "quotes"),
        ("stats.skill = 2d6", "quotes"),
        ("stats.my skill = 2", "_"),
        ('about = "open', "not closed"),
        ("efects.dazed.turns = 1", "effects"),
        ('turns = "togehter"', "together"),
        ('clock = "soon"', "12h"),
        ("stats.skill = 1.5", "whole"),
        ("stats.hp = 3", "full_hp"),
        ("stats.name = 3", "another"),
        ("max_fighters = 9", "from 2 to 8"),
        ("moves.go.cooldwon = 2", "cooldown"),
        ('moves.go.does = "foe.hp -= 1"', "do"),
        ('moves.go.like = "wiat"', "wait"),
        ('moves.go.like = "go"', "no other"),
        ("moves.go.cost.hpp = 1", "hp?"),
        ('moves.go.for = ["duke"]', "option"),
        ('moves.go.needs = "d6 > 3"', "Roll them in a step"),
        ('moves.status.do = ""', "another name"),
        (move("foe.health -= 1"), "foe.hp"),
        (move("hp -= 1"), "me.hp or foe.hp"),
        (move("hp = hp - d6"), "me.hp or foe.hp"),
        (move("hp = 20"), "me.hp or foe.hp"),
        (move("xp += 1") + "\nkept.xp = 0", "me.xp or foe.xp"),
        (move("foe.hp =- d6"), "Write -="),
        (move("foe.hp - d6"), "foe.hp -= 2"),
        (move("foe.hp *= 2"), "foe.hp = foe.hp * 2"),
        (move("if 2 < d6 < 5: stop"), "2 < hit and hit < 5"),
        (move("if d6 => 3: stop"), ">= for at least"),
        (move("elif d6 > 3: stop"), "else if?"),
        (move("foe.hp -= me.hp d6"), "roll(n, 6)"),
        (move("foe.hp -= 2, me.hp += 1"), "joined by ;"),
        (move("foe.hp -= damage"), "Give it a value"),
        (move("if wait: stop"), "is a word"),
        (move("wait = d6; if foe.move = wait: stop"), "wait_roll"),
        ('first = "random"', '"coin"'),
        ('moves.go = "foe.hp -= 1"', "moves.strike.do ="),
        ("moves.go.cost = 3", "cost.mana = 3"),
        ('moves.épée.do = ""', "goes in quotes"),
        (r'about = "\o/"', r"Write \\"),
        (move("x = hp"), "me.hp or foe.hp"),
        (move("hit = 1; x = hti"), "hit?"),
        (move("x = move.force"), "force = 3"),
        (move("x = wait + 1"), "is a word"),
        (move("x = mxa(1, 2)"), "max?"),
        (move("x = 1 +"), "ends too soon"),
        (move("give foe dazed"), "effect"),
        (move("if 1 stop"), "if hit > 10:"),
        (move("if 1: if 2: stop"), "and"),
        (move("else: stop"), "no if"),
        (move("say He falls; she laughs"), "A ; ends a step"),
        (move("skip"), "each_turn"),
        (move("again"), "then"),
        (move("x = 1 / (moves - moves)"), "max(1"),
        ('tables.t.grid = """a b\\nx 1\\ny 1 2"""', "columns"),
        ('sheet_needs = ["me.a > 9"]\nstats.a = 1', "[[fighters]]"),
        ('fighters = [{ name = "Ann", luck = 3 }]', "luck"),
    ],
)
def test_a_fault_has_its_line_and_a_suggestion(row, advice):
    ((number, cause),) = faults(file(row))
    assert advice in cause
    assert number in ((4,) if row == "stats.hp = 3" else (3,))


@pytest.mark.parametrize("row", ['first = "coin"', "max_fighters = 4", "stats.power = 2", 'moves.kick.do = ""'])
def test_a_key_of_the_game_under_a_heading_is_told_where_to_go(row):
    ((number, cause),) = faults(file() + f'[moves.go]\ndo = ""\n{row}')
    assert number == 8
    assert "under the heading [moves.go]" in cause


def test_what_is_under_a_heading_is_not_also_said_to_be_missing():
    text = '[stats]\nformat = 1\ntitle = "T"\nbars.hp = 3\n[moves.go]\n[end]\nout.lose = "me.hp = 0"'
    assert [number for number, _ in faults(text)] == [2, 3, 4]


def test_a_stat_can_have_the_name_of_a_key_of_the_game():
    assert faults(file() + "[stats]\npurse = 3\n[effects.dazed]\nturns = 1") == []


def test_all_faults_come_in_one_answer_in_order():
    text = file("stats.a = []", "titel = 2", move("\nfoe.hp -= 1\nfoe.hpp -= 1\nx = (\n"), "effects.x.turn = 1")
    assert [number for number, _ in faults(text)] == [3, 4, 7, 8, 10]
    assert [number for number, _ in faults(file("a = d6", "b = 1", "c = 2d6"))] == [3, 5]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (CLEAN + "# padding\n" * 7000, "64 KB"),
        (CLEAN + "a." * 4000 + "a = 1", "500 characters"),
        (CLEAN + "a = " + ("[" * 400 + "\n") * 20, "20 deep"),
        (file(*(f"moves.go.with.p{part} = [1, 2, 3]" for part in range(9))), "500 moves"),
        (CLEAN.replace("format = 1", "format = 2\nnew = 1"), "Upgrade"),
    ],
    ids=lambda value: value[-14:],
)
def test_a_file_over_a_limit_is_refused_by_naming_it(text, limit):
    ((_, cause),) = faults(text)
    assert limit in cause


SAMPLE = """
[[samples]]
fighters = [{ name = "Ann" }]
steps = [{ by = 0, move = "go", rolls = { hp = [20] } }]
expect = { winner = "Ann", reason = "out", values = [{}, { hp = 0 }] }
"""


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('winner = "Ann"', "winner = 1", "winner is Ann"),
        ('"out"', '"yield"', "reason is out"),
        ("hp = 0", "hp = 1", "hp of Sage is 0"),
        ("[20]", "[21]", "step 1"),
    ],
)
def test_a_sample_bout_must_come_out_as_expected(old, new, cause):
    text = file(move("foe.hp -= d20")) + SAMPLE
    assert faults(text) == []
    ((number, told),) = faults(text + SAMPLE.replace(old, new))
    assert (number, "Sample 2" in told, cause in told) == (13, True, True)


def test_the_preview_warns_of_what_is_allowed_and_probably_unmeant():
    report = plain_text(check("test", file("stats.power = 1", 'moves.go.needs = "0"')).report())
    assert [word in report for word in ("sheet_needs", "go never", "no duel came to an end")] == [True] * 3
