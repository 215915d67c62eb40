"""The results that the release stored can be reversed, and are recounted to the ratings that it gave them."""

import json

from engine.league.model.duels import Duel
from tests.release.reopening import LEAGUE_LEFT_AT, OnItsFile, restored


def test_a_result_reversed_and_reversed_back_leaves_the_tables_as_they_were(tmp_path):
    def rows():
        return [json.loads(body) for kind, body in deployed.contents() if kind == "standing"]

    def reverse(winner):
        deployed["bridge"].say("maude", f'mod reverse d9hu @{winner} "a test"')
        deployed["bridge"].say("maude", "mod reverse d9hu confirm=yes")
        deployed.wait(1)

    with OnItsFile("bridge", file=restored("league.sql", tmp_path)) as deployed:
        deployed.now = LEAGUE_LEFT_AT
        (duel,) = (
            Duel.from_item(item)
            for item in deployed.items()
            if item.key.partition.endswith("#d9hu") and item.kind == "duel"
        )
        loser, winner = (seat.name for seat in duel.seats)
        deployed["bridge"].say("maude", f"mod record @{loser} beats @{winner} wolves")
        before = rows()
        reverse(loser)
        assert sum(row not in before for row in rows()) >= 2
        reverse(winner)
        assert rows() == before
