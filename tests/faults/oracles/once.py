"""Promise 1: a command takes effect once or not at all, and what was acknowledged is never lost."""

from collections import defaultdict

from tests.faults.games import has_faulted
from tests.faults.ledger import Broken, Oracle

_COUNTED = {
    "gift of time": lambda duel: sum(len(seat.get("time_given", ())) for seat in duel["seats"]),
    "draw": lambda duel: sum(len(seat.get("draw_offers", ())) for seat in duel["seats"]),
    "mod adjustment": lambda duel: duel.get("adjustments", 0),
}
"""By the sort of command that adds to it."""


class OnceOnly(Oracle):
    """Its model of a duel is the list of the moves that were taken, in order."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self._moves = defaultdict(list)
        self._turn_opened_at = {}
        self._adjustments = defaultdict(int)

    def committed(self, commit):
        steps = {
            (key.partition, "duel"): _moves_in(entry)
            for key, old, entry in commit.of("log")
            if not old or _moves_in(old) != _moves_in(entry)
        }
        if command := commit.cause:
            if command.commit:
                raise Broken(f"promise 1: {command} was carried out twice")
            command.commit = commit
            if command.move and steps:
                self._check_move(command, steps)
        for key, moves in steps.items():
            self._moves[key] += moves
        for key, old, new in commit.of("duel"):
            if new.get("steps", 0) != len(self._moves[key]):
                raise Broken(
                    f"promise 1: {len(self._moves[key])} moves were taken in {new['id']}, and it has lost some"
                )
            self._check_manners(commit, key, old or new, new)
            if turn_of(new) != turn_of(old):
                self._turn_opened_at[key] = self.ledger.invoked_at

    def acknowledged(self, command):
        self.checked["acknowledgements"] += 1
        if command.commit is None:
            raise Broken(f"promise 1: {command} was acknowledged, and nothing was stored")
        has_counted = any(not has_faulted(duel) for _, _, duel in command.commit.of("duel"))
        if command.move and not command.refused and has_counted and not command.commit.of("log"):
            raise Broken(f"promise 1: {command} was acknowledged as a move, and is in no log")

    def finish(self):
        logs, adjusted = defaultdict(list), defaultdict(int)
        for key, entry in sorted(self.ledger.records["log"].items()):
            logs[key.partition, "duel"] += _moves_in(entry)
            adjusted[key.partition, "duel"] += sum(len(step.get("adjustments", ())) for step in entry["steps"])
        for key, count in self._adjustments.items():
            if adjusted[key] != count:
                raise Broken(f"promise 1: the log of {key[0]} has {adjusted[key]} of its {count} adjustments")
        for key, moves in self._moves.items():
            self.checked["moves found in their log"] += len(moves)
            if logs[key] != moves:
                raise Broken(f"promise 1: the log of {key[0]} is not the moves that were taken")

    def _check_manners(self, commit, key, old, new):
        """Each gift, offer, agreement and adjustment is the one effect of one command that asked for it."""
        sort = commit.cause and commit.cause.sort
        for wanted, count in _COUNTED.items():
            added = count(new) - count(old)
            self.checked[f"{wanted} taken once"] += added
            if added not in (0, int(sort == wanted)):
                raise Broken(f"promise 1: {commit.cause} counted {added} times as {wanted} in {new['id']}")
        self._adjustments[key] = new.get("adjustments", 0)
        if new.get("ending", {}).get("reason") == "agreed" and "ending" not in old:
            self.checked["agreed draws"] += 1
            standing = {seat for seat, side in enumerate(old["seats"]) if not side.get("is_out")}
            if not commit.cause or len(standing - set(old.get("draw_agreed_by", ()))) != 1:
                raise Broken(f"promise 1: {new['id']} was drawn without everyone's consent")

    def _check_move(self, command, steps):
        made = steps.get(command.duel, [None])[0]
        if made is None or made[1] != command.move[1]:
            raise Broken(f"promise 1: {command} was taken for {steps}")
        if command.turn is not None and command.sent_at < self._turn_opened_at[command.duel]:
            raise Broken(f"promise 1: {command} counted in a turn that began after it was sent")


def turn_of(duel):
    return duel["state"].get("turn", 0) if duel and "state" in duel else None


def _moves_in(entry):
    return [(step.get("by"), step["move"]["move"]) for step in entry["steps"] if step["move"]]
