"""The way from a challenge to a running duel: consent, approval, a free fighter, and both players present."""

from engine.league.duels import attendance, clocks, endings, play
from engine.league.duels.challenge_limits import check_member
from engine.league.duels.prompts import prompted
from engine.league.members.conditions import holding
from engine.league.model.context import Scene
from engine.league.model.duel_register import Registered
from engine.league.model.duels import Duel, Phase, Seat, duel_key
from engine.league.model.hooks import customs_of, kind_of
from engine.league.model.players import Fighter, Player, direct_to
from engine.rules.parts import SEATS
from engine.text.messages import Block, Line, Time, line
from engine.text.people import Place
from engine.text.refusals import Illegal, Refusal
from engine.text.words import DAY, HOUR, MINUTE, shortened

PRESENT_FOR = 5 * MINUTE
SHORT_CLOCK = HOUR

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_duel_id(scene: Scene) -> str:
    """The shortest of a few random ids that is free, so ids grow only as a league's history does."""
    drawn = bytes.fromhex(scene.token(9))
    longest = f"d{_ID_LETTERS[drawn[0] % 8]}" + "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in drawn[1:7])
    candidates = [longest[:length] for length in (4, 5, 6, 8)]
    scene.books.load(duel_key(scene.id, duel) for duel in candidates)
    return next(
        duel for duel in candidates if not scene.books.item(duel_key(scene.id, duel)) and not scene.duels([duel])
    )


def seat_for(scene: Scene, player: Player, place: Place, fighter: Fighter | None) -> Seat:
    """A player sits in the challenge's place if they are at home in its community, and otherwise in their own."""
    known = (home for home in (player.home, place, *scene.league.homes) if home and scene.league.includes(home))
    home = next((home for home in known if direct_to(player.people, home)), place)
    return Seat(
        player=player.id,
        name=player.name,
        people=list(player.people),
        place=place if home.shares_community(place) else home,
        fighter=fighter.id if fighter else "",
    )


def register(scene: Scene, duel: Duel) -> None:
    """Store a new duel, and point its players to it."""
    scene.books.add(duel)
    scene.books.add(Registered(league=scene.id, at=duel.created_at, duel=duel.id))
    for player in duel.players:
        scene.player(player).duels.append(duel.id)


def ask(scene: Scene, duel: Duel, phase: Phase, *news: Block) -> None:
    """Wait for someone's answer, and lapse without it."""
    is_new = phase != duel.phase or not duel.deadline
    if is_new:
        duel.phase, duel.clock_started_at = phase, scene.now
        patience = DAY if phase in ("readying", "queued") else max(DAY, duel.clock)
        clocks.set_deadline(duel, scene.now + patience, scene.now)
    scene.post(duel, prompted(duel, *news), is_notice=is_new and is_silence_costly(duel))


def is_silence_costly(duel: Duel) -> bool:
    """Whether a player is asked for `accept` or `ready`, and loses something by not answering."""
    return duel.phase in ("challenged", "readying") and (duel.fixture is not None or not kind_of(duel).lapses_free)


def advance(scene: Scene, duel: Duel, *news: Block) -> None:
    """Take an agreed duel as far as it can go now. It refuses if a fighter is unfit and the duel cannot queue."""
    if duel.fixture and is_held_up(scene, duel, *news):
        return
    kind = kind_of(duel)
    try:
        for seat in SEATS:
            check_fit(scene, duel, seat)
    except Refusal as obstacle:
        if not kind.queues:
            raise
        _queue(scene, duel, obstacle, news)
        return
    _seat_fighters(scene, duel)
    if (kind.awaits or (kind.needs_approval and scene.league.approvals)) and not duel.approved:
        ask(scene, duel, "awaiting approval", *news)
    elif duel.clock < SHORT_CLOCK and any(scene.now - seat.acted_at > PRESENT_FOR for seat in duel.seats):
        ask(scene, duel, "readying", *news)
    else:
        _start(scene, duel, news)


def is_held_up(scene: Scene, duel: Duel, *news: Block) -> bool:
    """Whether an entrant keeps a tournament duel from starting. If so, it is now queued or forfeited."""
    attendance.replace_lost_fighters(scene, duel)
    obstacles = _obstacles(scene, duel)
    attendance.take(scene, duel, obstacles, news)
    return bool(obstacles)


def check_fit(scene: Scene, duel: Duel, seat: int) -> None:
    """Refuse a player or fighter who cannot start this duel now."""
    player, fighter = scene.player(duel.seats[seat].player), scene.fighter_in(duel, seat)
    check_player(scene, player)
    if duel.fixture and player.away_since is not None:
        raise Illegal("{player} is away, until they send `back`.", player=player.shown)
    if fighter.duel:
        advice = line(" {player} can finish that one, or duel with another fighter: as=<name>.", player=player.shown)
        raise Illegal(
            "{fighter} is still in duel {id}, and a fighter is in one duel at a time.{advice}",
            fighter=fighter.shown,
            id=fighter.duel,
            advice="" if duel.fixture else advice,
        )
    if fighter.standing != "active":
        raise Illegal("{fighter} is {standing}, and cannot duel.", fighter=fighter.shown, standing=fighter.standing)
    if conditions := holding(fighter, scene.now):
        raise Illegal("{condition} It cannot duel meanwhile.", condition=conditions[0])
    customs_of(scene, duel.game).check_fit(duel, seat)


def _obstacles(scene: Scene, duel: Duel) -> dict[int, Line]:
    """Why each seat cannot start. Fighters whom the game will not pair are both in the way."""
    obstacles = {}
    for seat in SEATS:
        try:
            check_fit(scene, duel, seat)
        except Refusal as obstacle:
            obstacles[seat] = obstacle.line
    if not obstacles:
        try:
            _seat_fighters(scene, duel)
        except Refusal as obstacle:
            return dict.fromkeys(SEATS, obstacle.line)
    return obstacles


def check_player(scene: Scene, player: Player) -> None:
    check_member(player)
    if player.muted_until > scene.now:
        raise Illegal(
            "{player} is muted, and cannot duel until {at}.", player=player.shown, at=Time(player.muted_until)
        )


def _queue(scene: Scene, duel: Duel, obstacle: Refusal, news: tuple[Block, ...]) -> None:
    if duel.phase != "queued":
        ask(scene, duel, "queued", *news, obstacle.line)
    duel.deadline = scene.now + DAY
    if ending := customs_of(scene, duel.game).stalled(duel):
        endings.end(scene, duel, ending)
    else:
        clocks.arm(duel, scene.now)


def _seat_fighters(scene: Scene, duel: Duel) -> None:
    for index, seat in enumerate(duel.seats):
        seat.sheet = dict(scene.fighter_in(duel, index).sheet)
    first, second = (seat.sheet for seat in duel.seats)
    if first["name"] == second["name"]:
        second["name"] = shortened(second["name"], 37) + " II"
    duel.house_rules = dict(scene.league.house_rules.get(duel.game, {}))
    duel.pairing().check_pairing()


def _start(scene: Scene, duel: Duel, news: tuple[Block, ...]) -> None:
    begun = customs_of(scene, duel.game).begin(duel)
    for seat in SEATS:
        scene.fighter_in(duel, seat).duel = duel.id
    play.begin(scene, duel, news, begun)
