"""How the bout of a game file reads, for two and for a group."""

from tests.engine.bouts.bout_files import output

SHOVING = """
format = 1
title = "Shoving"
max_fighters = 4
bars = { hp = 1 }
moves.shove.do = "foe.hp -= 1"
moves.brace.do = "me.hp += 1"
end.down.lose = "me.hp <= 0"
"""


def bout(names, steps, text=SHOVING, **more):
    fighters = [{"name": name} for name in names.split()]
    return {"game": "shoving", "game_file": text, "fighters": fighters, "steps": steps, **more}


def test_a_secret_pick_says_whose_it_is_and_not_what():
    told = output("referee", bout("Ada Bea", [{"by": 1, "move": "brace"}], 'turns = "together"' + SHOVING))
    assert told.startswith("Shoving: Ada vs Bea\n\nStep 1\nBea picks in secret.\n")
    assert "brace" not in told.lower()


def test_a_free_for_all_ends_with_its_placings():
    told = output("referee", bout("Ada Bea Cy", [{"by": 0, "move": "shove", "at": 1}, {"by": 2, "move": "shove"}]))
    assert told.endswith("Placings: 1. Cy · 2. Ada · 3. Bea\n")


def test_teams_are_named_together():
    ruling = {"reason": "ruling", "winner": 2}
    told = output("referee", bout("Ada Bea Cy", [], options={"teams": [0, 1, 0]}, ruling=ruling))
    assert told.startswith("Shoving: Ada and Cy vs Bea\n")
    assert "awarded to Ada and Cy." in told
