"""Fresh tables on an emulator, made as the template defines them."""

from contextlib import contextmanager
from itertools import count

import boto3

from tests.deployed.template import Stack

_NUMBERS = count()


@contextmanager
def fresh_table():
    """Without a stream, since nothing here reads one."""
    name, client = f"benchmark-{next(_NUMBERS)}", boto3.client("dynamodb")
    wanted = ("BillingMode", "AttributeDefinitions", "KeySchema", "GlobalSecondaryIndexes")
    client.create_table(TableName=name, **{key: Stack("benchmark")["Table"][key] for key in wanted})
    try:
        yield name
    finally:
        client.delete_table(TableName=name)
