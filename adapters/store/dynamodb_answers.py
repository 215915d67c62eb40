"""Decoding the answers that hold items.

botocore tries ten types on every attribute, in Python, and that was a tenth of a move's CPU. msgspec gives the same
result for the three types that we store. Whatever it does not recognise is left to botocore.
"""

from contextlib import suppress
from http import HTTPStatus
from typing import Any, TypedDict

import msgspec
from botocore.hooks import BaseEventHooks


class _Value(TypedDict, total=False):
    S: str
    N: str
    B: bytes


class _Answer(TypedDict, total=False):
    Responses: dict[str, list[dict[str, _Value]]]
    UnprocessedKeys: dict[str, Any]
    Items: list[dict[str, _Value]]
    LastEvaluatedKey: dict[str, _Value]


def decode_with_msgspec(events: BaseEventHooks) -> None:
    """Doing it twice is harmless."""
    for operation in ("BatchGetItem", "Query", "Scan"):
        events.register(f"before-parse.dynamodb.{operation}", _decode, unique_id=f"{__name__}.{operation}")


def _decode(response_dict: dict[str, Any], customized_response_dict: dict[str, Any], **_: object) -> None:
    if response_dict["status_code"] == HTTPStatus.OK:
        with suppress(msgspec.DecodeError):
            customized_response_dict.update(msgspec.json.decode(response_dict["body"], type=_Answer))
            response_dict["body"] = b""
