import json

import pytest

from engine.bouts.bout_file import bout_in, read_file
from engine.bouts.reports import summary
from engine.text.refusals import Refusal


def refereed(do, *steps):
    text = f'format = 1\ntitle = "Tag"\nbars.hp = 9\nend.out.lose = "me.hp = 0"\nmoves.tag.do = "{do}"'
    bout = {"game": "tag", "game_file": text, "fighters": [{"name": "A"}, {"name": "B"}], "steps": steps}
    return summary(bout_in(read_file(json.dumps(bout))))


def test_a_die_is_named_for_its_bar_and_the_bar_is_clamped():
    played = refereed("foe.hp -= 2d20kh1", {"by": 0, "move": "tag", "rolls": {"hp": [3, 15]}})
    assert played["steps"][0]["fighters"] == [{"hp": 9}, {"hp": 0}]
    assert played["result"] == {"winner": 0, "reason": "out"}


def test_a_question_waits_for_the_player_who_is_asked():
    do = "ask foe way: duck, stand; if way = stand: foe.hp -= 2"
    asked, answered = refereed(do, {"by": 0, "move": "tag"}, {"by": 1, "move": "stand"})["steps"]
    assert asked["waiting"] == [1]
    assert answered["fighters"][1] == {"hp": 7}


def test_a_fault_names_its_step_and_line():
    with pytest.raises(Refusal, match=r"step 1: line 5: .*zero"):
        refereed("foe.hp -= 1 / 0", {"by": 0, "move": "tag"})
