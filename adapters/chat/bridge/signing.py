"""Standard Webhooks signatures, which both directions use."""

import base64
import hmac
import re
from collections.abc import Sequence

from adapters.chat.payloads import is_recent, matches
from adapters.chat.platform import Webhook

_EVENT_ID = re.compile(r"[A-Za-z0-9_:-]{1,128}")  # with a dot, two events could share their signed text


def is_authentic(webhook: Webhook, keys: Sequence[bytes]) -> bool:
    event_id, timestamp = webhook.headers.get("webhook-id", ""), webhook.headers.get("webhook-timestamp", "")
    if not _EVENT_ID.fullmatch(event_id) or not is_recent(timestamp, webhook.received_at):
        return False
    expected = _signatures(keys, event_id, timestamp, webhook.body)
    given = webhook.headers.get("webhook-signature", "").split()
    return any(matches(theirs, ours) for theirs in given for ours in expected)


def signed_headers(keys: Sequence[bytes], event_id: str, now: int, body: bytes) -> dict[str, str]:
    return {
        "Content-Type": "application/json",
        "webhook-id": event_id,
        "webhook-timestamp": str(now),
        "webhook-signature": " ".join(_signatures(keys, event_id, str(now), body)),
    }


def _signatures(keys: Sequence[bytes], event_id: str, timestamp: str, body: bytes) -> list[str]:
    content = f"{event_id}.{timestamp}.".encode() + body
    return ["v1," + base64.b64encode(hmac.digest(key, content, "sha256")).decode() for key in keys]
