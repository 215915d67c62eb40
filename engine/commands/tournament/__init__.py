"""`tournament ...`: entering, following and running tournaments."""

from engine.commands.core.context import Call, Command
from engine.commands.help import listing
from engine.commands.tournament import entries, management, views
from engine.league.model.fixtures import LONGEST_ABSENCE
from engine.league.model.tournaments import TOURNAMENT_ID
from engine.text.messages import Message, line, message
from engine.text.words import choose, duration_text, squash

_FOR_PLAYERS = entries.COMMANDS | views.COMMANDS
_VERBS = _FOR_PLAYERS | management.COMMANDS
_LIKE_SHOW = ("status", "bracket", "standings")


def tournament(call: Call) -> Message | None:
    said = call.said
    if said.words and TOURNAMENT_ID.fullmatch(squash(said.words[0])):
        said.words = [*(said.words[1:] or ["show"]), said.words[0]]
    verb = "show" if said.take(_LIKE_SHOW) else said.take([*_VERBS, "help"])
    if verb is None and said.words and not call.request.wordy:
        choose(said.words[0], [*_VERBS, "help"], "tournament command")
    return call.run(f"tournament {verb}", _VERBS[verb]) if verb in _VERBS else _help(call)


def _help(call: Call) -> Message:
    call.said.take(_VERBS)
    call.finish()
    return message(
        *listing(_FOR_PLAYERS, "tournament"),
        line("*For mods:*"),
        *listing(management.COMMANDS, "tournament"),
        line(
            "Duels start by themselves and cannot be declined. You forfeit a match by being unavailable for {absence}, "
            "or by not sending `ready` within a day when asked. The id can be left out when only one tournament fits.",
            absence=duration_text(LONGEST_ABSENCE),
        ),
    )


COMMANDS = {"tournament": Command(tournament, "join | leave | show | list | help", "Enter, follow or run a tournament")}
