"""What the desk's commands share: reading whom, which duel and why, and answering about a duel."""

from collections.abc import Sequence

from engine.commands.core.context import Call
from engine.commands.core.duel_lookup import duel_by_id
from engine.commands.core.mentions import who_is
from engine.league.members.membership import enrol
from engine.league.model.duels import Duel, open_duels
from engine.league.model.players import Fighter, Player, player_key
from engine.rules.registry import GAMES, game_named
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.people import Person
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import nearest, squash

LONGEST_REASON = 300
MOST_LISTED = 500


def named_player(call: Call, usage: str) -> Player:
    """Whoever is mentioned, even if they have never played."""
    named = named_person(call, usage)
    if isinstance(named, Player):
        return named
    if named.is_bot:
        raise Illegal("That is a bot. Mention a person.")
    return enrol(call.scene, named, call.request.place or call.scene.league.home)


def named_person(call: Call, usage: str) -> Player | Person:
    """A player, or an account that is new to the league. A button, which cannot mention, gives `player=`."""
    scene = call.scene
    if player_id := call.said.take_option("player"):
        if player := scene.books.peek(Player, player_key(scene.id, squash(player_id)[:20])):
            return player
        raise NotFound("This league has no such player. Mention them instead: `mod {usage}`.", usage=usage)
    mentioned = call.take_person() or call.request.replying_to
    if mentioned is None:
        raise Unreadable("Mention the player: `mod {usage}`.", usage=usage)
    if named := who_is(call, mentioned):
        return named
    raise NotFound(
        "I do not know who goes by {name} now. Ask them to send `help` here once, or find them in `players`.",
        name=UserText(mentioned.shown_name),
    )


def named_duel(call: Call, usage: str) -> Duel:
    duel_id = call.said.take_duel_id()
    if duel_id is None:
        raise Unreadable("Give the duel's id: `mod {usage}`. `mod duels` lists the running ones.", usage=usage)
    return duel_by_id(call, duel_id)


def check_phase(duel: Duel, phases: Sequence[str], otherwise: str) -> None:
    if duel.phase not in phases:
        raise Illegal(
            "Duel {id} is {phase}, so {otherwise}. See `status {id}`.",
            id=duel.id,
            phase=duel.phase_text,
            otherwise=otherwise,
        )


def take_reason(call: Call) -> str:
    """`reason="..."`, or what is in quotes. It may be empty."""
    said = call.said
    reason, said.quotes = said.take_option("reason") or " ".join(said.quotes), []
    if len(reason) > LONGEST_REASON:
        raise Unreadable(
            "A reason can have at most {most} characters, and that has {count}.", most=LONGEST_REASON, count=len(reason)
        )
    return reason


def finish_with_reason(call: Call) -> str:
    """As `take_reason`, where the words that are left can only be the reason."""
    said = call.said
    if said.words and not call.request.wordy:
        call.take_person()
        given = said.take_option("reason")
        said.quotes, said.words = [*([given] if given else []), *said.words, *said.quotes], []
    reason = take_reason(call)
    call.finish()
    return reason


def finish_after_game(call: Call) -> None:
    """A stray word is shown the games only if it looks like one. Otherwise the command's usage helps more."""
    is_like_a_game = call.said.words and nearest(call.said.words[0], GAMES)
    call.finish(*(GAMES if is_like_a_game else ()))


def because(action: Line, reason: str) -> Line:
    return line("{action} Reason: “{reason}”", action=action, reason=UserText(reason)) if reason else action


def whose(owner: Player, fighter: Fighter) -> Line:
    game = game_named(fighter.game).title
    return line("{owner}'s {game} fighter {name}", owner=owner.shown, game=game, name=fighter.shown)


def answer_elsewhere(call: Call, duel: Duel, told: Line) -> Message | None:
    """A duel's news is posted where it is played, so a mod who typed in another channel needs an answer too."""
    is_elsewhere = not call.request.private and all(seat.place != call.request.place for seat in duel.seats)
    return message(line("Done, and posted where the duel is played: {told}", told=told)) if is_elsewhere else None


def oldest_open_duels(call: Call) -> tuple[list[Duel], list[Line]]:
    """The open duels, and a warning if there are too many to look through."""
    books = call.scene.books
    listed = books.listed(open_duels(call.scene.id), limit=MOST_LISTED + 1)
    warning = [line("This covers the {most} oldest open duels. `duels` lists them all.", most=MOST_LISTED)]
    return books.peek_all(Duel, (key for _, key in listed[:MOST_LISTED])), warning if len(listed) > MOST_LISTED else []
