"""What an operator's scripts rely on, in the form in which `interfaces.json` holds the release's."""

import click

from handlers.cli import main


def commands(command=main, name="duelbot"):
    """Each command's flags, and its arguments by position."""
    context = click.Context(command)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    found = {name: {f"argument {number}": _meaning(each) for number, each in enumerate(arguments, start=1)}}
    for option in (each for each in command.params if each not in arguments):
        found[name] |= dict.fromkeys(option.opts + option.secondary_opts, _meaning(option))
    if isinstance(command, click.Group):
        for word in command.list_commands(context):
            found |= commands(command.get_command(context, word), f"{name} {word}")
    return found


def _meaning(parameter):
    told = parameter.to_info_dict()
    meaning = {key: told.get(key) for key in ("required", "nargs", "multiple", "is_flag", "envvar")}
    meaning["default"] = told["default"] if isinstance(told["default"], str | int | float) else None
    meaning["choices"] = list(told["type"].get("choices", ()))
    return {key: value for key, value in meaning.items() if value}
