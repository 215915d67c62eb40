"""A real `duelbot demo` process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

COMMAND = [sys.executable, "-c", "from handlers.cli import main; main()", "demo", "--no-browser"]


@contextmanager
def running_demo(*options, **environment):
    """Its address."""
    command = [*COMMAND, "--port", "0", *options]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline())[0]
        finally:
            process.terminate()
