"""Good manners in a running duel: offering a draw, answering one, and giving an opponent more time."""

from engine.commands.core.arguments import finish, take_duration
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.prose import ask_unless_clear, retold, take_role_play
from engine.commands.move_words import take_long_form
from engine.commands.running_duels import check_not_out, check_not_stale, running_duel
from engine.league.duels import clocks, draws
from engine.league.duels.prompts import DRAW_ANSWERS, turn_prompt
from engine.league.model.duels import Duel
from engine.league.model.live_duels import LiveDuel
from engine.text.messages import Line, line
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import DAY, duration_text, squash, take

MOST_GIFTS = 5
MOST_TIME_GIVEN = 7 * DAY
"""Each is for one player in one duel."""


def offer(ctx: CommandContext) -> None:
    game, what = _take_subject(ctx)
    carry_out(ctx, what, game)


def takes_draw_on_offer(ctx: CommandContext) -> bool:
    """Whether an `accept` or a `decline` goes on with “draw”, and there is one to answer."""
    words = ("draw", "the draw")
    is_named = take(ctx.args.words[: ctx.args.words_before_quote], words)[0]
    is_open = is_named and any(duel.is_running and duel.draw_agreed_by for duel in ctx.league.duels(ctx.player.duels))
    return bool(is_open and ctx.args.take(words))


def carry_out(ctx: CommandContext, what: str, game: str | None = None) -> None:
    def suits(duel: Duel) -> bool:
        return game in (None, duel.game) and bool(duel.draw_agreed_by or what not in DRAW_ANSWERS) and not duel.is_solo

    live = running_duel(ctx, f"offer {what}", suits)
    seat = live.seat_of(ctx.player.id)
    if len(live.duel.players) < 2:
        raise Illegal("Duel {id} has no other player to offer anything to. `yield` ends it.", id=live.duel.id)
    check_not_out(live, seat)
    check_not_stale(ctx, live)
    if what == "time":
        _give_time(ctx, live, seat)
    else:
        _draw(ctx, live, seat, what)


def _take_subject(ctx: CommandContext) -> tuple[str | None, str]:
    """The game, if one stood before the command, and what is offered or answered."""
    args, subjects = ctx.args, ["draw", "time", *DRAW_ANSWERS]
    game = args.take(ctx.league.settings.known_games) if take(args.words[1:], subjects)[0] else None
    args.take(["a", "more"])
    id_leads = bool(args.words) and squash(args.words[0]) == args.duel_id()
    if what := take_long_form(ctx, DRAW_ANSWERS) or args.take(subjects, int(id_leads)):
        return game, what
    raise Unreadable("Send `offer draw` or `offer time 12h`. Answer a draw with `offer accept` or `offer decline`.")


def _draw(ctx: CommandContext, live: LiveDuel, seat: int, what: str) -> None:
    duel = live.duel
    if what != "draw" and not duel.draw_agreed_by:
        raise Illegal("No draw is on offer in {id}: an offer lasts until the next move. See `help offer`.", id=duel.id)
    if what != "decline":
        ask_unless_clear(ctx, line("Agree to a draw in {id}?", id=duel.id), f"offer {what} {duel.id}")
    news = _finish(ctx)
    act = draws.decline if what == "decline" else draws.accept if duel.draw_agreed_by else draws.offer
    act(ctx.league, live, seat, news)
    if duel.ending:
        ctx.charge.awaited = "move"


def _give_time(ctx: CommandContext, live: LiveDuel, seat: int) -> None:
    duel, given, typed = live.duel, live.duel.seats[seat].time_given, take_duration(ctx)
    news, left = _finish(ctx), MOST_TIME_GIVEN - sum(given)
    if not set(live.awaited).isdisjoint(duel.side_of(seat)):
        raise Illegal("The clock is running for your own side, so move first. Only an opponent can give you time.")
    if len(given) >= MOST_GIFTS or not left:
        template = "You can give time {most} times in a duel, and {total} in all. A mod can add more."
        raise Illegal(template, most=MOST_GIFTS, total=duration_text(MOST_TIME_GIVEN))
    seconds = min(duel.clock, left) if typed is None else typed
    if not 0 < seconds <= left:
        raise Illegal("You can give from 1 second to {left} more in this duel.", left=duration_text(left))
    given.append(seconds)
    clocks.extend(ctx.league, duel, seconds)
    told = line("{name} adds {time} to the clock.", name=ctx.player.shown, time=duration_text(seconds))
    ctx.league.post(duel, turn_prompt(live, *news, told))


def _finish(ctx: CommandContext) -> list[Line]:
    role_play = take_role_play(ctx)
    finish(ctx)
    return retold(ctx, role_play)


COMMANDS = {
    "offer": Command(offer, "draw | accept | decline | time [12h] [id]", "Offer a draw, or give your opponent time")
}
