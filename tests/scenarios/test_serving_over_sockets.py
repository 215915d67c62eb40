"""A real `duelbot serve`, with only the tokens that a socket needs."""

import pytest

from tests.support.deployment import Served
from tests.support.over_sockets import SOCKET_STAND_INS, ServedOverSockets


@pytest.mark.parametrize("platform", SOCKET_STAND_INS)
def test_a_whole_duel_is_played_across_a_dropped_connection(platform, tmp_path):
    with ServedOverSockets(platform, folder=tmp_path) as served:
        venue = served[platform]
        challenge = venue.say("alice", "challenge @bobby")
        assert challenge.to("alice")
        (card,) = (seen for seen in challenge.public if seen.buttons)  # the hello can come before it or after
        assert "begins" in venue.press("bobby", card, "Accept")
        venue.move(challenge.duel)
        venue.stand_in.drop()
        venue.play_out(challenge.duel, prefer=("attack",))
        assert served.duel(challenge.duel).ending
        assert Served.post(served, venue.stand_in.say("carol", "help"))[0] == 401
        served.process.terminate()
        served.process.wait()
    log = served.log.read_text()
    assert served.process.returncode == 0
    assert [token for name, token in served.settings.items() if name.endswith("TOKEN") and token in log] == []
