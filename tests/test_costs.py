"""What a duel costs in round trips, write units and schedules. These are counts, and nothing here is timed."""

from benchmarks import units
from benchmarks.meter import MeteredStore
from benchmarks.rehearsal import next_delivery
from engine.ports.store import Check, Delete, Item, Key, Put
from tests.support.club import Club
from tests.support.deployment import OnLambda


def test_an_ordinary_move_is_within_its_targets():
    figures = [figure for figure in units.measure() if figure.at_most is not None]
    assert len(figures) == 6
    assert [figure.row() for figure in figures if figure.is_missed] == []


def test_a_moves_webhook_makes_no_aws_call_but_its_reads_and_one_transaction():
    with OnLambda("slack") as deployed:
        duel, made = deployed["slack"].start(), []
        for pressed in (True, False):
            delivery = next_delivery(deployed["slack"], duel, pressed)
            deployed.aws.calls.clear()
            deployed.post(delivery)
            made.append([call.operation for call in deployed.aws.calls])
            deployed.settle()
    assert made == [["BatchGetItem", "TransactWriteItems"], ["BatchGetItem", "BatchGetItem", "TransactWriteItems"]]


def test_the_meter_bills_as_dynamodb_does():
    meter = MeteredStore(Club().store)
    noise = Club().random.randbytes(1500).hex()
    small = Item(key=Key("p", "small"), kind="k", format=1, version="1", body="{}", due=5)
    large = Item(key=Key("p", "large"), kind="k", format=1, version="1", body=noise)

    meter.commit([Put(small, None), Put(large, None), Check(Key("p", "absent"), None)])
    assert meter.take().writes == (2 + 1) + 4 + 2
    meter.get([small.key, large.key, Key("p", "absent")])
    assert meter.take().reads == 3
    meter.commit([Delete(small.key, "1")])
    assert meter.take().writes == 1 + 1
