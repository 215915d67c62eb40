"""Nothing in the tests may reach AWS or a real platform, and property tests are seeded."""

import gc
import os

from hypothesis import settings

for name in [name for name in os.environ if name.startswith(("AWS_", "DUELBOT_"))]:
    del os.environ[name]
os.environ.update(
    DUELBOT_ENV_FILE=os.devnull,  # in place of a developer's own .env
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_ENDPOINT_URL="http://127.0.0.1:9",
    AWS_CONFIG_FILE=os.devnull,
    AWS_SHARED_CREDENTIALS_FILE=os.devnull,
)

pytest_plugins = ["tests.support.fixtures"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_collection_finish():
    """moto and aiogram leave a large heap, which every full collection would otherwise walk again."""
    gc.freeze()
