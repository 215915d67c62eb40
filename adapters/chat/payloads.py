"""Reading and authenticating what a platform sends."""

import hmac
import re
from typing import TypeVar

import msgspec

from engine.text.nesting import DEEPEST_JSON, is_too_deep

T = TypeVar("T")

REPLAY_WINDOW = 300


class Malformed(Exception):
    """An authentic payload that can never be processed. Its text names the cause and quotes nothing."""


def decode(body: bytes | str, kind: type[T]) -> T:
    data = body.encode(errors="replace") if isinstance(body, str) else body
    if is_too_deep(data):
        raise Malformed(f"JSON can be nested at most {DEEPEST_JSON} deep")
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError:
        raise Malformed("the JSON does not have the expected shape") from None
    except (msgspec.DecodeError, UnicodeError):
        raise Malformed("the body is not JSON") from None


def matches(given: str, expected: str) -> bool:
    """Compare a signature or secret in constant time, whatever characters were sent."""
    return bool(expected) and hmac.compare_digest(given.encode(errors="replace"), expected.encode())


def is_recent(timestamp: str, now: int) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,12}", timestamp)) and abs(now - int(timestamp)) <= REPLAY_WINDOW
