"""How tables are ranked, and posting them for all to see."""

from tests.faults.platforms import ADMIN

_SETTINGS = ("ranking=wins", "ranking=rating", "min_duels=0", "min_duels=3", "ranking=wins min_duels=1")
_FRIENDLIES = ("rated_friendlies=off", "rated_friendlies=on", "rated_friendlies=on")
_ZONES = ("UTC", "Europe/London", "Asia/Kolkata", "America/New_York")


def change_the_ranking(crowd):
    setting = crowd.pick(_FRIENDLIES if crowd.chance(0.2) else _SETTINGS)
    crowd.type("mod desk", crowd.anyone()._replace(name=ADMIN), f"mod set {setting}")


def show_a_table(crowd):
    member = crowd.anyone()
    if crowd.chance(0.5):
        crowd.type("table", member, "stats share")
    else:
        crowd.type("table", member._replace(name=ADMIN), "mod post standings")


def schedule_the_tables(crowd):
    when = "off" if crowd.chance(0.15) else f"daily {crowd.random.randrange(24)}:30 {crowd.pick(_ZONES)}"
    crowd.type("table", crowd.anyone()._replace(name=ADMIN), f"mod schedule standings {when}")


def stop_the_schedules(crowd):
    """A schedule would otherwise be due for ever."""
    for schedule in list(crowd.stored("schedule")):
        crowd.type("table", crowd.admin(schedule["league"]), "mod schedule standings off")


WEIGHTS = {change_the_ranking: 0.4, show_a_table: 0.4, schedule_the_tables: 0.5}
