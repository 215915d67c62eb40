import pytest

from engine.games.warlords.events import CarryGrew, Drew, Exchanged, Healed, Hit, Stunned
from engine.games.warlords.state import WarlordsMove
from engine.rules.dice import ScriptedDice
from tests.engine.games.warlords.duels import bp, duel, faces, pick

SHA_MOKE = {"name": "Sha Moke", "war": 84, "weapon": 3, "skills": ["recover", "shout", "parry", "crush"]}
LU_BU = {"name": "Lu Bu", "war": 100, "weapon": 8, "skills": ["maul", "crush", "scare", "shout", "counter", "parry"]}

HANDS = [
    ("951849148", "193831823"),
    ("854753666", "117654138"),
    ("796666125", "741421698"),
    ("673152383", "589623741"),
    ("835812382", "688698917"),
    ("733351313", "837298179"),
    ("469985833", "814764793"),
    ("428429924", "561518566"),
]
ROUNDS = [
    ("strike evade strike", "slash scare strike", ["L 8", "draw", "draw, carry 5"], (84, 92)),
    ("parry", "maul slash sweep", ["S 24, S stunned", "S 13", "S 12"], (35, 92)),
    ("parry", "strike swing strike", ["L 8", "L 4", "L 8"], (35, 72)),
    ("strike sweep slash", "slice evade strike", ["L 8", "L 9", "S 14"], (21, 55)),
    ("recover", "evade swing strike", ["", "S 10", "S heals 10"], (21, 55)),
    ("strike strike sweep", "stab guard evade", ["draw, carry 5", "L 6", "L 9"], (21, 40)),
    ("evade slash evade", "strike guard swing", ["L stunned", "L 7", "S 11"], (10, 33)),
    ("slice crush evade", "counter", ["S 12"], (0, 33)),
]


def noted(outcome):
    match outcome:
        case Hit():
            return f"{'LS'[outcome.seat]} {outcome.damage}"
        case Stunned():
            return f"{'SL'[outcome.seat]} stunned"
        case Healed():
            return f"{'SL'[outcome.seat]} heals {outcome.points}"
        case Drew():
            return "draw"
        case CarryGrew():
            return f"carry {outcome.before + outcome.added}"


def play_round(bout, index):
    """The round's exchanges, in the notation of `ROUNDS`."""
    first, second, _, _ = ROUNDS[index]
    following = HANDS[(index + 1) % len(HANDS)]
    pick(bout, 0, first)
    dice = ScriptedDice({"hand0": faces(following[0]), "hand1": faces(following[1])})
    _, events = bout.game.play(bout.state, 1, WarlordsMove("pick", tuple(second.split())), dice)
    pick(bout, 1, second, following)
    return [", ".join(filter(None, map(noted, event.outcomes))) for event in events if isinstance(event, Exchanged)]


@pytest.mark.parametrize("index", range(8), ids=lambda index: f"round {index + 1}")
def test_sha_moke_against_lu_bu_exchange_by_exchange(index):
    bout = duel(SHA_MOKE, LU_BU, HANDS[0])
    played = [play_round(bout, each) for each in range(index + 1)]
    assert (played[-1], bp(bout)) == ROUNDS[index][2:]
    assert bout.result == ((1, "knockout") if index == 7 else None)


def test_from_20_bp_the_last_round_lasts_until_crush_is_countered():
    bout = duel({**SHA_MOKE, "start": {"bp": 20}}, LU_BU, HANDS[7])
    assert play_round(bout, 7) == ["S 12", "S 18"]


def test_the_opening_shows_each_bonus_and_its_sum():
    assert duel(SHA_MOKE, LU_BU).told.splitlines() == [
        "Sha Moke takes the field with 84 BP and a bonus of 3 (weapon +3).",
        "Lu Bu takes the field with 100 BP and a bonus of 9 (weapon +8, WAR lead +1).",
        "The drums sound for round 1, and new hands are dealt.",
    ]


def test_a_round_is_told_with_its_hands_and_each_sum():
    bout = duel(SHA_MOKE, LU_BU, HANDS[5])
    play_round(bout, 5)
    assert bout.told.splitlines() == [
        "Sha Moke picked Strike, Strike, Sweep, holding Guard Slash Slash Slash Sweep Strike Slash Strike Slash.",
        "Lu Bu picked Stab, Guard, Evade, holding Evade Slash Guard Stab Flee Evade Strike Guard Flee.",
        "Exchange 1: Sha Moke's Strike meets Lu Bu's Stab. Neither gives ground. The carry rises to 5.",
        "Exchange 2: Sha Moke's Strike meets Lu Bu's Guard. "
        "Sha Moke hits for 6 (5 base + 3 bonus + 5 carry, guarded to 50%).",
        "Exchange 3: Sha Moke's Sweep meets Lu Bu's Evade. Sha Moke hits for 9 (3 base × 2 + 3 bonus).",
        "The drums sound for round 2, and new hands are dealt.",
    ]
