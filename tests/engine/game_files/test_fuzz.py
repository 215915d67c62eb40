import pytest

from tests.engine.game_files.fuzz import Fuzzer


@pytest.mark.parametrize("files", [60, pytest.param(600, marks=pytest.mark.slow)])
def test_no_file_crashes_the_reader_or_the_interpreter(files):
    fuzzer = Fuzzer()
    for seed in range(files):
        fuzzer.run(seed)
    assert fuzzer.counts["duels"] > files / 4
    assert fuzzer.counts["moves"] > files * 3
