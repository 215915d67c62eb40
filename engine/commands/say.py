"""Adding to a duel's story without making a move."""

from msgspec.structs import replace

from engine.bouts.bout import Remark, role_play
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import latest_duel
from engine.commands.core.prose import with_preamble
from engine.league.duels.challenges import check_player
from engine.league.duels.prompts import turn_prompt
from engine.league.model.duel_log import last_log_entry
from engine.league.model.duels import Duel
from engine.text.messages import Message, line, message
from engine.text.refusals import Forbidden, Illegal, Unreadable
from engine.text.words import DAY, duration_text

STAYS_OPEN = 3 * DAY
MOST_BETWEEN_MOVES = 3
MOST_IN_A_DUEL = 100


def say(ctx: CommandContext) -> Message | None:
    league, duel = ctx.league, latest_duel(ctx, "say")
    text = with_preamble(ctx, ctx.args.take_prose().lstrip(":, "))
    if not text:
        raise Unreadable("Write what happens: `say <text>`.")
    _check_open(ctx, duel)
    live, entry = league.live(duel), last_log_entry(league.records, duel)
    seat, step = live.seat_of(ctx.player.id), entry.steps[-1]
    if duel.seats[seat].remarks >= MOST_IN_A_DUEL:
        raise Illegal("You have added to this story {most} times, which is the limit.", most=MOST_IN_A_DUEL)
    if sum(remark.by == seat for remark in step.remarks) >= MOST_BETWEEN_MOVES + (step.move == {}):
        raise Illegal("You can add to the story {most} times after each move, and you have.", most=MOST_BETWEEN_MOVES)
    duel.seats[seat].remarks += 1
    entry.steps[-1] = replace(step, remarks=(*step.remarks, Remark(seat, text)))
    here = ctx.story_place
    if not here or not all(side.place.shares_community(here) for side in duel.seats):
        told = league.unless_seen(role_play(live.game, seat, text), here)
        league.post(duel, turn_prompt(live, *told, notify=False) if duel.is_running else message(*told))
    return message(line("That is in the story of {id} now. `log {id}` tells it all.", id=duel.id)) if here else None


def _check_open(ctx: CommandContext, duel: Duel) -> None:
    if not duel.seats_of(ctx.player.id):
        raise Forbidden(
            "Only {players} can add to the story of {id}.", players=duel.named(duel.seat_numbers), id=duel.id
        )
    check_player(ctx.league, ctx.player)
    if not duel.has_started:
        raise Illegal("Duel {id} has not been played, so it has no story yet. See `status {id}`.", id=duel.id)
    if duel.ending and duel.ending.at + STAYS_OPEN < ctx.league.now:
        raise Illegal("The story of {id} closed {time} after its end.", id=duel.id, time=duration_text(STAYS_OPEN))


COMMANDS = {"say": Command(say, "[id] <text>", "Add to your duel's story, without a move")}
