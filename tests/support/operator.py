"""Whoever runs `duelbot setup` and `duelbot doctor`, against stand-ins."""

import os
import re
import threading
from contextlib import contextmanager
from importlib import import_module
from unittest import mock

from click.testing import CliRunner
from werkzeug.serving import make_server

from adapters.store.sqlite import SqliteStore
from adapters.timers.local import LocalTimers
from handlers import wiring
from handlers.cli import main
from handlers.settings import read_settings
from handlers.web import create_app


def stand_in_for(platform):
    return getattr(import_module(f"tests.support.{platform}"), f"{platform.title()}StandIn")()


class Shell:
    """Its `settings` are the environment of each command. Keywords change them, and None unsets one."""

    def __init__(self, settings=()):
        self.settings = dict(settings)

    def export(self, **changes):
        merged = self.settings | {f"DUELBOT_{name}": value for name, value in changes.items()}
        self.settings = {name: value for name, value in merged.items() if value is not None}
        return self

    def run(self, command, typing=None):
        with mock.patch.dict(os.environ, self.settings):
            result = CliRunner().invoke(main, command.split(), input=typing, catch_exceptions=False)
        secrets = [value for name, value in self.settings.items() if re.search("TOKEN|SECRE?T$|API_KEY", name)]
        assert [secret for secret in secrets if secret in result.output] == []
        return result

    @contextmanager
    def serving(self):
        """duelbot at a public URL, with the settings as they are now."""
        settings = read_settings(self.settings | {"DUELBOT_STORE": ":memory:"})
        service = wiring.assemble(settings, SqliteStore(":memory:"), LocalTimers(), print)
        server = make_server("127.0.0.1", 0, create_app(service))
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        self.export(PUBLIC_URL=f"http://127.0.0.1:{server.server_port}")
        try:
            yield
        finally:
            server.shutdown()
            server.server_close()


def exports(result):
    """The variables that the output asks for, without their prefix."""
    return dict(re.findall(r"export DUELBOT_(\w+)='(.*)'", result.output))


def lines(result, label):
    """Each finding with that label, and the line after it, which says how to mend it."""
    return "\n".join(re.findall(rf"^  {label} +(.*\n {{8}}\S.*)", result.output, re.MULTILINE))


@contextmanager
def without_aws_credentials():
    """No AWS client is made. It gives what `AWS_EC2_METADATA_DISABLED` was whenever one would have been."""
    from botocore.exceptions import NoCredentialsError

    switches = []

    def session(**_):
        switches.append(os.environ.get("AWS_EC2_METADATA_DISABLED"))
        raise NoCredentialsError

    with mock.patch("adapters.secrets.Session", session), mock.patch.dict(os.environ):
        del os.environ["AWS_EC2_METADATA_DISABLED"]
        yield switches
