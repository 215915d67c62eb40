"""A disk that takes no more, as a limit on the size of the server's files."""

import resource
from pathlib import Path

from tests.scenarios.failures.failing_server import Unlucky, needs_linux

pytestmark = needs_linux

ROOM_FOR_PART_OF_A_COMMIT = 6000


def test_a_full_disk_gives_503_and_no_damage_and_service_resumes_when_there_is_room(tmp_path):
    with Unlucky("bridge", folder=tmp_path) as served:
        forum = served["bridge"]
        duel = forum.start()
        before = served.duel(duel)
        name, move, _ = forum.next_move(duel)
        delivery = forum.stand_in.say(name, f'{move} "in the nick of time"')
        write_ahead_log = Path(f"{served.settings['DUELBOT_STORE']}-wal")

        served.limit(resource.RLIMIT_FSIZE, write_ahead_log.stat().st_size + ROOM_FOR_PART_OF_A_COMMIT)
        assert [served.post(delivery)[0] for _ in range(3)] == [503] * 3
        assert served.duel(duel) == before
        assert served.is_intact()

        served.limit(resource.RLIMIT_FSIZE)
        (post,) = forum.deliver(delivery).public
        assert "in the nick of time" in post.text
        assert served.duel(duel).steps == before.steps + 1
        assert "is over" in forum.play_out(duel)
        assert served.is_intact()
