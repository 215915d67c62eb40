"""The stake in the first release's guide, and the imports that it needed. It is never edited."""

from typing import ClassVar

from engine.league.customs import Customs, Kind
from engine.league.duelling.duels import Duel
from engine.messages import Line, line

from engine.league.members.purses import purse_of


class PrizeCustoms(Customs):
    kinds: ClassVar = {**Customs.kinds, "prize": Kind("The winner earns 5 gold.")}

    def opening_gold(self) -> int:
        return 0

    def stakes(self, duel: Duel) -> list[Line]:
        return [line("*Stakes:* 5 gold.")] if duel.kind == "prize" else []

    def settle(self, duel: Duel) -> list[Line]:
        assert duel.ending
        if duel.kind != "prize" or duel.ending.winner is None:
            return []
        winner = duel.seats[duel.ending.winner]
        purse_of(self.scene, winner.player, duel.game).gold += 5
        return [line("{winner} earns 5 gold.", winner=winner.shown)]


CUSTOMS = PrizeCustoms
