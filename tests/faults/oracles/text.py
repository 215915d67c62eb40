"""Promise 6: what users type stays text. The stand-ins say what each platform would make of a message."""

from tests.faults.hostile import CANARY, HOSTILE
from tests.faults.ledger import Broken, Oracle
from tests.support.deployment import visible


class TextStaysText(Oracle):
    def shown(self, platform, seen, posting, command):
        self.checked["messages with hostile text"] += bool(CANARY.search(seen.text))
        if any(CANARY.search(stretch) and not _is_as_typed(stretch) for stretch in seen.styled):
            raise Broken(f"promise 6: {platform} formatted {seen.styled} in {seen.text!r}")
        reached = seen.pings if seen.to == "public" else seen.pings & {"everyone"}
        if reached and (strays := reached - self._meant(posting)):
            raise Broken(f"promise 6: {platform} notified {sorted(strays)} of {seen.text!r}")

    def finish(self):
        for platform, site in self.platforms.stand_ins.items():
            if site.rejected:
                raise Broken(f"the referee broke a rule of {platform}: {site.rejected[0]}")

    def _meant(self, posting):
        blocks = posting.send["message"]["blocks"] if posting else ()
        spans = (span for block in blocks for span in block.get("spans", ()) if isinstance(span, dict))
        return {self.platforms.member(person).name for span in spans for person in span.get("people", ())}


def _is_as_typed(stretch):
    """The referee sets a whole name in bold. Markup that took effect would be missing from it."""
    return any(typed.replace("\u202e", "") in visible(stretch) for typed in HOSTILE)
