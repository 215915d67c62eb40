"""Challenges, answers, moves and buttons."""

from tests.faults.games import WRITTEN, live
from tests.faults.ledger import Command, Member
from tests.faults.platforms import NAMES
from tests.faults.workload import groups

KINDS = {
    "dragons": ("friendly", "friendly", "reward", "mute", "death", "throne"),
    "wolves": ("fight", "friendly"),
    "zoids": ("unsanctioned", "sanctioned", "friendly"),
    "angels": ("practice", "practice", "friendly"),
    "warlords": ("friendly", "friendly", "sparring", "quest", "feud", "battle"),
}
OWN_KINDS = dict.fromkeys((*WRITTEN, "joust"), ("wager", "wager", "grudge", "friendly")) | {"rolloff": ("friendly",)}
CLOCKS = ("10s", "2m", "20m", "1h", "1h", "12h", "3d")
DUELS_AT_ONCE = 7


def play(crowd, key=None):
    """Do what an open duel waits for."""
    duels = crowd.ledger.open_duels
    if key is None:
        active = [key for key, duel in duels.items() if duel.get("phase") != "queued"]
        if crowd.random.randrange(DUELS_AT_ONCE) >= len(active):
            return challenge(crowd)
        key = crowd.pick(active)
    duel = duels[key]
    if duel.get("phase") == "running":
        return _move(crowd, key, duel)
    is_a_group = len(duel["seats"]) > 2 or duel.get("phase") == "gathering"
    return (groups.answer if is_a_group else _answer)(crowd, key, duel)


def challenge(crowd):
    sender, game = crowd.player_and_game(KINDS)
    kind = crowd.pick((KINDS | OWN_KINDS)[game])
    whom = groups.lineup(crowd, sender) if game in WRITTEN and crowd.chance(0.6) else crowd.someone_known_to(sender)
    words = ["challenge", whom, game, kind]
    if kind not in ("mute", "throne") and crowd.chance(0.7):
        words.append(f"clock={crowd.pick(CLOCKS)}")
    if kind == "reward":
        words.append(f'terms="{crowd.hostile()}"')
    if kind in ("sparring", "quest") and crowd.chance(0.7):
        words.append(f"wager={crowd.random.randint(1, 60)}")
    if game in WRITTEN:
        words.append(f"luck={crowd.random.randrange(3)}")
    crowd.type("challenge", sender, " ".join(words))


def solo(crowd):
    sender, game = crowd.player_and_game(KINDS)
    bots = crowd.pick(("", " foes=2", " allies=1")) if game in WRITTEN else ""
    crowd.type("solo", sender, f"solo {game}{bots}", private=crowd.chance(0.3))


def press(crowd):
    if not crowd.screens:
        return
    platform, seen, buttons = crowd.screens[-1] if crowd.chance(0.5) else crowd.pick(crowd.screens)
    name = crowd.pick(sorted(seen.pings) or NAMES) if seen.to == "public" else seen.to
    label = crowd.pick(buttons)
    crowd.webhooks.press(Command("button", Member(platform, name), buttons[label], private=True), seen, label)


def _answer(crowd, key, duel):
    first, second = map(crowd.account_of, duel["seats"])
    match duel.get("phase", "challenged"):
        case _ if crowd.chance(0.12):
            sort, sender, verb = crowd.pick([("cancel", first, "cancel"), ("decline", second, "decline")])
        case "awaiting approval":
            verb = "zoids open prize=700" if duel["kind"] == "sanctioned" else "mod approve"
            sort, sender = "mod approval", crowd.admin(duel["league"])
        case "readying":
            sort, sender, verb = "ready", crowd.pick([first, second]), "ready"
        case _:
            sort, sender, verb = "accept", second, "accept"
    crowd.type(sort, sender, f"{verb} {duel['id']}", duel=key)


def _move(crowd, key, stored):
    playing = live(crowd.ledger, stored)
    duel, game, state = playing.duel, playing.game, playing.state
    seat = crowd.pick(duel.seat_numbers if crowd.chance(0.06) else game.waiting(state))
    sender = crowd.account_of(stored["seats"][seat])
    if game.rolls_itself_out and crowd.chance(0.1):
        return crowd.type("auto", sender, f"auto {duel.id}", duel=key)
    move = None if crowd.chance(0.03) else crowd.pick(game.legal_moves(state, seat))
    words, verb = (game.spell(seat, move), move.move) if move else ("yield", "yield")
    if (target := getattr(move, "at", None)) is not None and sender and crowd.chance(0.5):
        words = words.replace(f"seat{target + 1}", crowd.naming(stored["seats"][target], sender))
    is_secret = game.is_secret(verb)
    if is_secret and game.has_hands and crowd.chance(0.1):
        crowd.plan("draft", sender, f"draft send {duel.id}", private=True, duel=key)
        return crowd.type("draft", sender, f"draft {words.partition(' ')[2]} {duel.id}", private=True, duel=key)
    if is_secret and crowd.chance(0.1):
        spy = crowd.pick((crowd.account_of(stored["seats"][seat - 1]), crowd.admin(duel.league)))
        crowd.plan("look", spy, f"{crowd.pick(('status', 'log'))} {duel.id}", duel=key)
    role_play = f' "{crowd.hostile()}"' if crowd.chance(0.15) else ""
    return crowd.type(
        "move",
        sender,
        f"{words} {duel.id}{role_play}",
        private=crowd.chance(0.97 if is_secret else 0.05),
        duel=key,
        move=(seat, verb),
        turn=None if verb in (*game.free_verbs, "yield") else state.turn,
    )


WEIGHTS = {play: 70, press: 8, challenge: 1, solo: 0.4}
