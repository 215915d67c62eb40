"""From the first words of a command to the function that carries it out."""

from engine.commands.core import command_table
from engine.commands.core.context import Call
from engine.commands.move import verbs_of
from engine.league.model.duels import DUEL_ID
from engine.league.model.hooks import customs_named
from engine.rules.registry import GAMES, game_named
from engine.text.messages import Message
from engine.text.refusals import Unreadable
from engine.text.words import did_you_mean_command, echo, nearest, squash, take


class NotForUs(Exception):
    """An overheard command that we do not know. It gets no answer."""


def dispatch(call: Call) -> Message | None:
    said = call.said
    if said.words and DUEL_ID.fullmatch(squash(said.words[0])):
        said.words = [*(said.words[1:] or ["status"]), said.words[0]]
    if name := said.take(command_table.NAMES):
        return _run(call, name)
    if _is_move(call):
        return _run(call, "move")
    if game := said.take(GAMES):
        return _after_game(call, game)
    if not said.words:
        return _run(call, "challenge" if said.people else "help")
    if said.people and take(said.words, customs_named(call.scene.league.default_game).kinds)[0]:
        return _run(call, "challenge")
    return _unknown(call)


def _run(call: Call, name: str) -> Message | None:
    return call.run(name, command_table.command(name))


def _is_move(call: Call) -> bool:
    duel_id = call.said.duel_id()
    duels = call.scene.duels([duel_id] if duel_id else call.sender.duels if call.sender else [])
    return any(take(call.said.words, verbs_of(duel))[0] for duel in duels)


def _after_game(call: Call, game: str) -> Message | None:
    """A game's own verb, or an ordinary command with the game's name put first."""
    said, own = call.said, customs_named(game).commands
    if verb := said.take(own):
        call.offered(game)
        return call.run(f"{game} {verb}", own[verb])
    name = said.take(command_table.NAMES) or ("challenge" if said.people else None if said.words else "help")
    if name is None:
        raise Unreadable(
            "{game} has no command “{word}”.{guess} `help {name}` lists them.",
            game=game_named(game).title,
            word=echo(said.words[0]),
            guess=did_you_mean_command(nearest(said.words[0], own), game),
            name=game,
        )
    said.words.insert(0, game)
    return _run(call, name)


def _unknown(call: Call) -> Message | None:
    words = call.said.words
    if any(take(words, game_named(game).verbs)[0] for game in GAMES):
        return _run(call, "move")
    if call.request.overheard:
        raise NotForUs
    if words[0].startswith("@"):
        call.take_person()
    running = [duel for duel in call.scene.duels(call.sender.duels if call.sender else []) if duel.phase == "running"]
    verbs = [verb for duel in running for verb in verbs_of(duel)]
    guess = command_table.SYNONYMS.get(squash(words[0])) or nearest(words[0], [*command_table.NAMES, *GAMES, *verbs])
    if running and guess not in (*command_table.NAMES, *GAMES):
        return _run(call, "move")
    raise Unreadable(
        "I do not know the command “{word}”.{guess} `help` lists them.",
        word=echo(words[0]),
        guess=did_you_mean_command(guess),
    )
