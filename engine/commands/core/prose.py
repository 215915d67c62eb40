"""Keeping prose and arguments apart: taking a command's role-play, and refusing a reading that may rest on prose."""

import re

from engine.bouts.bout import spoken
from engine.commands.core.banned_or_muted import allowed_words
from engine.commands.core.command_line import Arguments
from engine.commands.core.context import CommandContext
from engine.commands.core.grammar import LONGEST_COMMAND, as_typed
from engine.commands.core.tokens import TIME_UNIT, Token, says_where
from engine.text.messages import Line, line
from engine.text.refusals import Ambiguous, Unconfirmed
from engine.text.words import echo, shortened, squash

_LINKING_WORDS = {"a", "an", "as", "at", "duel", "for", "game", "in", "of", "on", "please", "the", "to"}
_NAME_KEYS = ("battle", "item", "name", "prize", "side")
_AMOUNT = re.compile(rf".*[0-9] ?{TIME_UNIT}?|{TIME_UNIT}")
_MORE_OF_AN_AMOUNT = re.compile(
    rf"(?i)(?:(?:and )?[0-9]+ ?{TIME_UNIT}|and a half|[0-9]{{3}}|{TIME_UNIT}|k|hundred|thousand|million)(?![\w'’])"
)


def take_role_play(ctx: CommandContext, *, with_secret: bool = False) -> str:
    """Where people must pad their posts it needs no quotes, and can come before the command too.

    Padding could give a secret move away, so there it does need its quotes or asterisks, and ends with its line.
    """
    args = ctx.args
    if args.words_before_quote and not ctx.request.wordy:
        return ""  # the words are left for `finish` to refuse
    check_apart(args)
    if not (with_secret and ctx.request.wordy):
        return allowed_words(ctx, with_preamble(ctx, args.take_prose()))
    is_marked, prose = args.quotes and not args.words_before_quote, args.take_prose(with_next_lines=False)
    return allowed_words(ctx, prose) if is_marked else ""


def with_preamble(ctx: CommandContext, prose: str) -> str:
    return shortened("\n".join(filter(None, [as_typed(ctx.request.preamble).strip(), prose])), LONGEST_COMMAND)


def retold(ctx: CommandContext, role_play: str) -> list[Line]:
    return ctx.league.unless_seen(spoken(ctx.player.shown, role_play), ctx.story_place)


def check_apart(args: Arguments, *, with_mentions: bool = False) -> None:
    """Refuse a command that has taken an argument from its prose, or only a part of a value."""
    prose_at = args.prose_at()
    if prose_at is None:
        return
    check_whole_value(args)
    taken = (token for token in args.taken if (with_mentions or token.kind != "mention") and token.key != "league")
    inside = [token for token in taken if token.at > prose_at or args.is_in_quotes]
    if inside and not {squash(word) for word in args.words} <= _LINKING_WORDS:
        raise Ambiguous(
            "I cannot tell whether “{word}” is part of the command or of your story, so nothing has changed. "
            "Put the whole command first, and the story on the next line.",
            word=echo(_shown(inside[0])),
        )


def check_whole_value(args: Arguments) -> None:
    """In `gold=1 000` or `item=Iron Sword`, the words that follow a value may be the rest of it."""
    following = next((token for token in args.tokens if token.kind == "word"), None)
    for value in (token for token in args.taken if following and args.adjoin(token, following)):
        is_name = args.is_bare(value) and value.key in _NAME_KEYS
        if is_name or (_AMOUNT.fullmatch(value.text) and _MORE_OF_AN_AMOUNT.match(" ".join(args.words[:3]))):
            raise Ambiguous(
                "I cannot tell where “{value}” ends, so nothing has changed. "
                "Write a number or a time without spaces, and put a name in quotes.",
                value=echo(" ".join([_shown(value), *args.words[:2]])),
            )


def stands_clear(args: Arguments) -> bool:
    """Whether nothing but role-play in quotes, in asterisks or on the next line goes with the command."""
    quote = min((token.at for token in args.tokens if token.kind == "quote"), default=None)
    words = (token for token in args.taken if token.kind == "word" and not says_where(token))
    follows_quote = quote is not None and any(word.at > quote for word in words)
    return not (args.words_before_quote or args.is_in_quotes or follows_quote)


def ask_unless_clear(ctx: CommandContext, question: Line, command: str | None = None) -> None:
    """Before what cannot be undone, once the arguments are taken. `command` confirms it, if it needs no mention."""
    if ctx.args.take_option("confirm") == "yes" or stands_clear(ctx.args):
        return
    told = "{question} It cannot be undone, and I may have misread your story, so nothing has changed yet. {how}"
    if command is None:
        raise Unconfirmed(told, question=question, how="To go ahead, send the command on a line of its own.")
    unconfirmed = Unconfirmed(told, question=question, how=line("To confirm, send `{it} confirm=yes`.", it=command))
    unconfirmed.buttons = (ctx.button("Yes, go ahead", f"{command} confirm=yes"),)
    raise unconfirmed


def _shown(token: Token) -> str:
    if token.kind == "mention":
        return "@…"
    return f"{token.key}={token.text}" if token.key else token.text
