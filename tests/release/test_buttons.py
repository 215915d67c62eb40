import pytest

from tests.release.reopening import BUTTONS_LEFT_AT, OnItsFile, restored, saved, show_again
from tests.release.sequel import Sequel


@pytest.mark.parametrize("platform", ["slack", "telegram", "discord", "bridge"])
def test_the_buttons_that_the_release_posted_do_what_they_did(platform, tmp_path):
    with OnItsFile(platform, file=restored(f"buttons-{platform}.sql", tmp_path)) as deployed:
        deployed.now = BUTTONS_LEFT_AT
        posts = show_again(deployed[platform], saved(f"buttons-{platform}.posts.jsonl"))
        Sequel(deployed[platform], posts).follow(saved(f"buttons-{platform}.sequel.jsonl"))
