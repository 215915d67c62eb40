"""The way from a challenge to a running duel: consent, approval, a free fighter, and every player present."""

from engine.league.duels import attendance, clocks, endings, game_faults, held_clocks, lineups, play
from engine.league.duels.challenge_limits import check_kind_is_on, check_member, check_no_block
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.duels.prompts import prompted
from engine.league.members.conditions import holding
from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.duel_register import Registered
from engine.league.model.duels import Duel, Phase, Seat, duel_key
from engine.league.model.players import Fighter, Player, direct_to
from engine.rules.game import GameFault
from engine.text.messages import Block, Line, Time, line
from engine.text.people import Place
from engine.text.refusals import Illegal, Refusal
from engine.text.words import DAY, HOUR

SHORT_CLOCK = HOUR

_ID_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"


def new_duel(league: LeagueContext, game: str, kind: str, seats: list[Seat], clock: int) -> Duel:
    """It is not stored until `register`."""
    its_id = _free_id(league)
    return Duel(league=league.id, id=its_id, game=game, kind=kind, seats=seats, created_at=league.now, clock=clock)


def _free_id(league: LeagueContext) -> str:
    """The shortest of a few random ids that is free, so ids grow only as a league's history does."""
    drawn = bytes.fromhex(league.token(9))
    longest = f"d{_ID_LETTERS[drawn[0] % 8]}" + "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in drawn[1:7])
    candidates = [longest[:length] for length in (4, 5, 6, 8)]
    league.records.load(duel_key(league.id, duel) for duel in candidates)
    return next(
        duel for duel in candidates if not league.records.item(duel_key(league.id, duel)) and not league.duels([duel])
    )


def seat_for(league: LeagueContext, player: Player, place: Place, fighter: Fighter | None) -> Seat:
    """A player sits in the challenge's place if they are at home in its community, and otherwise in their own."""
    known = (home for home in (player.home, place, *league.settings.homes) if home and league.settings.includes(home))
    home = next((home for home in known if direct_to(player.people, home)), place)
    return Seat(
        player=player.id,
        name=player.name,
        people=list(player.people),
        place=place if home.shares_community(place) else home,
        fighter=fighter.id if fighter else "",
    )


def register(league: LeagueContext, duel: Duel) -> None:
    """Store a new duel, pin its game, and point its players to it."""
    duel.game_file = league.settings.file_of(duel.game)
    league.records.add(duel)
    league.records.add(Registered(league=league.id, at=duel.created_at, duel=duel.id))
    for player in duel.players:
        league.player(player).duels.append(duel.id)


def ask(league: LeagueContext, duel: Duel, phase: Phase, *news: Block) -> None:
    """Wait for someone's answer, and lapse without it."""
    is_new = phase != duel.phase or not duel.deadline
    if is_new:
        duel.phase, duel.clock_started_at = phase, league.now
        patience = DAY if phase in ("readying", "queued") else max(DAY, duel.clock)
        duel.held_until = 0
        clocks.set_deadline(league, duel, league.now + patience)
        held_clocks.note_holidays(league, duel)
        held_clocks.apply(league, duel)
    told = prompted(league, duel, *news, notify=is_new or not duel.is_group)
    league.post(duel, told, is_notice=is_new and is_silence_costly(league, duel))


def is_silence_costly(league: LeagueContext, duel: Duel) -> bool:
    """Whether a player is asked for `accept` or `ready`, and loses something by not answering."""
    return duel.phase in ("challenged", "readying") and (
        duel.fixture is not None or not kind_of(league, duel).lapses_free
    )


def advance(league: LeagueContext, duel: Duel, *news: Block) -> None:
    """Take an agreed duel as far as it can go now. It refuses if a fighter is unfit and the duel cannot queue."""
    if fault := _fault_in_fighters(league, duel):
        game_faults.void(league, duel, fault)
        return
    if duel.fixture and is_held_up(league, duel, *news):
        return
    kind = kind_of(league, duel)
    if not kind.queues:  # one that queues is dropped by its game
        check_kind_is_on(league, duel.game, duel.kind)
    check_no_block(league, duel)
    try:
        for seat in duel.seat_numbers:
            check_fit(league, duel, seat)
    except Refusal as obstacle:
        if not kind.queues:
            raise
        _queue(league, duel, obstacle, news)
        return
    _seat_fighters(league, duel)
    if (kind.awaits or (kind.needs_approval and league.settings.approvals)) and not duel.approved:
        ask(league, duel, "awaiting approval", *news)
    elif duel.clock < SHORT_CLOCK and not all(seat.is_present(league.now) for seat in duel.seats):
        ask(league, duel, "readying", *news)
    else:
        _start(league, duel, news)


