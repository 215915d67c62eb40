"""Reading a command's arguments against its league: a player, a game, and whatever is left over."""

from contextlib import suppress

from engine.commands.core.command_line import Arguments
from engine.commands.core.context import CommandContext
from engine.commands.core.grammar import parse
from engine.commands.core.mentions import check_mentions, who_is
from engine.commands.core.player_names import is_spelling
from engine.commands.core.prose import check_apart
from engine.league.model.duels import TOURNAMENT_ID
from engine.league.model.players import Player
from engine.text.messages import Line, UserText, line
from engine.text.people import Person
from engine.text.refusals import Ambiguous, Illegal, NotFound, Unreadable
from engine.text.words import echo, find, hint, read_duration, squash


def take_person(ctx: CommandContext) -> Person | None:
    """The one person who is mentioned, or spelt out like `telegram:bobby`."""
    people = ctx.args.take_people()
    if len(people) > 1:
        raise Ambiguous("You mentioned {count} people. Mention just one.", count=len(people))
    if not people and (spelt := next((word for word in ctx.args.words if is_spelling(ctx.league, word)), None)):
        raise NotFound(
            "This league has no player “{word}”. They must have sent me a command once, and `players` lists those "
            "who have.",
            word=echo(spelt),
        )
    if not people and (plain := next((word for word in ctx.args.words if word.startswith("@")), None)):
        raise Unreadable(
            "“{word}” reached me as plain text, so I cannot tell who that is. "
            "Type @ and pick them from the list that appears.{abroad}",
            word=echo(plain),
            abroad=hint_on_spellings(ctx),
        )
    return people[0] if people else None


def take_player(ctx: CommandContext) -> Player | None:
    """The mentioned player, who must have played or spoken in this league."""
    person = take_person(ctx)
    return player_mentioned(ctx, person) if person else None


def player_mentioned(ctx: CommandContext, person: Person) -> Player:
    found = who_is(ctx, person)
    if not isinstance(found, Player):
        name, abroad = UserText(person.shown_name), hint_on_spellings(ctx)
        raise NotFound("{name} has not played in this league yet.{abroad}", name=name, abroad=abroad)
    return found


def hint_on_spellings(ctx: CommandContext) -> Line:
    """A sentence to add where a mention has failed, in a league where some players cannot be mentioned."""
    is_linked = len(ctx.league.settings.communities) > 1
    return line(" `players` shows how to name someone in a linked community." if is_linked else "")


def take_game(ctx: CommandContext) -> str | None:
    return ctx.args.take_anywhere(ctx.league.settings.known_games)


def take_duration(ctx: CommandContext) -> int | None:
    """As many of the first words as spell a time, since prose can follow without quotes."""
    args = ctx.args
    if given := args.take_option("for"):
        return read_duration(given)
    words = args.words[: args.words_before_quote]
    start = int(bool(find(words[0], ["for"]))) if words else 0
    for count in range(min(len(words), 6 + start), start, -1):
        with suppress(Unreadable):
            seconds = read_duration(" ".join(words[start:count]))
            args.take_words(count)
            return seconds
    if words[start:] and not ctx.request.wordy:
        read_duration(" ".join(words[start:]))
    return None


def offered(ctx: CommandContext, game: str | None) -> str:
    """The game, or the league's default, if the league plays it."""
    settings = ctx.league.settings
    if game and game not in settings.games:
        raise Illegal("This league does not play {game}. It plays {games}.", game=game, games=", ".join(settings.games))
    return game or settings.default_game


def verbatim(ctx: CommandContext, name: str) -> Arguments:
    """What follows the command's name, read again so that a name keeps its spaces, punctuation and mentions."""
    ctx.args.take_people()
    args = parse(ctx.request.parts, verbatim=True, cut=True)
    args.take_anywhere([name])
    return args


def finish(ctx: CommandContext, *choices: str) -> None:
    """Refuse whatever has not been understood, before anything changes. `choices` are the words that would have been.

    A mention counts too, or `away @bob` would send the sender away.
    """
    finish_question(ctx, *choices)
    check_apart(ctx.args)
    check_mentions(ctx)


def finish_question(ctx: CommandContext, *choices: str) -> None:
    """As `finish`, for a command that only answers, where a stray mention can do no harm."""
    args = ctx.args
    usage = line("It goes like this: `{usage}`", usage=ctx.usage)
    if options := args.options_before(args.prose_at() if ctx.request.wordy else None):
        key = echo(next(iter(options)))
        raise Unreadable("This command has no option “{key}”. {usage}", key=key, usage=usage)
    if args.words and not ctx.request.wordy:
        advice = hint(args.words[0], choices) if choices and not find(args.words[0], choices) else usage
        if TOURNAMENT_ID.fullmatch(its_id := squash(args.words[0])):
            advice = line("{advice} For a tournament, send `tournament show {id}`.", advice=advice, id=its_id)
        raise Unreadable("I did not understand “{words}”. {advice}", words=echo(" ".join(args.words)), advice=advice)
