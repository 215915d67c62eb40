"""Asking before what cannot be undone. The answer is the same command again, with `confirm=yes`."""

from engine.commands.core.context import CommandContext
from engine.text.messages import Block, Line, Message, line, message


def take_confirmation(ctx: CommandContext) -> bool:
    return ctx.args.take_option("confirm") == "yes"


def ask_first(ctx: CommandContext, *told: Block, caution: Line, label: str, command: str) -> Message:
    """`caution` shares the last line with how to confirm, and `label` is what the button says."""
    confirmed = f"{command} confirm=yes"
    how = line("{caution} To confirm, send `{command}`.", caution=caution, command=confirmed)
    return message(*told, how, buttons=[ctx.button(label, confirmed)])
