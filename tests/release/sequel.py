"""Doing again what the release did next, and holding each step to the outcome that it had then.

A step has `say`, `press`, `redeliver` or `wait`. Its outcome is the facts that `changed`, who was `told` besides
whoever acted, and the `record` that it brought. `answered_like` is a typed command that must get the same answer.
"""

import json

from tests.release.outcomes import Outcomes
from tests.support.stand_in import Delivery


class Sequel:
    def __init__(self, venue, posts=()):
        self._venue, self._posts = venue, posts
        self._outcomes = Outcomes(venue.deployed)
        self._facts = self._look()

    def follow(self, steps):
        for step in steps:
            assert self.take(step) == _expected(step), step

    def take(self, step):
        news = self._act(step)
        before, after = self._facts, self._look()
        self._facts = after
        outcome = {
            "changed": {fact: after.get(fact) for fact in sorted(before | after) if before.get(fact) != after.get(fact)}
        }
        if typed := step.get("answered_like"):
            outcome["alike"] = _answer(news) == _answer(self._venue.say(step["by"], typed, private=True)) != ""
        elif step.get("brings_a_record"):
            (file,) = (content for seen in news for content in seen.files.values())
            record = json.loads(file)
            outcome["record"] = {field: record[field] for field in ("seed", "first_mark", "last_mark", "result")}
        elif outcome["changed"]:
            outcome["told"] = sorted({seen.to for seen in news} - {step.get("by")})
        return outcome

    def _act(self, step):
        venue = self._venue
        match step:
            case {"say": text, "by": user}:
                return venue.say(user, text, private=step.get("private", False))
            case {"press": label, "on": post, "by": user}:
                return venue.press(user, self._posts[post], label)
            case {"redeliver": {"headers": headers, "body": body}}:
                return venue.deliver(Delivery(venue.stand_in.platform, headers, body.encode()))
        return venue.wait(step["wait"])

    def _look(self):
        mutes = {f"{name} is muted on the platform until": until for name, until in self._venue.stand_in.muted.items()}
        return self._outcomes.facts() | mutes


def _expected(step):
    """The release announced a round's first pick, which rolls no dice. Now only its sender is answered."""
    outcome = step["outcome"]
    dice = [rolled for fact, rolled in outcome["changed"].items() if fact.endswith(" dice")]
    is_pick = step.get("press") == "Send" or step.get("say", "").startswith("pick")
    return outcome | {"told": []} if is_pick and dice == [None] else outcome


def _answer(news):
    return max((seen.text for seen in news), key=len, default="")
