"""The real `duelbot` in a pseudo-terminal, with an operator at the keyboard."""

import os
import pty
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from tests.support.deployment import eventually

DUELBOT = Path(sys.executable).with_name("duelbot")

_TAKE_THE_TERMINAL = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


class Terminal:
    """It runs in `folder`, whose `.env` it reads."""

    def __init__(self, command, folder, settings=()):
        environment = {name: value for name, value in os.environ.items() if name != "DUELBOT_ENV_FILE"}
        self._keyboard, screen = pty.openpty()
        self._process = subprocess.Popen(
            [sys.executable, "-c", _TAKE_THE_TERMINAL, DUELBOT, *command.split()],
            cwd=folder,
            env=environment | dict(settings),
            stdin=screen,
        )
        os.close(screen)
        self._shown, self._read = b"", 0
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self.status()
        os.close(self._keyboard)
        print(self.screen)

    @property
    def screen(self):
        """All that has been shown, the echo of typing included."""
        return re.sub(r"\x1b\[[0-9;]*m|\r", "", self._shown.decode(errors="replace"))

    def sees(self, pattern):
        """Waits for it to be shown, after whatever was last waited for."""
        search = re.compile(pattern).search
        eventually(lambda: search(self.screen, self._read) or not self._watcher.is_alive())
        found = search(self.screen, self._read)
        assert found, f"it ended without showing {pattern}"
        self._read = found.end()
        return found[0]

    def answer(self, question, typed=""):
        self._awaits(question)
        os.write(self._keyboard, f"{typed}\r".encode())

    def interrupt(self, question=None):
        """Ctrl-C. Returns the exit status."""
        if question:
            self._awaits(question)
        os.write(self._keyboard, b"\x03")
        return self.status()

    def status(self):
        status = self._process.wait(60)
        self._watcher.join()
        return status

    def _awaits(self, question):
        self.sees(rf"(?m)^{question}.*: \Z")

    def _watch(self):
        with suppress(OSError):
            while shown := os.read(self._keyboard, 4096):
                self._shown += shown
