"""The workshop: a game file that is typed beside the room. The browser keeps the text, and sends it each time."""

from typing import NamedTuple

import flask

from engine.balance import wording
from engine.balance.duels import Tally
from engine.balance.inputs import make_fighters, usual_fighters
from engine.balance.reports import Report, report_of
from engine.balance.simulations import Play, Results, Simulation
from engine.balance.sizing import sized
from engine.commands.installs import check_file
from engine.game_checks import Checked
from engine.game_checks.checks import MOST_FAULTS_SHOWN
from engine.game_files import FileGame
from engine.game_files.bundled import BUNDLED, STARTER, bundled_text
from engine.rules.game import GameFault
from handlers.demo.room import DemoRoom

STARTER_NAME = "my-game"
MOST_FIGHTERS = 10
SECONDS: dict[Play, int] = {"random": 3, "bot": 15}
"""About how long a balance report takes."""

routes = flask.Blueprint("workshop", __name__, url_prefix="/workshop")


class StartingPoint(NamedTuple):
    name: str
    text: str
    version: str = ""
    """A file that has changed on disk is not hidden by the browser's draft of an older one."""


def starting_points(room: DemoRoom) -> list[StartingPoint]:
    given = [StartingPoint(game.name, game.source, game.digest) for game in room.offered]
    ours = [StartingPoint(STARTER_NAME, bundled_text(STARTER)), *(StartingPoint(n, bundled_text(n)) for n in BUNDLED)]
    return [*given, *(point for point in ours if all(point.name != other.name for other in given))]


def sent_file() -> Checked:
    form = flask.request.form
    return check_file(form["name"], form["text"].replace("\r\n", "\n"))


@routes.post("/check")
def check() -> str:
    return _findings(sent_file())


@routes.post("/balance/<any(random, bot):play>")
def balance(play: Play) -> str:
    checked = sent_file()
    if checked.game is None:
        return _findings(checked)
    try:
        report = _simulated(checked.game, play)
    except GameFault as fault:
        return _findings(Checked(None, [fault]))
    left_out = len(usual_fighters(checked.game)) - len(report.results.fighters)
    return flask.render_template("balance.html", report=report, wording=wording, left_out=left_out)


def _findings(checked: Checked) -> str:
    return flask.render_template("findings.html", checked=checked, most=MOST_FAULTS_SHOWN)


def _simulated(game: type[FileGame], play: Play) -> Report:
    options, rules = game.options_type(), game.rules_type()
    fighters = make_fighters(game, usual_fighters(game)[:MOST_FIGHTERS], rules)
    simulation = sized(
        Simulation(game=game, fighters=fighters, options=options, rules=rules, play=play, seed=0), SECONDS[play]
    )
    results: Results = {}
    for pair, batch in simulation.batches():
        results[pair] = results.get(pair, Tally()) + batch.play()
    return report_of(simulation, results)
