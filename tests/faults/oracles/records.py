"""Promise 5: anyone can check a finished duel's dice, against the hash that the chat showed when it began."""

import hashlib
import hmac
import json
import re
from collections import defaultdict
from itertools import count, cycle

from engine.bouts.verification import verify
from engine.league.model.duels import Duel
from engine.text.refusals import Refusal
from tests.faults.ledger import Broken, Oracle
from tests.support.duels import record_in

_PROOF = re.compile(r"(Dice seed hash \(SHA-256\)|Dice seed|Record mark): `?([0-9a-f]{16,64})")


class RecordsVerify(Oracle):
    """The dice are derived again here, from docs/records.md. `duelbot verify` checks the moves and the result."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self._posted = defaultdict(set)

    def shown(self, platform, seen, posting, command):
        if posting and "duel" in posting.send:
            self._posted[posting.league, posting.send["duel"]].update(_PROOF.findall(seen.text))

    def finish(self):
        doomed = {(each.league, each.send.get("duel")) for each in self.ledger.postings.values() if each.is_doomed}
        for key, stored in self.ledger.records["duel"].items():
            if "seed" not in stored:
                continue
            self.checked["records verified"] += 1
            duel = Duel.from_item(self.ledger.items[key])
            text = record_in(self.cloud.store.sqlite, duel).text
            record, posted = json.loads(text), self._posted[duel.league, duel.id]
            proof = {
                ("Dice seed hash (SHA-256)", hashlib.sha256(bytes.fromhex(record["seed"])).hexdigest()),
                ("Dice seed", record["seed"]),
                ("Record mark", record["last_mark"]),
            }
            if posted - proof or (proof - posted and (duel.league, duel.id) not in doomed):
                raise Broken(f"promise 5: the chat showed {sorted(posted)} for {duel.id}, and not {sorted(proof)}")
            if duel.game_file and hashlib.sha256(record["game_file"].encode()).hexdigest() != duel.game_file:
                raise Broken(f"promise 5: the record of {duel.id} does not hold the file that the duel pinned")
            _check_dice(record)
            try:
                verify(text)
            except Refusal as refusal:
                raise Broken(f"promise 5: the record of {duel.id} does not verify: {refusal}") from refusal


def _check_dice(record):
    seed = bytes.fromhex(record["seed"])
    sizes = {name: cycle(sides) for name, sides in record["sides"].items()}
    for step, entry in enumerate([record, *record["steps"]]):
        for name, faces in entry["rolls"].items():
            if faces != [_die(seed, f"{step}:{name}:{index}", next(sizes[name])) for index in range(len(faces))]:
                raise Broken(f"promise 5: “{name}” in step {step} of {record['duel']} does not follow from the seed")


def _die(seed, position, sides):
    numbers = (int.from_bytes(hmac.digest(seed, f"{position}:{attempt}".encode(), "sha256")[:4]) for attempt in count())
    return next(number for number in numbers if number < 2**32 - 2**32 % sides) % sides + 1
