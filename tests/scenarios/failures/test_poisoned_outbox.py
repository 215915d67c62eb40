"""A poisoned stream record or outbox item blocks nothing else."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engine.ports.store import LARGEST_ITEM
from handlers import courier
from tests.engine.outbox.test_courier import Outbox
from tests.support.adapters import damaged
from tests.support.aws import key_attributes
from tests.support.damage import spoil
from tests.support.deployment import OnLambda

RECORD = {
    "eventName": "INSERT",
    "dynamodb": {"Keys": {"pk": {"S": "outbox#gone#lane"}, "sk": {"S": "item#1"}}, "SequenceNumber": "1"},
}


def naming(partition):
    return {"dynamodb": {"Keys": {"pk": {"S": partition}}, "SequenceNumber": "1"}}


def test_a_stream_record_of_any_shape_holds_up_no_other():
    with OnLambda("bridge") as deployed:
        forum = deployed["bridge"]
        deployed.post(forum.stand_in.say("alice", "challenge @bobby"))
        wholesome = deployed.aws.stream_event()["Records"]

        @settings(max_examples=25)
        @given(st.lists(damaged(RECORD), min_size=4, max_size=10))
        @example([naming("outbox#"), naming("outbox#only"), naming("outbox#" + "x#" * 5000), naming("outbox#\ud800#")])
        def passed_over(poison):
            assert courier.handler({"Records": poison}, None) == {"batchItemFailures": []}

        passed_over()
        assert courier.handler({"Records": [None, naming("outbox#"), {}, *wholesome]}, None)["batchItemFailures"] == []
        assert "challenges" in forum.news()


RUBBISH = [{"B": b"\xff rubbish"}, {"BOOL": True}]
EDITS = [
    *({"UpdateExpression": "SET body = :rubbish", "ExpressionAttributeValues": {":rubbish": one}} for one in RUBBISH),
    {"UpdateExpression": "REMOVE body, kind, version, #format", "ExpressionAttributeNames": {"#format": "format"}},
]


@pytest.mark.parametrize("edit", EDITS)
def test_a_letter_that_is_damaged_in_the_table_is_set_aside_and_its_lane_goes_on(edit):
    with OnLambda("bridge") as deployed:
        forum = deployed["bridge"]
        for text in ("challenge @bobby", "cancel"):
            deployed.post(forum.stand_in.say("alice", text))
        first = min((item for item in deployed.items("letter") if "challenges" in item.body), key=lambda item: item.key)
        deployed.aws.client("dynamodb").update_item(TableName=deployed.aws.table, Key=key_attributes(first.key), **edit)
        assert first.key in [item.key for item in deployed.items()]
        deployed.settle()
        assert len(forum.news().public) == 1
        assert (len(deployed.items("set-aside")), deployed.items("letter")) == (1, [])


def test_a_lane_whose_notes_are_damaged_starts_them_afresh():
    cli = Outbox()
    cli.write("a")
    cli.deliver()
    spoil(cli.store, cli.stored("lane")[0], body="{")
    cli.write("b")
    cli.deliver()
    assert cli.sent == ["a", "b"]


def test_a_letter_too_large_to_be_kept_aside_does_not_block_its_lane():
    cli = Outbox()
    cli.write("a", "b")
    spoil(cli.store, cli.stored("letter")[0], body='"' * (LARGEST_ITEM * 3 // 4))
    cli.deliver()
    assert (cli.sent, len(cli.stored("set-aside"))) == (["b"], 1)