def is_held_up(league: LeagueContext, duel: Duel, *news: Block) -> bool:
    """Whether an entrant keeps a tournament duel from starting. If so, it is now queued or forfeited."""
    attendance.replace_lost_fighters(league, duel)
    obstacles = _obstacles(league, duel)
    attendance.take(league, duel, obstacles, news)
    return bool(obstacles)


def check_fit(league: LeagueContext, duel: Duel, seat: int) -> None:
    """Refuse a player or fighter who cannot start this duel now."""
    player, fighter = league.player(duel.seats[seat].player), league.fighter_in(duel, seat)
    check_player(league, player)
    if duel.fixture and player.away_since is not None:
        until = Time(player.returns_at) if player.returns_at else line("they send `back`")
        raise Illegal("{player} is away, until {until}.", player=player.shown, until=until)
    if fighter.duel:
        is_out = any(
            held.is_out and held.fighter == fighter.id for other in league.duels([fighter.duel]) for held in other.seats
        )
        advice = line(
            " {player} can {end}, or duel with another fighter: as=<name>.",
            player=player.shown,
            end="wait for its stakes to fall" if is_out else "finish that one",
        )
        raise Illegal(
            "{fighter} is still in duel {id}, and a fighter is in one duel at a time.{advice}",
            fighter=fighter.shown,
            id=fighter.duel,
            advice="" if duel.fixture else advice,
        )
    if fighter.standing != "active":
        raise Illegal("{fighter} is {standing}, and cannot duel.", fighter=fighter.shown, standing=fighter.standing)
    if conditions := holding(fighter, league.now):
        raise Illegal("{condition} It cannot duel meanwhile.", condition=conditions[0])
    DuelHooks.of(league, duel).check_fit(duel, seat)


def _fault_in_fighters(league: LeagueContext, duel: Duel) -> GameFault | None:
    """A file that cannot work out a fighter must not pass for a player who is unfit, and so forfeits."""
    for seat in duel.seat_numbers if duel.game_file else ():
        try:
            DuelHooks.of(league, duel).check_fit(duel, seat)
        except GameFault as fault:
            return fault
        except Refusal:
            continue
    return None


def _obstacles(league: LeagueContext, duel: Duel) -> dict[int, Line]:
    """Why each seat cannot start. Fighters whom the game will not pair are both in the way."""
    obstacles = {}
    for seat in duel.seat_numbers:
        try:
            check_fit(league, duel, seat)
        except Refusal as obstacle:
            obstacles[seat] = obstacle.line
    if not obstacles:
        try:
            _seat_fighters(league, duel)
        except Refusal as obstacle:
            return dict.fromkeys(duel.seat_numbers, obstacle.line)
    return obstacles


def check_player(league: LeagueContext, player: Player) -> None:
    check_member(player)
    if player.muted_until > league.now:
        raise Illegal(
            "{player} is muted, and cannot duel until {at}.", player=player.shown, at=Time(player.muted_until)
        )


def _queue(league: LeagueContext, duel: Duel, obstacle: Refusal, news: tuple[Block, ...]) -> None:
    if duel.phase != "queued":
        ask(league, duel, "queued", *news, obstacle.line)
    duel.deadline = league.now + DAY
    if ending := DuelHooks.of(league, duel).stalled(duel):
        endings.end(league, duel, ending)
    else:
        clocks.arm(league, duel)


def _seat_fighters(league: LeagueContext, duel: Duel) -> None:
    for index, seat in enumerate(duel.seats):
        seat.sheet = FighterHooks.of(league, duel).sheet(league.fighter_in(duel, index)) | seat.flags
    lineups.prepare(league, duel)


def _start(league: LeagueContext, duel: Duel, news: tuple[Block, ...]) -> None:
    begun = DuelHooks.of(league, duel).begin(duel)
    try:
        opening = play.opening(league, duel)
    except GameFault as fault:
        game_faults.void(league, duel, fault)
        return
    for seat in duel.seat_numbers:
        league.fighter_in(duel, seat).duel = duel.id
    play.begin(league, duel, news, begun, opening)
