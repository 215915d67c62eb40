"""Issuing a challenge."""

from collections.abc import Mapping

from engine.commands import solo
from engine.commands.core.arguments import finish, hint_on_spellings, offered, take_game
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import meant_duel, unnamed
from engine.commands.core.duel_options import (
    flags_told,
    may_be_rated,
    open_options,
    read_clock,
    read_options,
    read_rated,
    take_flags,
)
from engine.commands.core.mentions import check_mentions
from engine.commands.core.prose import ask_unless_clear, check_apart, retold, take_role_play
from engine.commands.invitations import (
    Invitation,
    check_sides_were_read,
    check_size,
    invitation_again,
    invitation_to,
    take_named,
)
from engine.commands.seats import seats_for
from engine.league.duels import challenges
from engine.league.duels.challenge_limits import check_kind_is_on, check_room, check_welcome
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.duels.prompts import uneven_note, versus
from engine.league.members.membership import display_name, handle_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, Duel
from engine.rules.opening import chosen
from engine.rules.parts import CHALLENGER
from engine.text.messages import Line, UserText, Value, joined, line
from engine.text.people import Person
from engine.text.refusals import Illegal, Unreadable
from engine.text.words import duration_text

MOST_CHALLENGES = 10

_KEYS = ("as", "vs", "clock", "rated", "terms")


def challenge(ctx: CommandContext) -> None:
    player, place = ctx.player, ctx.place
    foes, allies = take_named(ctx)
    game = offered(ctx, take_game(ctx))
    hooks = DuelHooks.of(ctx.league, game)
    kind = ctx.args.take_anywhere(hooks.kinds)
    ctx.args.run_on(["terms"])
    is_open = not (foes or allies) and _take_open(ctx, game)
    if not (foes or is_open or "vs" in ctx.args.options) and ctx.request.replying_to:
        foes = [ctx.request.replying_to]
    check_size(ctx.league, game, 3 if is_open else 1 + len(foes) + len(allies))
    terms = ctx.args.take_option("terms", as_typed=True)
    if kind and (hooks.kinds[kind].forced or hooks.kinds[kind].is_deadly):
        ask_unless_clear(ctx, line("Do you mean a {kind} duel?", kind=kind))
    flags = take_flags(ctx, game)
    typed = chosen(ctx.args.take_options(), [*_KEYS, *ctx.league.game(game).challenge_options, *hooks.challenge_keys])
    if not (foes or is_open) and (allies or "vs" not in typed):
        template = "Whom do you challenge? Mention them, with an @: `challenge @player`.{abroad}"
        raise Unreadable(template, abroad=hint_on_spellings(ctx))
    typed |= {} if terms is None else {"terms": terms}
    if ctx.request.wordy and len(foes) + len(allies) > 1:
        check_apart(ctx.args, with_mentions=True)
    role_play = take_role_play(ctx)
    check_sides_were_read(ctx, game)
    finish(ctx, *ctx.league.settings.games, *hooks.kinds)
    player.home = place
    invitation = invitation_to(ctx, foes, allies) if foes or is_open else Invitation([player], [0, 1])
    is_against_self = invitation.others == [player]
    if is_against_self and kind not in (None, FRIENDLY):
        raise Illegal("A duel between your own fighters can only be a friendly.")
    _issue(
        ctx, invitation, game, FRIENDLY if is_against_self else kind or hooks.usual_kind(game), typed, role_play, flags
    )


def _take_open(ctx: CommandContext, game: str) -> bool:
    """In a reply on a forum the word can be prose, so there it counts only for a game that takes groups."""
    may_be_prose = ctx.request.wordy and (ctx.request.replying_to or "vs" in ctx.args.options)
    if may_be_prose and ctx.league.game(game).max_fighters == 2:
        return False
    return bool(ctx.args.take_anywhere(["open", "anyone"]))


def rematch(ctx: CommandContext) -> None:
    """The same challenge again, without any terms or wager."""
    old = meant_duel(ctx, "rematch", lambda _: False, lambda: unnamed(ctx, "rematch"))
    if old.ending is None:
        raise Illegal("Duel {id} is not over yet. `status {id}` shows where it stands.", id=old.id)
    flags, role_play = take_flags(ctx, old.game), take_role_play(ctx)
    check_mentions(ctx)
    if old.is_solo:
        solo.again(ctx, old, role_play, flags)
        return
    own = old.seats_of(ctx.player.id)[0]
    hooks = DuelHooks.of(ctx.league, old.game)
    can_repeat = old.kind in hooks.kinds and not hooks.kinds[old.kind].forced
    kind = old.kind if can_repeat and not ctx.league.settings.is_off(old.game, old.kind) else hooks.usual_kind(old.game)
    typed: dict[str, object] = {
        "clock": f"{old.clock}s",
        "rated": old.rated and may_be_rated(ctx.league, old.game, kind),
    }
    typed |= {key: value for key, value in old.options.items() if key in open_options(ctx.league, old.game)}
    for key, seat in zip(("as", "vs"), old.seats_of(ctx.player.id), strict=False):
        if old.seats[seat].fighter in ctx.player.fighters:
            typed[key] = old.seats[seat].fighter
    here, before = ctx.request.place, old.seats[own].place
    ctx.player.home = ctx.place if here and not here.shares_community(before) else before
    check_size(ctx.league, offered(ctx, old.game), len(old.seats) if old.opponents(own) else 3)
    _issue(ctx, invitation_again(ctx, old, own), old.game, kind, typed, role_play, flags)


