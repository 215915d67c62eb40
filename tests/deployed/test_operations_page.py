"""docs/operations.md keeps up with what an operator can be told."""

import re
from typing import get_args, get_type_hints

from engine.ports.world import Incident
from tests.deployed.template import ROOT, Stack

ROWS = re.findall(r"^\| `([^`]+)` \|", (ROOT / "docs/operations.md").read_text(), re.M)


def test_it_has_a_row_for_each_alarm_in_the_template_and_for_no_other():
    assert {name for name in ROWS if name.endswith("Alarm")} == set(Stack().of_type("AWS::CloudWatch::Alarm"))


def test_it_explains_each_incident_in_the_log():
    assert set(get_args(get_type_hints(Incident)["what"])) <= set(ROWS)


def test_it_explains_each_message_that_a_handler_logs_by_itself():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "handlers").rglob("*.py"))
    logged = set(re.findall(r'logger\(\)\.\w+\("([^"]+)"', source))
    assert "crashed" in logged
    assert logged <= set(ROWS)
