"""Holidays, gifts of time, draws by agreement, and a mod's adjustments."""

from tests.faults.games import live


def take_a_holiday(crowd):
    if duel := _running(crowd):
        seat, time = crowd.pick(duel["seats"]), crowd.pick(("2h", "1d", "3d", "20d"))
        if crowd.chance(0.75):
            crowd.type("holiday", crowd.account_of(seat), f"away {time}")
        elif mod := crowd.admin(duel["league"]):
            crowd.type("mod holiday", mod, f"mod away {crowd.naming(seat, mod)} {time}")


def come_back_early(crowd):
    if player := crowd.pick(each for each in crowd.stored("player") if "holiday" in each):
        if crowd.chance(0.75):
            crowd.type("holiday", crowd.account_of(player), "back")
        elif mod := crowd.admin(player["league"]):
            crowd.type("mod holiday", mod, f"mod back {crowd.naming(player, mod)}")


def give_time(crowd):
    if duel := _running(crowd):
        crowd.type("gift of time", crowd.account_of(crowd.pick(duel["seats"])), f"offer time 6h {duel['id']}")


def offer_a_draw(crowd):
    if duel := _running(crowd):
        first, *others = map(crowd.account_of, crowd.random.sample(duel["seats"], len(duel["seats"])))
        for other in others:
            crowd.plan("draw", other, f"offer {crowd.pick(('accept', 'accept', 'decline'))} {duel['id']}")
        crowd.type("draw", first, f"offer draw {duel['id']}")


def adjust(crowd):
    duel = _running(crowd)
    if mod := duel and crowd.admin(duel["league"]):
        played, seat = live(crowd.ledger, duel), crowd.random.randrange(len(duel["seats"]))
        gauge = crowd.pick(played.game.gauges(played.state, seat))
        value = f"{gauge.name}={gauge.shown(crowd.random.randint(0, gauge.maximum + 1))}"
        whose = crowd.naming(duel["seats"][seat], mod)
        crowd.type("mod adjustment", mod, f'mod adjust {duel["id"]} {whose} {value} "{crowd.hostile()}"')


def _running(crowd):
    return crowd.pick(duel for duel in crowd.ledger.open_duels.values() if "state" in duel)


WEIGHTS = {take_a_holiday: 0.8, come_back_early: 0.6, give_time: 0.7, offer_a_draw: 0.7, adjust: 0.8}
