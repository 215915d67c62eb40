"""When a game's own file fails: the duel costs nobody anything, and the mods hear which line it was."""

from typing import ClassVar

from engine.league.duels import endings
from engine.league.members.mods import tell_mods
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.leagues import League, league_key
from engine.rules.game import GameFault
from engine.storage.records import Record
from engine.text.messages import Line, line, message
from engine.text.words import DAY


class FaultNotice(Record):
    """The mods have been told of one line of one file. They hear of it once a day at most."""

    stored_as: ClassVar = "fault-notice"
    address: ClassVar = ("game-file#{league}", "{digest}#fault#{line_number}")

    league: str
    digest: str
    line_number: int
    at: int

    def expires(self) -> int:
        return self.at + DAY


def recover(failed: LeagueContext, fault: GameFault) -> Line:
    """Discard all that the transaction has changed, and void the duel that was in play. Returns what became of it."""
    transaction, played = failed.transaction, failed.last_played
    transaction.start_over()
    settings = transaction.records.peek(League, league_key(failed.id))
    assert settings
    league = LeagueContext(transaction, settings)
    if played and (duel := league.records.get(Duel, played.key)) and not duel.ending:
        void(league, duel, fault)
        return line("The game's file has a fault, so duel {id} is void, at no cost to anyone.", id=duel.id)
    if played:
        _report(league, played, fault)
    return line("Nothing has changed. The game's file has a fault, which a mod can mend: {fault}", fault=fault.line)


def void(league: LeagueContext, duel: Duel, fault: GameFault) -> None:
    endings.void(league, duel, f"The game's file has a fault, which a mod can mend: {fault}")
    _report(league, duel, fault)


def _report(league: LeagueContext, duel: Duel, fault: GameFault) -> None:
    notice = FaultNotice(league=league.id, digest=duel.game_file, line_number=fault.line_number, at=league.now)
    if (earlier := league.records.get(FaultNotice, notice.key)) and earlier.expires() > league.now:
        return
    league.records.add(notice)
    advice = "`mod game show {game}` gives the file, and `mod game add {game}` takes the mended one."
    if duel.game_file != league.settings.file_of(duel.game):
        advice = "That is an earlier version of the file. `mod game show {game}` gives the latest."
    told = message(
        line("A duel of {title} met a fault in its file: {fault}", title=league.title(duel.game), fault=fault.line),
        line(advice, game=duel.game),
    )
    if not tell_mods(league, told, league.settings.home):
        league.announce(told)