def _issue(
    ctx: CommandContext,
    invitation: Invitation,
    game: str,
    kind_name: str,
    typed: Mapping[str, object],
    role_play: str,
    flags: dict[str, bool],
) -> None:
    league = ctx.league
    hooks = DuelHooks.of(league, game)
    check_kind_is_on(league, game, kind_name)
    kind = hooks.kinds[kind_name]
    if kind.forced and len(invitation.others) != 1:
        template = "A {kind} duel is forced, and nobody is forced into a group. Name another kind, such as friendly."
        raise Illegal(template, kind=kind_name)
    if kind.forced and (extra := typed.keys() - {"as"}):
        raise Illegal(
            "A {kind} duel is forced, so it takes no options. Leave out {key}=.", kind=kind_name, key=min(extra)
        )
    seats = seats_for(ctx, invitation, game, typed)
    seats[CHALLENGER].opening_words, seats[CHALLENGER].flags = role_play, flags
    duel = challenges.new_duel(league, game, kind_name, seats, read_clock(typed) or league.rules(game).clock)
    duel.options, duel.terms = read_options(league, game, typed), str(typed.get("terms", ""))
    duel.rated = read_rated(may_be_rated(league, game, kind_name), seats, typed)
    _check_limits(ctx, duel)
    check_welcome(league, duel)
    hooks.propose(duel, {key: value for key, value in typed.items() if key in hooks.challenge_keys})
    challenges.register(league, duel)
    for invitee in invitation.others:
        if isinstance(invitee, Person):
            _wait_for_handle(league, invitee, duel)
    news = [*_offer(ctx, duel), *flags_told(duel.challenger), *retold(ctx, role_play), *hooks.stakes(duel)]
    if kind.forced or duel.is_against_self:
        challenges.advance(league, duel, *news)
    else:
        challenges.check_fit(league, duel, CHALLENGER)
        challenges.ask(league, duel, "challenged" if duel.challenged else "gathering", *news)


def _wait_for_handle(league: LeagueContext, person: Person, duel: Duel) -> None:
    """Whoever first speaks under the handle gets all that wait for it, in that command's one transaction."""
    handle = handle_of(league, person)
    waiting = [other.id for other in league.duels(handle.duels) if not other.ending]
    if len(waiting) >= MOST_CHALLENGES:
        template = "{most} challenges wait for {name}, which is the limit until they have sent me a command."
        raise Illegal(template, most=MOST_CHALLENGES, name=UserText(display_name(person)))
    handle.duels = [*waiting, duel.id]


def _check_limits(ctx: CommandContext, duel: Duel) -> None:
    league, own = ctx.league, ctx.player.id
    sent = [
        other for other in league.duels(ctx.player.duels) if not other.is_running and other.challenger.player == own
    ]
    for other in sent:
        if _repeat_keys(other) & _repeat_keys(duel):
            raise Illegal(
                "That challenge is already open, as {id}. Wait for the answer, or `cancel {id}`.", id=other.id
            )
    if len(sent) >= MOST_CHALLENGES:
        raise Illegal("You have {most} open challenges, which is the limit. `cancel` one first.", most=MOST_CHALLENGES)
    for player in map(league.player, duel.players):
        check_room(player)


def _repeat_keys(duel: Duel) -> set[object]:
    """Two challenges that share one are the same. Each who is asked has their own, whoever else is asked too."""
    asked = [seat.player or tuple(seat.people) for seat in duel.challenged if not seat.has_joined]
    return {(duel.game, duel.challenger.fighter, who) for who in asked or ["anyone"]}


def _offer(ctx: CommandContext, duel: Duel) -> list[Line]:
    challenged = duel.opponents(CHALLENGER)
    named = [ctx.league.fighter_in(duel, seat).shown for seat in challenged if duel.seats[seat].fighter]
    against = line(" against {names}", names=joined(named, last=" and ")) if named else ""
    options = (UserText(f"{key}={str(value).lower()}") for key, value in duel.options.items())
    rated = ctx.league.settings.ranking.word(duel.rated)
    particulars: list[Value] = [f"{duration_text(duel.clock)} a move", rated, *options]
    return [
        line(
            "*{id}* · {first} challenges {second} to {a} {kind} of {game}, as {fighter}{against}.{sides}",
            id=duel.id,
            first=duel.challenger.shown,
            second=duel.named(challenged) if challenged else "all comers",
            sides=_sides(ctx, duel),
            a="an" if duel.kind[0] in "aeiou" else "a",
            kind=duel.kind if kind_of(ctx.league, duel).is_a_noun else f"{duel.kind} duel",
            game=ctx.league.title(duel.game),
            fighter=ctx.league.fighter_in(duel, CHALLENGER).shown,
            against=against,
        ),
        line("Clock: {particulars}.", particulars=joined(particulars, " · ")),
        *([line("Terms: “{terms}”", terms=UserText(duel.terms))] if duel.terms else []),
    ]


def _sides(ctx: CommandContext, duel: Duel) -> Line:
    if duel.has_teams:
        return line(" The sides are {sides}.{uneven}", sides=versus(duel), uneven=uneven_note(ctx.league, duel))
    return line(" It is a free-for-all." if duel.is_group else "")


COMMANDS = {
    "challenge": Command(
        challenge,
        '@player [game] [kind] [as=<fighter>] [vs=<fighter>] [clock=12h] [rated=no] [terms="..."]',
        "Challenge someone to a duel",
    ),
    "rematch": Command(rematch, "<id>", "Challenge the same players again"),
}
