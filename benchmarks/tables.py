"""Fresh tables on an emulator, made as the template defines them."""

from contextlib import contextmanager
from itertools import count

from tests.deployed.template import Stack

_NUMBERS = count()


@contextmanager
def fresh_table(dynamodb):
    """Without a stream, since nothing here reads one."""
    name, table = f"benchmark-{next(_NUMBERS)}", Stack("benchmark")["Table"]
    wanted = ("BillingMode", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes")
    dynamodb.create_table(TableName=name, **{key: table[key] for key in wanted})
    try:
        yield name
    finally:
        dynamodb.delete_table(TableName=name)
