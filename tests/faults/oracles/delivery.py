"""A message can be repeated, and only a stale answer is dropped. And in the end, nothing is left waiting."""

import json
import re

from engine.text.words import HOUR, MINUTE
from tests.faults.ledger import Broken, Oracle

_WORD = re.compile("[A-Za-z]{4,}")


class NothingDropped(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._latest = {}
        """The highest post of a duel that each of its lanes has shown."""
        self._stale = set()

    def committed(self, commit):
        for _, old, aside in commit.of("set-aside"):
            posting = aside and self.ledger.postings.get(aside["id"])
            if not old and not (posting and posting.is_doomed):
                effect = json.loads(aside["letter"])["effect"]
                raise Broken(f"a letter was set aside for a passing fault, {aside['error']}: {effect}")
        for _, letter, new in commit.of("letter"):
            if not new and letter["effect"].get("chat"):
                self._excuse_if_stale(self.ledger.postings[letter["id"]], letter["written_at"])
            if not new and letter["effect"]["type"] == "silence":
                self._check_mute_is_known(letter["league"], letter["effect"])

    def _excuse_if_stale(self, answer, written_at):
        """An answer may go unsent after an hour, or after a minute if its member has another waiting."""
        is_superseded = any(key.partition == answer.lane for key in self.ledger.records["letter"])
        if self.timeline.now - written_at > (MINUTE if is_superseded else HOUR):
            self._stale.add(answer)

    def _check_mute_is_known(self, league, wanted):
        """A mute that our records do not hold could be neither lifted by a pardon nor allowed for on a clock."""
        player = self.ledger.records["player"][f"player#{league}#{wanted['player']}", "player"]
        muted = self.platforms.stand_ins[wanted["place"]["platform"]].muted
        members = [self.platforms.member(person) for person in player["people"]]
        names = [member.name for member in members if member.platform == wanted["place"]["platform"]]
        if any(muted.get(name) == wanted["until"] > self.timeline.now for name in names):
            self.checked["platform mutes"] += 1
            if player.get("silenced_until") != wanted["until"]:
                raise Broken(f"{player['name']} is muted on the platform, and the referee does not know: {wanted}")

    def shown(self, platform, seen, posting, command):
        if posting and "duel" in posting.send and seen.to == "public" and len(posting.shown) == 1:
            if posting.order < self._latest.get(posting.lane, 0):
                raise Broken(f"post {posting.order} of {posting.send['duel']} came after a later one on {platform}")
            self._latest[posting.lane] = posting.order

    def finish(self):
        for posting in self.ledger.postings.values():
            if posting.is_doomed or posting in self._stale:
                continue
            self.checked["messages delivered"] += 1
            self.checked["messages repeated"] += len({seen.text for seen in posting.shown}) < len(posting.shown)
            text = " ".join(seen.text for seen in posting.shown)
            spans = (span for block in _blocks_due(posting.send) for span in block.get("spans", ()))
            words = _WORD.findall(" ".join(span for span in spans if isinstance(span, str)))
            if not posting.shown or not all(word in text for word in words):
                raise Broken(f"a message was dropped or cut short: {posting.send} came out as {text!r}")


def _blocks_due(send):
    """Where buttons are sure to be shown, the list of their commands is not."""
    blocks, to = send["message"]["blocks"], send["to"]
    if send["message"].get("buttons") and to.get("person", to)["platform"] in ("slack", "telegram", "discord"):
        return [block for block in blocks if not block.get("repeats_buttons")]
    return blocks


class NothingLeftOver(Oracle):
    def finish(self):
        records = self.ledger.records
        left = {
            "promise 3: a duel never ended": list(self.ledger.open_duels.values()),
            "promise 3: a tournament never ended": _having(records["tournament"], "phase", "running"),
            "a letter is left in the outbox": list(records["letter"].values()),
            "an item is still due": [item for item in self.ledger.items.values() if item.due],
            "a mute never ended on Matrix": list(self.platforms.stand_ins["matrix"].muted),
            "an alarm is left over": sorted(map(str, self.cloud.schedules)),
            "a player is still in a duel": [player for player in records["player"].values() if player.get("duels")],
            "a fighter is still in a duel": [fighter for fighter in records["fighter"].values() if fighter.get("duel")],
        }
        for what, things in left.items():
            if things:
                raise Broken(f"{what}: {things[0]}")


def _having(records, name, value):
    return [record for record in records.values() if record.get(name) == value]
