"""What the mods' commands share: reading whom, which duel and why, and answering about a duel."""

from collections.abc import Sequence

from engine.commands.core.arguments import finish, take_person
from engine.commands.core.context import CommandContext
from engine.commands.core.duel_lookup import duel_by_id
from engine.commands.core.mentions import who_is
from engine.commands.core.player_names import is_spelling
from engine.commands.core.prose import check_whole_value
from engine.league.members.membership import enrol
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, open_duels
from engine.league.model.players import Fighter, Player, player_key
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.people import Person
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import nearest, squash

MOST_LISTED = 500


def named_player(ctx: CommandContext) -> Player:
    """Whoever is mentioned, even if they have never played."""
    return _enrolled(ctx, named_person(ctx))


def named_players(ctx: CommandContext, most: int) -> list[Player]:
    """As `named_player`, for one or several. Each counts once."""
    if len(ctx.args.people) < 2:
        return [named_player(ctx)]
    people = ctx.args.take_people()
    if len(people) > most:
        raise Illegal("You mentioned {count} people. Mention at most {most} at a time.", count=len(people), most=most)
    ctx.args.take(["and"])
    take_person(ctx)  # which refuses a name that arrived as plain text
    players = (_enrolled(ctx, _known(ctx, person)) for person in people)
    return list({player.id: player for player in players}.values())


def _enrolled(ctx: CommandContext, named: Player | Person) -> Player:
    if isinstance(named, Player):
        return named
    if named.is_bot:
        raise Illegal("That is a bot. Mention a person.")
    return enrol(ctx.league, named, ctx.request.place or ctx.league.settings.home)


def named_person(ctx: CommandContext) -> Player | Person:
    """A player, or an account that is new to the league. A button, which cannot mention, gives `player=`."""
    league = ctx.league
    if player_id := ctx.args.take_option("player"):
        if player := league.records.peek(Player, player_key(league.id, squash(player_id)[:20])):
            return player
        raise NotFound("This league has no such player. Mention them instead: `{usage}`.", usage=ctx.usage)
    mentioned = take_person(ctx) or ctx.request.replying_to
    if mentioned is None:
        raise Unreadable("Mention the player: `{usage}`.", usage=ctx.usage)
    return _known(ctx, mentioned)


def _known(ctx: CommandContext, mentioned: Person) -> Player | Person:
    if named := who_is(ctx, mentioned):
        return named
    raise NotFound(
        "I do not know who goes by {name} now. Ask them to send `help` here once, or find them in `players`.",
        name=UserText(mentioned.shown_name),
    )


def named_duel(ctx: CommandContext, where: str = "`mod duels` lists the running ones.") -> Duel:
    duel_id = ctx.args.take_duel_id()
    if duel_id is None:
        raise Unreadable("Give the duel's id: `{usage}`. {where}", usage=ctx.usage, where=line(where))
    return duel_by_id(ctx, duel_id)


def check_phase(duel: Duel, phases: Sequence[str], otherwise: str) -> None:
    if duel.phase not in phases:
        raise Illegal(
            "Duel {id} is {phase}, so {otherwise}. See `status {id}`.",
            id=duel.id,
            phase=duel.phase_text,
            otherwise=otherwise,
        )


def take_reason(ctx: CommandContext) -> str:
    """`reason="..."`, or what is in quotes or on the next line, as typed. It may be empty."""
    return ctx.args.take_option("reason", as_typed=True) or ctx.args.take_prose(with_words=False)


def finish_with_reason(ctx: CommandContext) -> str:
    """As `take_reason`, where the words that are left can only be the reason."""
    args = ctx.args
    check_whole_value(args)
    args.run_on(["reason"])
    if args.words_before_quote and ctx.request.wordy:
        reason = take_reason(ctx)
    else:
        if args.words[:1] and (args.words[0].startswith("@") or is_spelling(ctx.league, args.words[0])):
            take_person(ctx)
        reason = " ".join(filter(None, [args.take_option("reason", as_typed=True), args.take_prose()]))
    finish(ctx)
    return reason


def finish_after_game(ctx: CommandContext) -> None:
    """A stray word is shown the games only if it looks like one. Otherwise the command's usage helps more."""
    is_like_a_game = ctx.args.words and nearest(ctx.args.words[0], ctx.league.settings.known_games)
    finish(ctx, *(ctx.league.settings.known_games if is_like_a_game else ()))


def because(action: Line, reason: str) -> Line:
    return line("{action} Reason: “{reason}”", action=action, reason=UserText(reason)) if reason else action


def whose(league: LeagueContext, owner: Player, fighter: Fighter) -> Line:
    game = league.title(fighter.game)
    return line("{owner}'s {game} fighter {name}", owner=owner.shown, game=game, name=fighter.shown)


def answer_elsewhere(ctx: CommandContext, duel: Duel, told: Line) -> Message | None:
    """A duel's news is posted where it is played, so a mod who typed in another channel needs an answer too."""
    is_elsewhere = not ctx.request.private and all(seat.place != ctx.request.place for seat in duel.seats)
    return message(line("Done, and posted where the duel is played: {told}", told=told)) if is_elsewhere else None


def oldest_open_duels(ctx: CommandContext) -> tuple[list[Duel], list[Line]]:
    """The open duels, and a warning if there are too many to look through."""
    records = ctx.league.records
    listed = records.listed(open_duels(ctx.league.id), limit=MOST_LISTED + 1)
    warning = [line("This covers the {most} oldest open duels. `duels` lists them all.", most=MOST_LISTED)]
    duels = records.peek_all(Duel, (key for _, key in listed[:MOST_LISTED]))
    return duels, warning if len(listed) > MOST_LISTED else []
