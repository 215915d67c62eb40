"""Issuing a challenge."""

from collections.abc import Mapping

from engine.commands import solo
from engine.commands.core.arguments import finish, hint_on_spellings, offered, take_game, take_person
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.duel_lookup import meant_duel, unnamed
from engine.commands.core.duel_options import read_clock, read_options, read_rated
from engine.commands.core.mentions import check_mentions, look_up, who_is
from engine.commands.core.prose import ask_unless_clear, retold, take_role_play
from engine.league.duels import challenges
from engine.league.duels.challenge_limits import check_welcome
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.members.membership import display_name, enrol, handle_of
from engine.league.members.roster import fighter_for_duel, fighter_in_use, fighter_named
from engine.league.model.context import LeagueContext
from engine.league.model.duels import FRIENDLY, Duel, Seat
from engine.league.model.players import MOST_OPEN_DUELS, Player
from engine.rules.opening import chosen
from engine.rules.parts import CHALLENGER
from engine.text.messages import Line, UserText, Value, joined, line
from engine.text.people import Person
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import duration_text, echo

MOST_CHALLENGES = 10

_PLACEHOLDERS = ("player", "leader", "duelbot", "referee")
"""What help writes for a mention, and what people call the bot."""
_KEYS = ("as", "vs", "clock", "rated", "terms")


def challenge(ctx: CommandContext) -> None:
    player, place = ctx.player, ctx.place
    person = take_person(ctx) or (None if "vs" in ctx.args.options else ctx.request.replying_to)
    game = offered(ctx, take_game(ctx))
    hooks = DuelHooks.of(ctx.league, game)
    kind = ctx.args.take_anywhere(hooks.kinds)
    ctx.args.run_on(["terms"])
    terms = ctx.args.take_option("terms", as_typed=True)
    if kind and (hooks.kinds[kind].forced or hooks.kinds[kind].is_deadly):
        ask_unless_clear(ctx, line("Do you mean a {kind} duel?", kind=kind))
    typed = chosen(ctx.args.take_options(), [*_KEYS, *ctx.league.game(game).challenge_options, *hooks.challenge_keys])
    if person is None and "vs" not in typed:
        template = "Whom do you challenge? Mention them, with an @: `challenge @player`.{abroad}"
        raise Unreadable(template, abroad=hint_on_spellings(ctx))
    typed |= {} if terms is None else {"terms": terms}
    role_play = take_role_play(ctx)
    finish(ctx, *ctx.league.settings.games, *hooks.kinds)
    player.home = place
    opponent = _opponent(ctx, person) if person else player
    if opponent is player and kind not in (None, FRIENDLY):
        raise Illegal("A duel between your own fighters can only be a friendly.")
    issue(ctx, opponent, game, FRIENDLY if opponent is player else kind or hooks.default_kind, typed, role_play)


def rematch(ctx: CommandContext) -> None:
    """The same challenge again, without any terms or wager."""
    old = meant_duel(ctx, "rematch", lambda _: False, lambda: unnamed(ctx, "rematch"))
    if old.ending is None:
        raise Illegal("Duel {id} is not over yet. `status {id}` shows where it stands.", id=old.id)
    role_play = take_role_play(ctx)
    check_mentions(ctx)
    if old.is_solo:
        solo.again(ctx, old, role_play)
        return
    own = old.seats_of(ctx.player.id)[0]
    (theirs,) = old.opponents(own)
    kinds = DuelHooks.of(ctx.league, old.game).kinds
    kind = (
        old.kind
        if old.kind in kinds and not kinds[old.kind].forced
        else DuelHooks.of(ctx.league, old.game).default_kind
    )
    typed: dict[str, object] = {"clock": f"{old.clock}s", "rated": old.rated}
    typed |= {key: value for key, value in old.options.items() if key in ctx.league.game(old.game).challenge_options}
    for key, seat in (("as", old.seats[own]), ("vs", old.seats[theirs])):
        if seat.player == ctx.player.id and seat.fighter in ctx.player.fighters:
            typed[key] = seat.fighter
    here, before = ctx.request.place, old.seats[own].place
    ctx.player.home = ctx.place if here and not here.shares_community(before) else before
    opponent = ctx.league.player(old.seats[theirs].player)
    issue(ctx, ctx.league.player(opponent.linked_to or opponent.id), offered(ctx, old.game), kind, typed, role_play)


def issue(
    ctx: CommandContext,
    opponent: Player | Person,
    game: str,
    kind_name: str,
    typed: Mapping[str, object],
    role_play: str,
) -> None:
    league, player = ctx.league, ctx.player
    hooks = DuelHooks.of(league, game)
    kind = hooks.kinds[kind_name]
    if kind.forced and (extra := typed.keys() - {"as"}):
        raise Illegal(
            "A {kind} duel is forced, so it takes no options. Leave out {key}=.", kind=kind_name, key=min(extra)
        )
    seats = _seats(ctx, opponent, game, typed)
    seats[CHALLENGER].opening_words = role_play
    duel = Duel(
        league=league.id,
        id=challenges.new_duel_id(league),
        game=game,
        kind=kind_name,
        seats=seats,
        created_at=league.now,
        options=read_options(league.game(game), typed),
        rated=read_rated(kind, seats, typed),
        terms=str(typed.get("terms", "")),
        clock=read_clock(typed) or league.rules(game).clock,
    )
    _check_room(ctx, duel)
    check_welcome(league, duel)
    hooks.propose(duel, {key: value for key, value in typed.items() if key in hooks.challenge_keys})
    challenges.register(league, duel)
    if isinstance(opponent, Person):
        _wait_for_handle(league, opponent, duel)
    news = [*_offer(ctx, duel), *retold(ctx, role_play), *hooks.stakes(duel)]
    if kind.forced or opponent is player:
        challenges.advance(league, duel, *news)
    else:
        challenges.check_fit(league, duel, CHALLENGER)
        challenges.ask(league, duel, "challenged", *news)


