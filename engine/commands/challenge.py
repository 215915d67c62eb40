"""Issuing a challenge."""

from collections.abc import Mapping

from engine.commands import solo
from engine.commands.core.context import Call, Command
from engine.commands.core.duel_lookup import meant_duel, unnamed
from engine.commands.core.duel_options import read_clock, read_options, read_rated, read_terms
from engine.commands.core.mentions import who_is
from engine.league.duels import challenges
from engine.league.duels.challenge_limits import check_welcome
from engine.league.members.membership import display_name, enrol, handle_of
from engine.league.members.roster import fighter_for_duel, fighter_in_use, fighter_named
from engine.league.model.context import Scene
from engine.league.model.duels import FRIENDLY, Duel, Seat
from engine.league.model.hooks import customs_named, customs_of, kind_of
from engine.league.model.players import MOST_OPEN_DUELS, Player
from engine.rules.opening import chosen
from engine.rules.registry import game_named
from engine.text.messages import Line, UserText, joined, line
from engine.text.people import Person
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import duration_text

MOST_CHALLENGES = 10

_KEYS = ("as", "vs", "clock", "rated", "terms")


def challenge(call: Call) -> None:
    player, place = call.player, call.place
    person = call.take_person() or (None if "vs" in call.said.options else call.request.replying_to)
    game = call.offered(call.take_game())
    customs = customs_named(game)
    kind = call.said.take_anywhere(customs.kinds)
    typed = chosen(call.said.options, [*_KEYS, *game_named(game).challenge_options, *customs.challenge_keys])
    call.said.options = {}
    if person is None and "vs" not in typed:
        template = "Whom do you challenge? Mention them, with an @: `challenge @player`.{abroad}"
        raise Unreadable(template, abroad=call.hint_on_spellings())
    call.finish(*call.scene.league.games, *customs.kinds)
    player.home = place
    opponent = _opponent(call, person) if person else player
    if opponent is player and kind not in (None, FRIENDLY):
        raise Illegal("A duel between your own fighters can only be a friendly.")
    issue(call, opponent, game, FRIENDLY if opponent is player else kind or customs.default_kind, typed)


def rematch(call: Call) -> None:
    """The same challenge again, without any terms or wager."""
    old = meant_duel(call, "rematch", lambda _: False, lambda: unnamed(call, "rematch"))
    if old.ending is None:
        raise Illegal("Duel {id} is not over yet. `status {id}` shows where it stands.", id=old.id)
    if old.is_solo:
        solo.again(call, old)
        return
    own = old.seats_of(call.player.id)[0]
    kinds = customs_named(old.game).kinds
    kind = old.kind if old.kind in kinds and not kinds[old.kind].forced else customs_named(old.game).default_kind
    typed: dict[str, object] = {"clock": f"{old.clock}s", "rated": old.rated}
    typed |= {key: value for key, value in old.options.items() if key in game_named(old.game).challenge_options}
    for key, seat in (("as", old.seats[own]), ("vs", old.seats[1 - own])):
        if seat.player == call.player.id and seat.fighter in call.player.fighters:
            typed[key] = seat.fighter
    here, before = call.request.place, old.seats[own].place
    call.player.home = call.place if here and not here.shares_community(before) else before
    opponent = call.scene.player(old.seats[1 - own].player)
    issue(call, call.scene.player(opponent.linked_to or opponent.id), call.offered(old.game), kind, typed)


def issue(call: Call, opponent: Player | Person, game: str, kind_name: str, typed: Mapping[str, object]) -> None:
    scene, player = call.scene, call.player
    customs = customs_of(scene, game)
    kind = customs.kinds[kind_name]
    if kind.forced and (extra := typed.keys() - {"as"}):
        raise Illegal(
            "A {kind} duel is forced, so it takes no options. Leave out {key}=.", kind=kind_name, key=min(extra)
        )
    seats = _seats(call, opponent, game, typed)
    duel = Duel(
        league=scene.id,
        id=challenges.new_duel_id(scene),
        game=game,
        kind=kind_name,
        seats=seats,
        created_at=scene.now,
        options=read_options(game, typed),
        rated=read_rated(kind, seats, typed),
        terms=read_terms(typed),
        clock=read_clock(typed) or scene.rules(game).clock,
    )
    _check_room(call, duel)
    check_welcome(scene, duel)
    customs.propose(duel, {key: value for key, value in typed.items() if key in customs.challenge_keys})
    challenges.register(scene, duel)
    if isinstance(opponent, Person):
        _wait_for_handle(scene, opponent, duel)
    news = [*_offer(call, duel), *call.flourish(), *customs.stakes(duel)]
    if kind.forced or opponent is player:
        challenges.advance(scene, duel, *news)
    else:
        challenges.check_fit(scene, duel, 0)
        challenges.ask(scene, duel, "challenged", *news)


