"""A duel played ahead of time on SQLite. Its dice follow from its seed, so the same webhooks replay on any copy."""

import time
from dataclasses import dataclass
from itertools import islice

from engine.ports.store import MOST_WRITES, Put
from tests.support.deployment import OnOneMachine, http_event

ENDLESS = "start=1000 checkpoint.every=1000 moves.punch.damage=2"
"""House rules under which a duel of punches and rests outlasts any benchmark."""


@dataclass
class Rehearsal:
    items: list
    """The store before the first of these moves."""
    duel: object
    events: list
    """One signed Slack webhook for each move."""
    settings: dict


def rehearse(moves, *, pressed=False, seed=0, after=None):
    """Up to `moves` random legal moves, without one that ends the duel; or those that follow `after` earlier ones."""
    deployment, prefer = OnOneMachine("slack", seed=seed), () if after is None else ("punch", "rest")
    deployment.now = int(time.time())
    with deployment as deployed:
        slack = deployed["slack"]
        if after is not None:
            assert slack.say("maude", f"mod rule dragons {ENDLESS}").public
        duel = slack.start("dragons")
        for _ in range(after or 0):
            slack.move(duel, prefer)
        rehearsal = Rehearsal(deployed.items(), deployed.duel(duel), [], deployed.settings)
        deployed.now += 280  # later than any turn of the replay will open, and within Slack's five minutes
        for _ in range(moves):
            delivery = next_delivery(slack, duel, pressed, prefer)
            assert slack.deliver(delivery).public
            if deployed.duel(duel).ending:
                break
            rehearsal.events.append(http_event("/webhooks/slack", delivery.headers, delivery.body))
    return rehearsal


def next_delivery(slack, duel, pressed, prefer=()):
    user, words, _ = slack.next_move(duel, prefer)
    if not pressed:
        return slack.stand_in.say(user, words)
    card = next(seen for seen in reversed(slack.stand_in.seen) if seen.buttons)
    label = next(label for label, command in card.buttons.items() if command.split()[0] == words)
    return slack.stand_in.press(user, card, label)


def copy_into(store, items):
    remaining = iter(items)
    while batch := list(islice(remaining, MOST_WRITES)):
        store.commit([Put(item, None) for item in batch])
