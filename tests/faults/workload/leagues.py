"""What spans a league: links, tournaments, battles and seasons."""

import re
from functools import partial

from adapters.chat import PLATFORMS
from tests.faults.ledger import Member
from tests.faults.platforms import ADMIN, NAMES
from tests.faults.workload.duelling import KINDS

INVITATIONS = ("link", "mod link")
_CODE = re.compile(r"[a-z2-7]{8}(?:-[a-z2-7]{4}){4}")


def opening(crowd, host):
    """Some communities take the platform's own mutes, and one invites others into its league."""
    mods = [Member(platform, ADMIN) for platform in PLATFORMS]
    settings = [partial(crowd.type, "mod desk", mod, "mod set mutes=platform") for mod in mods if crowd.chance(0.5)]
    return [*settings, *[partial(crowd.type, "link", host, "mod link")] * crowd.random.randint(1, 3)]


def ask_for_a_code(crowd):
    member = crowd.anyone()
    if crowd.chance(0.3):
        crowd.type("link", member._replace(name=ADMIN), "mod link")
    else:
        crowd.type("link", member, "link")


def pass_on_code(crowd, invitation, seen):
    if code := _CODE.search(seen.text):
        host = invitation.sender
        guests = [host._replace(platform=platform) for platform in PLATFORMS if platform != host.platform]
        neighbours = [guest for guest in guests if crowd.league_of(guest) == crowd.league_of(host)]
        fitting = neighbours if invitation.text == "link" else [guest for guest in guests if guest not in neighbours]
        crowd.plan("link", crowd.pick(fitting), f"{invitation.text} {code[0]}")


def hold_a_tournament(crowd):
    member, game = crowd.player_and_game(KINDS)
    mod = member._replace(name=ADMIN)
    league = crowd.league_of(mod)
    under_way = (each for each in crowd.stored("tournament") if each.get("phase", "open") in ("open", "running"))
    if tournament := crowd.pick(each for each in under_way if each["league"] == league):
        its, whom = tournament["id"], crowd.someone_known_to(mod)
        choices = ((mod, f"start {its}"), (mod, f"disqualify {its} {whom}"), (_entrant(crowd, mod), f"leave {its}"))
        sender, text = (mod, f"cancel {its}") if crowd.chance(0.1) else crowd.pick(choices)
        crowd.type("tournament", sender, f"tournament {text}")
        return
    system, clock = crowd.pick(("knockout", "knockout best_of=3", "round robin", "swiss")), crowd.pick(("5m", "2h"))
    for _ in range(crowd.random.randint(3, 7)):
        crowd.plan("tournament", _entrant(crowd, mod), "tournament join")
    crowd.plan("tournament", mod, "tournament start")
    crowd.type("tournament", mod, f'tournament create {game} {system} "{crowd.hostile()}" clock={clock}')


def wage_a_battle(crowd):
    mod = crowd.anyone()._replace(name=ADMIN)
    one, other = crowd.random.sample(NAMES, 2)
    league = crowd.league_of(mod)
    if any(each["league"] == league and each.get("battles") for each in crowd.stored("warlords.campaign")):
        crowd.type("battle", mod, f"mod battle close winner={crowd.pick(('Wei', 'Wu', 'none'))}")
        return
    for name, side in ((one, "Wei"), (other, "Wu")):
        crowd.plan("create", mod._replace(name=name), f"create warlords Officer of {side} war=30")
        crowd.plan("battle", mod, f"mod battle enlist @{name} {side} troops=5000")
    crowd.plan("battle", mod, f"mod battle engage @{one} @{other}")
    crowd.plan("challenge", mod._replace(name=one), f"challenge @{other} warlords battle clock=1h")
    crowd.type("battle", mod, f"mod battle open Ford {crowd.random.randrange(1000)} side=Wei side=Wu")


def close_a_season(crowd):
    league = crowd.pick(each for each in crowd.stored("league") if "joined" not in each)
    if mod := league and crowd.admin(league["league"]):
        crowd.type("season", mod, f"mod season close season={league.get('season', 1)} confirm=yes")


def _entrant(crowd, mod):
    return crowd.pick(crowd.members_of(crowd.league_of(mod)))


WEIGHTS = {ask_for_a_code: 0.5, hold_a_tournament: 0.3, wage_a_battle: 0.25, close_a_season: 0.15}
