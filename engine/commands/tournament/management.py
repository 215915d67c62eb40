"""What only a mod does to a tournament: create it, start it, disqualify an entrant, and cancel it."""

from collections.abc import Mapping

from engine.brackets.formats import FORMATS, KNOCKOUT, SWISS
from engine.brackets.swiss import MOST_ROUNDS
from engine.commands.core.arguments import finish, offered, take_game, take_player
from engine.commands.core.authority import announce_action, audit, require_mod
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_options import read_clock
from engine.commands.mod.arguments import because, finish_with_reason, take_reason
from engine.commands.tournament.entries import remove
from engine.commands.tournament.lookup import check_no_mention, check_phase, meant_tournament
from engine.commands.tournament.options import read_prize, read_start
from engine.league.duels.challenges import SHORT_CLOCK
from engine.league.duels.tournament_wording import button, called, terms, tie_breaks
from engine.league.model.duels import TOURNAMENT_ID
from engine.league.model.names import register_names
from engine.league.model.tournaments import MOST_OPEN, Calendar, Tournament, open_tournaments
from engine.league.tournaments import rounds
from engine.rules.opening import chosen
from engine.text.convert import convert
from engine.text.messages import Line, Time, line, message
from engine.text.refusals import Ambiguous, Illegal, Unreadable
from engine.text.words import echo, is_among, nearest, read_name, squash, take

_KEYS = ("name", "best_of", "rounds", "clock", "rated", "start")
_BEST_OF_THREE = ("best of three", "best of 3", "bo3")
_NEEDS_READY = line("The clock is short, so a duel waits up to a day for both players to send `ready`.")


def create(ctx: CommandContext) -> None:
    require_mod(ctx)
    league, args = ctx.league, ctx.args
    game, format_name = offered(ctx, take_game(ctx)), args.take_anywhere(FORMATS) or KNOCKOUT
    best_of = 3 if args.take_anywhere(_BEST_OF_THREE) else 1
    _run_on(ctx, "start", "prize")
    typed = chosen(args.take_options(), _KEYS, lists=["prize"])
    prize = read_prize(ctx, game, typed.get("prize", []))
    check_no_mention(ctx)
    _check_all_read(ctx)
    calendar = league.records.get_or_add(Calendar(league=league.id))
    if len(calendar.open) >= MOST_OPEN:
        template = "This league has {most} tournaments under way, which is the limit. `tournament list` shows them."
        raise Illegal(template, most=MOST_OPEN)
    calendar.count += 1
    tournament = Tournament(
        league=league.id,
        id=f"t{calendar.count}",
        name=_name(ctx, str(typed.get("name", " ".join(args.quotes)))),
        game=game,
        format=format_name,
        best_of=_best_of(typed.get("best_of", best_of)),
        rounds=_rounds(format_name, typed),
        clock=read_clock(typed) or league.rules(game).clock,
        rated=convert(typed.get("rated", True), bool, "rated"),
        place=ctx.place,
        created_at=league.now,
        starts_at=read_start(ctx, typed.get("start", "off")),
        prize_gold=prize.gold,
        prize_items=list(prize.item),
    )
    register_names(league.records, tournament)
    calendar.open.append(league.records.add(tournament).id)
    action = line("opened {name} for entries: {terms}.", name=called(tournament), terms=terms(league, tournament))
    news = message(
        audit(ctx, action),
        line("{about} Its duels start by themselves, and have no stakes.", about=tournament.system.about),
        *([] if tournament.is_knockout else [tie_breaks(tournament)]),
        *([_NEEDS_READY] if tournament.clock < SHORT_CLOCK else []),
        _entering(tournament),
        buttons=[button(tournament, "Join", "join"), button(tournament, "Entrants", "show")],
    )
    league.announce(news, ctx.place)


def start(ctx: CommandContext) -> None:
    require_mod(ctx)
    _run_on(ctx, "at")
    tournament, at = meant_tournament(ctx, "start", lambda each: each.phase == "open"), ctx.args.take_option("at")
    finish(ctx)
    check_phase(tournament, ("open",), "it cannot be started")
    if at is None:
        outline = rounds.start(ctx.league, tournament)
        announce_action(ctx, line("started {name}: {outline}.", name=called(tournament), outline=outline))
        return
    tournament.starts_at = read_start(ctx, at)
    when = line("by itself at {at}", at=Time(tournament.starts_at)) if tournament.starts_at else "when a mod says so"
    announce_action(
        ctx, line("set {name} to start {when}.", name=called(tournament), when=when), (), _entering(tournament)
    )


