"""What players can change about their own fighters: a name, and a line of description."""

from engine.commands.core.arguments import verbatim
from engine.commands.core.banned_or_muted import check_may_write
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import check_mentions
from engine.commands.core.tokens import unquoted
from engine.commands.fighter_names import read_fighter_name
from engine.league.members.roster import change_sheet, fighter_in_use, fighter_named, open_duel_of
from engine.league.model.players import Fighter
from engine.text.messages import Message, UserText, line, message
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.spelling import is_visible
from engine.text.words import find, take, tidy

LONGEST_DESCRIPTION = 200

_RENAME = "[<fighter> to] <new name>"
_DESCRIBE = '[fighter] "one line" | none'


def rename(ctx: CommandContext) -> Message:
    check_may_write(ctx, "change a fighter")
    args = verbatim(ctx, "rename")
    args.take_option("league")
    fighter, words = _renamed(ctx, args.words)
    if args.options or not words:
        raise Unreadable("Give the new name, and nothing else: `rename {usage}`.", usage=_RENAME)
    name = read_fighter_name(words, f'rename "{fighter.name}" to', {}, may_be_padded=ctx.request.wordy)
    old = fighter.shown
    if duel := open_duel_of(ctx.league, fighter):
        raise Illegal("{name} cannot be renamed until duel {id} is over. See `status {id}`.", name=old, id=duel.id)
    if name == fighter.name:
        raise Illegal("{name} is called that already.", name=old)
    if ctx.league.settings.approve_fighters:
        raise Illegal(
            "This league's mods approve every fighter, so ask one to rename {name} with `mod edit`.", name=old
        )
    change_sheet(ctx.league, fighter, {**fighter.sheet, "name": name})
    return message(line("{old} is now called {new}. Past duels keep the old name.", old=old, new=fighter.shown))


def describe(ctx: CommandContext) -> Message:
    check_mentions(ctx)
    words, quotes = ctx.args.take_words(), ctx.args.take_quotes()
    clears = not quotes and words and find(words[-1], ["none", "clear"])
    if ctx.args.options or not (quotes or clears):
        raise Unreadable('Put the description in quotes: `describe [fighter] "one line"`. `describe none` removes it.')
    fighter, text = _meant(ctx, words[:-1] if clears else words, f"describe {_DESCRIBE}"), tidy(" ".join(quotes))
    if not is_visible(text):
        fighter.description = ""
        return message(line("{name} now has no description.", name=fighter.shown))
    check_may_write(ctx, "change a fighter")
    if len(text) > LONGEST_DESCRIPTION:
        template = "A description can have at most {most} characters, and that one has {length}."
        raise Unreadable(template, most=LONGEST_DESCRIPTION, length=len(text))
    fighter.description = text
    return message(line("{name}'s `sheet` now says: {text}", name=fighter.shown, text=UserText(text)))


def _renamed(ctx: CommandContext, words: list[str]) -> tuple[Fighter, list[str]]:
    """The fighter, and the words of its new name. Either name can have a “to” of its own."""
    splits = [at for at, word in enumerate(words) if word.lower() == "to"]
    if not splits:
        names = [fighter.name for fighter in ctx.league.fighters_of(ctx.player)]
        if len(words) > 1 and unquoted(words[-1]) != words[-1] and find(" ".join(words[:-1]), names):
            return _meant(ctx, words[:-1], f"rename {_RENAME}"), words[-1:]
        return _meant(ctx, [], f"rename {_RENAME}"), words
    for at in reversed(splits[:5]):
        try:
            return _meant(ctx, words[:at], f"rename {_RENAME}"), words[at + 1 :]
        except NotFound as refusal:
            missing = refusal.line
    raise NotFound("{missing} A new name with “to” in it goes in quotes.", missing=missing)


def _meant(ctx: CommandContext, words: list[str], usage: str) -> Fighter:
    """The one that is named, with or without its game, or else the only one in use."""
    league, player = ctx.league, ctx.player
    kept = league.fighters_of(player)
    is_a_name = find(" ".join(words), (fighter.name for fighter in kept))
    game, name = (None, words) if is_a_name else take(words, league.settings.known_games)
    if name:
        return fighter_named(league, player, unquoted(" ".join(name)), game)
    games = dict.fromkeys(fighter.game for fighter in kept if game in (None, fighter.game))
    in_use = [fighter for one in games if (fighter := fighter_in_use(league, player, one))]
    if not in_use:
        raise NotFound("You have no fighter to change. `create <game> <name>` makes one.")
    if len(in_use) > 1:
        raise Ambiguous("You have fighters in several games. Name one: `{usage}`. `fighters` lists them.", usage=usage)
    return in_use[0]


COMMANDS = {
    "rename": Command(rename, _RENAME, "Give a fighter a new name"),
    "describe": Command(describe, _DESCRIBE, "Add a line to a fighter's sheet"),
}
