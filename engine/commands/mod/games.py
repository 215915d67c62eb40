"""`mod game ...`: the league's own games, each of which is one file."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.commands.core.arguments import finish, finish_question
from engine.commands.core.authority import announce_action
from engine.commands.core.budgets import FILE_CHECK
from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Command, CommandContext
from engine.commands.installs import check_name, install_game
from engine.game_files import game_from
from engine.game_files.bundled import BUNDLED, bundled_text
from engine.league.model.game_files import file_text
from engine.league.model.leagues import MOST_OWN_GAMES, League
from engine.league.moderation.uploads import Upload, only_file
from engine.ports.chat import Attachment
from engine.text.messages import File, Line, Message, joined, line, message, table
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import choose, echo, find


def game(ctx: CommandContext) -> Message | None:
    verb = ctx.args.take(_VERBS)
    if verb is None:
        finish_question(ctx, *_VERBS)
    return _VERBS[verb or "list"](ctx)


def _add(ctx: CommandContext) -> Message | None:
    league, name = ctx.league, (ctx.args.take_word() or "").lower().rstrip(".,!")
    if not name:
        raise Unreadable("Name the game. {how}", how=_how_to_add())
    if code := ctx.args.take_option("confirm"):
        _confirm(ctx, name, code)
        return None
    bundled = ctx.args.take(BUNDLED)
    check_name(league, " ".join([name, *ctx.args.words]) if ctx.request.attachments else name)
    finish(ctx)
    attachment = _file_given(ctx, bundled, name)
    ctx.charge.work += FILE_CHECK
    code, reply = league.token(3), ctx.request.reply
    Upload(league=league.id, id=code, at=league.now, name=name, attachment=attachment, reply=reply).begin(league)
    return message(line("I am checking {name}. The preview follows.", name=name)) if ctx.request.inline else None


def _file_given(ctx: CommandContext, bundled: str | None, name: str) -> Attachment:
    attachments = ctx.request.attachments
    bundled = bundled or (None if attachments else find(name, BUNDLED))
    named = [Attachment("", text=bundled_text(bundled))] if bundled else []
    if attachment := only_file("game", [*attachments, *named]):
        return attachment
    raise Unreadable("No file came with that. {how}", how=_how_to_add())


def _confirm(ctx: CommandContext, name: str, code: str) -> None:
    finish(ctx)
    league = ctx.league
    upload = Upload.previewed(league, code)
    if upload is None or upload.name != name:
        template = "No preview of {name} waits under that code. `mod game list` shows what has been added."
        raise NotFound(template, name=echo(name))
    if upload.replaces != league.settings.file_of(name):
        raise Illegal("{name} has changed since that preview. Send your file again.", name=name)
    verb = "replaced" if name in league.settings.added_games else "added"
    install_game(league, game_from(name, upload.attachment.text))
    league.records.remove(upload.key)
    start = "`rules {name}` teaches it, `solo {name}` tries it, and `challenge @player {name}` starts a duel."
    if name not in league.settings.games:
        start = "It is switched off, until a mod lists it in `mod set games=`."
    action = line("{verb} the game {name}: {title}.", verb=verb, name=name, title=league.title(name))
    announce_action(ctx, action, (), line(start, name=name))


def _show(ctx: CommandContext) -> Message:
    league = ctx.league
    name = _take_name(ctx, [*league.settings.own_games, *BUNDLED], "show")
    finish_question(ctx)
    if digest := league.settings.file_of(name):
        text = file_text(league.records, league.id, digest)
        told = line("This is the file of {name}: {title}.", name=name, title=league.title(name))
    else:
        text, told = bundled_text(name), line("This is the file of the bundled game {name}.", name=name)
    how = line("Change it as you like, and send it back with `mod game add {name}`.", name=name)
    return message(told, how, file=File(f"{name}.toml", "text/plain", text))


def _list(ctx: CommandContext) -> Message:
    finish_question(ctx)
    settings = ctx.league.settings
    if not settings.own_games:
        return message(line("This league has no game of its own yet."), _how_to_add())
    rows = [(name, own.title, _remark(settings, name)) for name, own in settings.own_games.items()]
    template = "This league has {count} of {most} games of its own. `mod game show <name>` gives a game's file."
    return message(
        line(template, count=len(settings.added_games), most=MOST_OWN_GAMES),
        table(("Game", "Title", ""), rows),
        _how_to_add(),
    )


def _remove(ctx: CommandContext) -> Message | None:
    league, settings = ctx.league, ctx.league.settings
    name, confirmed = _take_name(ctx, settings.added_games, "remove"), take_confirmation(ctx)
    finish(ctx)
    if settings.games == [name]:
        raise Illegal("A league needs a game, and that is the only one on offer. See `mod set`.")
    what_stays = line(
        "Its open duels and running tournaments are played out. Its fighters, standings and records stay, "
        "and adding a game under that name brings them back into play."
    )
    if not confirmed:
        caution = line("Remove {title}?", title=league.title(name))
        return ask_first(ctx, what_stays, caution=caution, label="Yes, remove", command=f"mod game remove {name}")
    settings.own_games[name] = replace(settings.own_games[name], is_removed=True)
    settings.games_off = [other for other in settings.games_off if other != name]
    told = [what_stays]
    if settings.default_game == name:
        settings.default_game = settings.games[0]
        told.append(line("The default game is now {game}.", game=settings.default_game))
    announce_action(ctx, line("removed the game {name}: {title}.", name=name, title=league.title(name)), (), *told)
    return None


def _take_name(ctx: CommandContext, names: list[str], verb: str) -> str:
    if not ctx.args.words:
        raise Unreadable("Name the game: `mod game {verb} <name>`. `mod game list` shows them.", verb=verb)
    return ctx.args.take(names) or choose(ctx.args.words[0], dict.fromkeys(names), "game file")


def _remark(settings: League, name: str) -> str:
    if name not in settings.games:
        return "switched off" if name in settings.added_games else "removed"
    return "default" if name == settings.default_game else ""


def _how_to_add() -> Line:
    return line(
        "Send `mod game add <name>` with a file attached or pasted in a code block, or name a bundled game: {bundled}.",
        bundled=joined(BUNDLED),
    )


_VERBS: dict[str, Callable[[CommandContext], Message | None]] = {
    "add": _add,
    "show": _show,
    "list": _list,
    "remove": _remove,
}

COMMANDS = {"game": Command(game, "add <name> | show <name> | list | remove <name>", "Keep the league's own games")}