def disqualify(ctx: CommandContext) -> None:
    require_mod(ctx)
    player = take_player(ctx)
    if player is None:
        raise Unreadable('Mention the entrant: `tournament disqualify @player "reason"`.')
    tournament = meant_tournament(ctx, "disqualify @player", lambda each: each.has_in(player.id))
    reason = finish_with_reason(ctx)
    follows = remove(ctx, tournament, player, "disqualified")
    action = line("disqualified {player} from {name}.", player=player.shown, name=called(tournament))
    announce_action(ctx, because(action, reason), [player.id], follows)


def cancel(ctx: CommandContext) -> None:
    """A word that is left over may be a mistyped name, so the reason must be in quotes."""
    require_mod(ctx)
    tournament, reason = meant_tournament(ctx, "cancel", lambda _: True), take_reason(ctx)
    finish(ctx)
    check_phase(tournament, ("open", "running"), "there is nothing to cancel")
    was_running = tournament.phase == "running"
    follows = [line("Its unfinished duels are void, and the finished ones stand.")] if was_running else []
    rounds.cancel(ctx.league, tournament)
    announce_action(ctx, because(line("cancelled {name}.", name=called(tournament)), reason), (), *follows)


def _entering(tournament: Tournament) -> Line:
    begins = "It starts by itself." if tournament.starts_at else "A mod begins it with `tournament start {id}`."
    return line("Enter with `tournament join {id}`. " + begins, id=tournament.id)


def _run_on(ctx: CommandContext, *keys: str) -> None:
    """A time or a prize needs its quotes only where a story can follow it."""
    if not ctx.request.wordy:
        ctx.args.run_on(keys)


def _check_all_read(ctx: CommandContext) -> None:
    """What is left is a slip, a second game or format, or most often a name without its quotes."""
    words, choices = ctx.args.words, [*FORMATS, *ctx.league.settings.games]
    if not words or ctx.request.wordy:
        return
    if second := take(words, choices)[0]:
        raise Ambiguous("A tournament has one game and one format, and {second} would be a second.", second=second)
    raise Unreadable(
        "I did not understand “{words}”. A name goes in quotes, and the rest like this: `{usage}`{guess}",
        words=echo(" ".join(words)),
        usage=ctx.usage,
        guess=f" Did you mean {guess}?" if (guess := nearest(words[0], choices)) else "",
    )


def _name(ctx: CommandContext, typed: str) -> str:
    name = read_name(typed) if typed else ""
    if TOURNAMENT_ID.fullmatch(squash(name)):
        raise Illegal("“{name}” would be taken for a tournament's id. Choose another name.", name=echo(name))
    for other in open_tournaments(ctx.league.records, ctx.league.id):
        if name and is_among(name, [other.name]):
            raise Illegal("{other} is still under way. Choose another name.", other=called(other))
    return name


def _best_of(typed: object) -> int:
    best_of = convert(typed, int, "best_of")
    if best_of not in (1, 3):
        raise Unreadable("A match is the best of 1 or of 3 duels: write best_of=3, or leave it out.")
    return best_of


def _rounds(format_name: str, typed: Mapping[str, object]) -> int:
    if "rounds" not in typed:
        return 0
    if format_name != SWISS:
        raise Illegal("The entrants decide how many rounds a {format} has. Leave out rounds=.", format=format_name)
    count = convert(typed["rounds"], int, "rounds")
    if not 1 <= count <= MOST_ROUNDS:
        raise Unreadable("A Swiss tournament has from 1 to {most} rounds.", most=MOST_ROUNDS)
    return count


COMMANDS = {
    "create": Command(
        create,
        '[game] [knockout | round robin | swiss] ["name"] [best_of=3] [rounds=5] [clock=12h] [rated=no] '
        "[start=2d] [prize=500]",
        "Open a tournament, to be played here",
    ),
    "start": Command(start, "[id] [at=2d]", "Close the entries and draw the first round, now or later"),
    "disqualify": Command(disqualify, '[id] @player ["reason"]', "Take an entrant out"),
    "cancel": Command(cancel, '[id] ["reason"]', "Call a tournament off"),
}
