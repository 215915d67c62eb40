"""The `duelbot` command. Each subcommand is a module here, imported only when it is used."""

from importlib import import_module

import click

from adapters.settings import BadSetting
from engine.storage.records import NewerFormat
from handlers.cli.environment import with_env_file

COMMANDS = (
    "demo",
    "chat",
    "serve",
    "setup",
    "doctor",
    "outbox",
    "referee",
    "verify",
    "simulate",
    "game",
    "export",
    "import",
)


class _Subcommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_backup" if cmd_name == "import" else cmd_name  # a module cannot be named for a keyword
        command: click.Command = import_module(f"{__name__}.{module}").command
        return command if cmd_name == "demo" else with_env_file(command)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except BadSetting as fault:
            raise click.ClickException(str(fault)) from None
        except NewerFormat as fault:
            raise click.ClickException(f"{fault} Upgrade duelbot.") from None


@with_env_file
@click.group(cls=_Subcommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="duelbot")
def main() -> None:
    """A referee for turn-based duels in chat."""
