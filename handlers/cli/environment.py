"""What a command starts with: `--env-file`, the settings in that file, the AWS Region, and certificate authorities."""

import os

import click

from handlers.cli.certificates import ensure_authorities
from handlers.cli.env_file import ENV_FILE, USUAL, EnvFile


def prepare() -> None:
    EnvFile.current().load()
    if region := os.environ.get("AWS_REGION"):  # the AWS CLI prefers it, and botocore does not read it
        os.environ["AWS_DEFAULT_REGION"] = region
    ensure_authorities()


def _take_name(ctx: click.Context, _: click.Parameter, name: str | None) -> None:
    """A group only notes it, since its subcommand may be given another."""
    if name == "":
        raise click.BadParameter("it needs a file's name.")
    if name:
        ctx.meta[ENV_FILE] = name
    if not (isinstance(ctx.command, click.Group) or ctx.resilient_parsing):
        prepare()


_OPTION = click.Option(
    ["--env-file"],
    metavar="FILE",
    help=f"The file of settings. The environment overrides it.  [default: {USUAL}]",
    callback=_take_name,
    is_eager=True,  # other options take their defaults from the settings
    expose_value=False,
)


def with_env_file(command: click.Command) -> click.Command:
    """Gives the option to a command, and to all that it already has under it."""
    if _OPTION not in command.params:
        command.params.append(_OPTION)
    for subcommand in command.commands.values() if isinstance(command, click.Group) else ():
        with_env_file(subcommand)
    return command