def _opponent(ctx: CommandContext, mentioned: Person) -> Player | Person:
    """A player, or a bare handle that no account is known for yet."""
    opponent = mentioned if mentioned.is_bot else who_is(ctx, mentioned) or look_up(ctx, mentioned)
    if isinstance(opponent, Player):
        return opponent
    if not mentioned.is_bot and (mentioned.id or mentioned.handle).lower() in _PLACEHOLDERS:
        raise Unreadable(
            "Put a real player's name in place of @{word}. To play me, send `solo`.", word=echo(mentioned.shown_name)
        )
    if opponent is None:
        name, abroad = UserText(mentioned.shown_name), hint_on_spellings(ctx)
        raise NotFound("Nobody here is called {name}.{abroad}", name=name, abroad=abroad)
    if opponent.is_bot:
        raise Illegal("Bots do not duel. Challenge a person, or practise against me with `solo`.")
    return enrol(ctx.league, opponent, ctx.place) if opponent.id else opponent


def _wait_for_handle(league: LeagueContext, person: Person, duel: Duel) -> None:
    """Whoever first speaks under the handle gets all that wait for it, in that command's one transaction."""
    handle = handle_of(league, person)
    waiting = [other.id for other in league.duels(handle.duels) if not other.ending]
    if len(waiting) >= MOST_CHALLENGES:
        template = "{most} challenges wait for {name}, which is the limit until they have sent me a command."
        raise Illegal(template, most=MOST_CHALLENGES, name=UserText(display_name(person)))
    handle.duels = [*waiting, duel.id]


def _seats(ctx: CommandContext, opponent: Player | Person, game: str, typed: Mapping[str, object]) -> list[Seat]:
    league, player = ctx.league, ctx.player
    place = player.home
    assert place
    if isinstance(opponent, Person):
        if "vs" in typed:
            raise NotFound("{name} has no fighters yet. Leave out vs=.", name=UserText(opponent.shown_name))
        theirs, second = None, Seat(player="", name=display_name(opponent), people=[opponent], place=place)
    else:
        named = fighter_named(league, opponent, str(typed["vs"]), game) if "vs" in typed else None
        theirs = named or fighter_in_use(league, opponent, game)
        second = challenges.seat_for(league, opponent, place, named)
    if "as" in typed:
        own = fighter_named(league, player, str(typed["as"]), game)
    else:
        own = fighter_for_duel(league, player, game, theirs.name if theirs else "")
    if opponent is player and second.fighter in ("", own.id):
        raise Illegal("To duel yourself, name two of your fighters: `challenge as=<one> vs=<another>`.")
    first = challenges.seat_for(league, player, place, own)
    first.people, first.acted_at = ctx.accounts, league.now
    second.acted_at = league.now if opponent is player else 0
    return [first, second]


def _check_room(ctx: CommandContext, duel: Duel) -> None:
    league, own = ctx.league, ctx.player.id
    sent = [
        other for other in league.duels(ctx.player.duels) if not other.is_running and other.challenger.player == own
    ]
    for other in sent:
        if _gist(other) == _gist(duel):
            raise Illegal(
                "That challenge is already open, as {id}. Wait for the answer, or `cancel {id}`.", id=other.id
            )
    if len(sent) >= MOST_CHALLENGES:
        raise Illegal("You have {most} open challenges, which is the limit. `cancel` one first.", most=MOST_CHALLENGES)
    for player in map(league.player, duel.players):
        if len(player.duels) >= MOST_OPEN_DUELS:
            raise Illegal(
                "{player} has {most} open duels, which is the limit.", player=player.shown, most=MOST_OPEN_DUELS
            )


def _gist(duel: Duel) -> tuple[object, ...]:
    return duel.game, duel.challenger.fighter, [seat.player or seat.people for seat in duel.challenged]


def _offer(ctx: CommandContext, duel: Duel) -> list[Line]:
    challenged = duel.opponents(CHALLENGER)
    named = [ctx.league.fighter_in(duel, seat).shown for seat in challenged if duel.seats[seat].fighter]
    against = line(" against {names}", names=joined(named, last=" and ")) if named else ""
    options = (UserText(f"{key}={str(value).lower()}") for key, value in duel.options.items())
    particulars: list[Value] = [f"{duration_text(duel.clock)} a move", "rated" if duel.rated else "unrated", *options]
    return [
        line(
            "*{id}* · {first} challenges {second} to {a} {kind} of {game}, as {fighter}{against}.",
            id=duel.id,
            first=duel.challenger.shown,
            second=duel.named(challenged),
            a="an" if duel.kind[0] in "aeiou" else "a",
            kind=duel.kind if kind_of(ctx.league, duel).is_a_noun else f"{duel.kind} duel",
            game=ctx.league.title(duel.game),
            fighter=ctx.league.fighter_in(duel, CHALLENGER).shown,
            against=against,
        ),
        line("Clock: {particulars}.", particulars=joined(particulars, " · ")),
        *([line("Terms: “{terms}”", terms=UserText(duel.terms))] if duel.terms else []),
    ]


COMMANDS = {
    "challenge": Command(
        challenge,
        '@player [game] [kind] [as=<fighter>] [vs=<fighter>] [clock=12h] [rated=no] [terms="..."]',
        "Challenge someone to a duel",
    ),
    "rematch": Command(rematch, "<id>", "Challenge the same opponent again"),
}
