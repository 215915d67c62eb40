"""A cheap guard against JSON that is nested deeply enough to hurt its parser."""

import re
from itertools import accumulate

DEEPEST_JSON = 32

_NOT_BRACKETS = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[^\[\]{}"]++', re.DOTALL)


def is_too_deep(json: bytes) -> bool:
    if json.count(b"[") + json.count(b"{") <= DEEPEST_JSON:
        return False
    depths = accumulate(1 if bracket in b"[{" else -1 for bracket in _NOT_BRACKETS.sub(b"", json))
    return any(depth > DEEPEST_JSON for depth in depths)