def _opponent(call: Call, mentioned: Person) -> Player | Person:
    """A player, or a bare handle that no account is known for yet."""
    opponent = who_is(call, mentioned) or call.look_up(mentioned)
    if isinstance(opponent, Player):
        return opponent
    if opponent is None:
        name, abroad = UserText(mentioned.shown_name), call.hint_on_spellings()
        raise NotFound("Nobody here is called {name}.{abroad}", name=name, abroad=abroad)
    if opponent.is_bot:
        raise Illegal("Bots do not duel. Challenge a person, or practise against me with `solo`.")
    return enrol(call.scene, opponent, call.place) if opponent.id else opponent


def _wait_for_handle(scene: Scene, person: Person, duel: Duel) -> None:
    """Whoever first speaks under the handle gets all that wait for it, in that command's one transaction."""
    handle = handle_of(scene, person)
    waiting = [other.id for other in scene.duels(handle.duels) if not other.ending]
    if len(waiting) >= MOST_CHALLENGES:
        template = "{most} challenges wait for {name}, which is the limit until they have sent me a command."
        raise Illegal(template, most=MOST_CHALLENGES, name=duel.seats[1].shown)
    handle.duels = [*waiting, duel.id]


def _seats(call: Call, opponent: Player | Person, game: str, typed: Mapping[str, object]) -> list[Seat]:
    scene, player = call.scene, call.player
    place = player.home
    assert place
    if isinstance(opponent, Person):
        if "vs" in typed:
            raise NotFound("{name} has no fighters yet. Leave out vs=.", name=UserText(opponent.shown_name))
        theirs, second = None, Seat(player="", name=display_name(opponent), people=[opponent], place=place)
    else:
        named = fighter_named(scene, opponent, str(typed["vs"]), game) if "vs" in typed else None
        theirs = named or fighter_in_use(scene, opponent, game)
        second = challenges.seat_for(scene, opponent, place, named)
    if "as" in typed:
        own = fighter_named(scene, player, str(typed["as"]), game)
    else:
        own = fighter_for_duel(scene, player, game, theirs.name if theirs else "")
    if opponent is player and second.fighter in ("", own.id):
        raise Illegal("To duel yourself, name two of your fighters: `challenge as=<one> vs=<another>`.")
    first = challenges.seat_for(scene, player, place, own)
    first.people, first.acted_at = call.accounts, scene.now
    second.acted_at = scene.now if opponent is player else 0
    return [first, second]


def _check_room(call: Call, duel: Duel) -> None:
    scene, own = call.scene, call.player.id
    sent = [
        other for other in scene.duels(call.player.duels) if other.phase != "running" and other.seats[0].player == own
    ]
    for other in sent:
        if _gist(other) == _gist(duel):
            raise Illegal(
                "That challenge is already open, as {id}. Wait for the answer, or `cancel {id}`.", id=other.id
            )
    if len(sent) >= MOST_CHALLENGES:
        raise Illegal("You have {most} open challenges, which is the limit. `cancel` one first.", most=MOST_CHALLENGES)
    for player in map(scene.player, duel.players):
        if len(player.duels) >= MOST_OPEN_DUELS:
            raise Illegal(
                "{player} has {most} open duels, which is the limit.", player=player.shown, most=MOST_OPEN_DUELS
            )


def _gist(duel: Duel) -> tuple[object, ...]:
    first, second = duel.seats
    return duel.game, first.fighter, second.player or second.people


def _offer(call: Call, duel: Duel) -> list[Line]:
    first, second = duel.seats
    against = line(" against {name}", name=call.scene.fighter_in(duel, 1).shown) if second.fighter else ""
    options = (f"{key}={str(value).lower()}" for key, value in duel.options.items())
    particulars = [f"{duration_text(duel.clock)} a move", "rated" if duel.rated else "unrated", *options]
    return [
        line(
            "*{id}* · {first} challenges {second} to {a} {kind} of {game}, as {fighter}{against}.",
            id=duel.id,
            first=first.shown,
            second=second.shown,
            a="an" if duel.kind[0] in "aeiou" else "a",
            kind=duel.kind if kind_of(duel).is_a_noun else f"{duel.kind} duel",
            game=game_named(duel.game).title,
            fighter=call.scene.fighter_in(duel, 0).shown,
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
