"""Authentic webhooks with any body at all."""

from dataclasses import replace

from tests.support.discourse import signature


def with_body(deployed, delivery, body):
    """A delivery like this one, signed afresh."""
    stand_in = deployed[delivery.platform].stand_in
    headers = {name.lower(): value for name, value in delivery.headers.items()}
    match delivery.platform:
        case "telegram":
            return replace(delivery, body=body)
        case "discourse":
            return replace(delivery, headers=headers | {"x-discourse-event-signature": signature(body)}, body=body)
        case "slack":
            return stand_in.signed(body, headers["content-type"])
    return stand_in.signed(body)


def signed(deployed, platform, body):
    """As JSON."""
    delivery = deployed[platform].stand_in.say("alice", "challenge @bobby")
    return with_body(deployed, replace(delivery, headers=delivery.headers | {"content-type": "application/json"}), body)
