"""What players tell the mods in confidence."""

from typing import ClassVar

from engine.league.members.mods import tell_mods
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player
from engine.ports.store import Key
from engine.storage.records import Record
from engine.text.messages import Line, Time, UserText, line, message
from engine.text.people import Place
from engine.text.refusals import Illegal
from engine.text.words import DAY, duration_text

REPORTS_A_DAY = 5
REPORTS_KEPT = 90 * DAY


class Report(Record):
    stored_as: ClassVar = "report"
    address: ClassVar = ("reports#{league}", "{at:012d}#{id}")

    league: str
    at: int
    id: str
    reporter: str
    text: str

    def expires(self) -> int:
        return self.at + REPORTS_KEPT


def reports_prefix(league: str) -> Key:
    return Key(Report.key_of(league=league, at=0, id="").partition, "")


def file_report(league: LeagueContext, reporter: Player, text: str, place: Place | None) -> int:
    """Keep a report and send it to each mod who can be reached. Returns how many can."""
    recent = [at for at in reporter.reported_at if at > league.now - DAY]
    if len(recent) >= REPORTS_A_DAY:
        raise Illegal(
            "You have sent {most} reports within {day}, which is the limit, and the mods have them all. "
            "You can send another at {at}. If it cannot wait, message a mod yourself.",
            most=REPORTS_A_DAY,
            day=duration_text(DAY),
            at=Time(recent[0] + DAY),
        )
    reporter.reported_at = [*recent, league.now]
    report = Report(league=league.id, at=league.now, id=league.token(4), reporter=reporter.id, text=text)
    league.records.add(report)
    home = league.settings.home or place
    reached = tell_mods(league, message(told(report, reporter), line("`mod reports` lists the reports.")), home)
    if not reached and not recent:
        league.announce(message(line("A report is waiting for a mod. An admin can read it with `mod reports`.")), home)
    return reached


def told(report: Report, reporter: Player) -> Line:
    return line("{at}, {name} reports: “{text}”", at=Time(report.at), name=reporter.shown, text=UserText(report.text))
