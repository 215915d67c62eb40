from engine.games.warlords import GAME
from engine.games.warlords.stakes import LEAGUE_RULINGS
from engine.rules.house_rules import rule_values, with_house_rules
from engine.text.messages import Table
from engine.text.plain import plain_text
from tests.support.paths import ROOT

RULES = GAME.rules_type()
PAGE = (ROOT / "docs/games/warlords.md").read_text(encoding="utf-8").replace("`", "")


def test_the_docs_hold_every_table_of_the_lessons():
    tables = [block for page in GAME.lessons(RULES).values() for block in page if isinstance(block, Table)]
    rows = [f"| {' | '.join(row)} |" for table in tables for row in table.rows]
    assert len(rows) == 26
    assert [row for row in rows if row not in PAGE] == []


def test_the_docs_give_the_default_of_every_house_rule_outside_those_tables():
    in_tables = ("base", "war_percent", "stun")
    values = {
        path: value
        for path, value in rule_values(RULES).items()
        if path == "moves.evade.stun" or not path.endswith(tuple(f".{leaf}" for leaf in in_tables))
    }
    assert [path for path, value in values.items() if f"| {path} | {value} |" not in PAGE] == []


def test_the_docs_list_the_ready_made_officers():
    for officer in GAME.ready_made:
        assert f"| {officer.name} | {officer.war} | {officer.weapon} | {', '.join(officer.skills)} |" in PAGE


def test_the_docs_list_every_ruling_around_the_duel():
    assert [ruling for ruling in LEAGUE_RULINGS if f"- {ruling}" not in PAGE] == []


def test_lessons_follow_house_rules():
    rules = with_house_rules(GAME.rules_type, {"moves.maul.base": 14, "names.maul": "gore", "clock": 600})
    pages = {topic: plain_text(page) for topic, page in GAME.lessons(rules).items()}
    assert "gore     3 × strike  1         base 14, stuns 2" in pages["skills"]
    assert "You have 10 minutes to pick." in pages["overview"]
