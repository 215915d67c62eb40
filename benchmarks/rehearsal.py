"""A duel played ahead of time on SQLite. Its dice follow from its seed, so the same webhooks replay on any copy."""

import time
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice

from engine.ports.store import MOST_WRITES, Put
from tests.support.deployment import OnOneMachine, http_event
from tests.support.paths import ROOT

DRAGONS_FILE = ROOT / "examples/built_in/dragons.toml"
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
    slack: object
    """The stand-in, which knows the duel's thread."""


def rehearse(moves, **options):
    with rehearsed(moves, **options) as rehearsal:
        return rehearsal


@contextmanager
def rehearsed(moves, *, pressed=False, seed=0, after=None, file=None):
    """Up to `moves` random legal moves, without one that ends the duel; or those that follow `after` earlier ones."""
    deployment, prefer = OnOneMachine("slack", seed=seed), () if after is None else ("punch", "rest")
    deployment.now = int(time.time())
    with deployment as deployed:
        slack = deployed["slack"]
        if after is not None:
            assert slack.say("maude", f"mod rule dragons {ENDLESS}").public
        duel = slack.start(add_game(slack, file) if file else "dragons")
        for _ in range(after or 0):
            slack.move(duel, prefer)
        rehearsal = Rehearsal(deployed.items(), deployed.duel(duel), [], deployed.settings, slack.stand_in)
        deployed.now += 280  # later than any turn of the replay will open, and within Slack's five minutes
        for _ in range(moves):
            delivery = next_delivery(slack, duel, pressed, prefer)
            assert slack.deliver(delivery).public
            if deployed.duel(duel).ending:
                break
            rehearsal.events.append(http_event("/webhooks/slack", delivery.headers, delivery.body))
        yield rehearsal


def add_game(slack, file):
    """As a mod would. It gives the game's name."""
    preview = slack.deliver(slack.stand_in.paste("maude", "mod game add wyrms", file.read_text()))
    assert slack.press("maude", preview[-1], "Add it").public
    return "wyrms"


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
