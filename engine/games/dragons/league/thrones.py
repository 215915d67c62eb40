"""Each tribe's throne. It alone says who leads, so no dragon's sheet can disagree with it."""

from typing import ClassVar

from engine.games.dragons.fighters import TRIBES, Tribe
from engine.games.dragons.game import Dragons
from engine.games.dragons.wording import tribe_name
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter, Player
from engine.storage.records import Record
from engine.text.refusals import Illegal


class Throne(Record):
    stored_as: ClassVar = "dragons.throne"
    address: ClassVar = ("throne#{league}#{tribe}", "throne")

    league: str
    tribe: Tribe
    player: str = ""
    dragon: str = ""
    safe_until: int = 0
    queue: list[str] = []
    """Its duels, oldest first. The next challenge clears out those that have ended, so no result changes this."""

    @property
    def title(self) -> str:
        return f"the {tribe_name(self.tribe)} throne"


def tribe_of(dragon: Fighter) -> Tribe:
    tribe: Tribe = dragon.sheet["tribe"]
    return tribe


def throne_of(league: LeagueContext, tribe: Tribe) -> Throne:
    """One that nobody has ever held is not stored."""
    blank = Throne(league=league.id, tribe=tribe)
    return league.records.get(Throne, blank.key) or blank


def all_thrones(league: LeagueContext) -> list[Throne]:
    league.records.load(Throne.key_of(league=league.id, tribe=tribe) for tribe in TRIBES)
    return [throne_of(league, tribe) for tribe in TRIBES]


def throne_at_stake(league: LeagueContext, duel: Duel) -> Throne:
    return throne_of(league, duel.stakes["tribe"])


def leader_on(league: LeagueContext, throne: Throne) -> Fighter | None:
    """A throne is also empty when its dragon has died, been erased, or been moved to another tribe."""
    if not throne.dragon:
        return None
    dragon = league.records.get(Fighter, Fighter.key_of(league=league.id, owner=throne.player, id=throne.dragon))
    return dragon if dragon and can_sit_on(dragon, throne) and not league.player(dragon.owner).is_erased else None


def can_sit_on(dragon: Fighter, throne: Throne) -> bool:
    return dragon.standing == "active" and tribe_of(dragon) == throne.tribe


def throne_held_by(league: LeagueContext, dragon: Fighter) -> Throne | None:
    throne = throne_of(league, tribe_of(dragon))
    return throne if leader_on(league, throne) is dragon else None


def throne_of_player(league: LeagueContext, player: Player, besides: Throne | None = None) -> Throne | None:
    held = (throne_held_by(league, dragon) for dragon in league.fighters_of(player, Dragons.name))
    return next((throne for throne in held if throne and throne is not besides), None)


def check_has_no_other(league: LeagueContext, player: Player, throne: Throne) -> None:
    if other := throne_of_player(league, player, besides=throne):
        template = "{player} holds {throne}, and a player can hold only one. `dragons abdicate` gives it up."
        raise Illegal(template, player=player.shown, throne=other.title)


def hand_over(league: LeagueContext, throne: Throne, heir: Fighter | None, safe_until: int = 0) -> None:
    throne.player, throne.dragon = (heir.owner, heir.id) if heir else ("", "")
    throne.safe_until = safe_until
    league.records.add(throne)
    wake_queue(league, throne)


def open_challenges(league: LeagueContext, throne: Throne) -> list[Duel]:
    """The running duel, if there is one, and then those that wait."""
    return [duel for duel in league.duels(throne.queue) if not duel.ending]


def wake_queue(league: LeagueContext, throne: Throne) -> None:
    for duel in open_challenges(league, throne):
        if duel.phase == "queued":
            duel.alarm = league.now
