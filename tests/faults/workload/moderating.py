"""What mods do to duels and to players."""

from tests.faults.workload.duelling import KINDS

GAMES_WITH_GOLD = ("zoids", "angels", "warlords", "brawl")


def rule_on_a_duel(crowd, key=None):
    key = key or crowd.pick(crowd.ledger.open_duels)
    duel = crowd.ledger.open_duels.get(key)
    if mod := duel and crowd.admin(duel["league"]):
        its, winner = duel["id"], crowd.naming(crowd.pick(duel["seats"]), mod)
        clocks = (f"resume {its}",) if "paused_with" in duel else (f"pause {its}", f"extend {its} 2h")
        rulings = (f'end {its} {winner} "{crowd.hostile()}"', f"end {its} draw", f"void {its}")
        sort, choices = crowd.pick((("mod clock", clocks), ("mod ruling", rulings)))
        crowd.type(sort, mod, f"mod {crowd.pick(choices)}", duel=key)


def reverse(crowd):
    duel = crowd.pick([each for each in crowd.stored("duel") if "ending" in each and "seed" in each][-5:])
    if mod := duel and crowd.admin(duel["league"]):
        verdict = crowd.pick(("draw", "void", *(crowd.naming(seat, mod) for seat in duel["seats"])))
        crowd.plan("mod reversal", mod, f"mod reverse {duel['id']} confirm=yes")
        crowd.type("mod preview", mod, f'mod reverse {duel["id"]} {verdict} "{crowd.hostile()}"')


def rule_on_a_player(crowd):
    mod, whom = _mod_and_player(crowd)
    penalties = (f'mute {whom} {crowd.pick(("10m", "1d"))} "{crowd.hostile()}"', f"ban {whom}")
    favours = (f"pardon {whom}", f"unban {whom}", f"heal {whom}", f"appoint {whom} mod", f"dismiss {whom} mod")
    crowd.type("mod penalty or favour", mod, f"mod {crowd.pick((*penalties, *favours))}")


def pardon(crowd):
    """Without it, a long run is left with nobody who can duel."""
    now = crowd.platforms.stand_ins["slack"].clock()
    punished = (each for each in crowd.stored("player") if each.get("banned") or each.get("muted_until", 0) > now)
    player = crowd.pick(punished)
    if mod := player and crowd.admin(player["league"]):
        verb = "unban" if player.get("banned") else "pardon"
        crowd.type("mod penalty or favour", mod, f"mod {verb} {crowd.naming(player, mod)}")


def crown(crowd):
    dragon = crowd.pick(
        each for each in crowd.stored("fighter") if "tribe" in each["sheet"] and not each.get("is_ready_made")
    )
    if mod := dragon and crowd.admin(dragon["league"]):
        owner = crowd.naming(crowd.player(dragon["league"], dragon["owner"]), mod)
        crowd.type("mod crowning", mod, f"mod crown {owner} {dragon['sheet']['tribe']}")


def pay(crowd):
    mod, whom = _mod_and_player(crowd)
    game, gold = crowd.pick(GAMES_WITH_GOLD), crowd.random.randint(1, 200)
    if crowd.chance(0.7):
        text = f'mod grant {whom} {game} gold={gold} item="{crowd.hostile()}"'
        crowd.type("mod gold", mod, text, gold=(game, gold))
    else:
        crowd.type("mod gold", mod, f"mod take {whom} {game} gold={gold}", gold=(game, -gold))


def remove_words(crowd):
    mod, whom = _mod_and_player(crowd)
    duel = crowd.pick(each["id"] for each in crowd.stored("duel"))
    texts = (f"mod redact {whom}", f"mod redact {duel}", f"mod erase {whom} confirm=yes")
    crowd.type("mod redaction", mod, crowd.pick(texts))


def keep_the_desk(crowd):
    mod, _ = _mod_and_player(crowd)
    game = crowd.pick(KINDS)
    settings = (
        f"mutes={crowd.pick(('platform', 'duels'))}",
        f"approvals={crowd.pick(('on', 'off'))}",
        f"{game} clock=6h",
    )
    rule = f"mod rule dragons punch.damage={crowd.random.randint(20, 90)}"
    texts = ("mod duels", "mod queue", "mod log", "mod outbox", "mod reports", f"mod standings {game}", rule)
    crowd.type("mod desk", mod, crowd.pick((*texts, *(f"mod set {setting}" for setting in settings))))


def retry_a_message(crowd):
    aside = crowd.pick(crowd.stored("set-aside"))
    if mod := aside and crowd.admin(aside["league"]):
        crowd.type("mod retry", mod, f"mod retry {aside['id']}")


def _mod_and_player(crowd):
    """Now and then it is no mod who tries."""
    member = crowd.anyone()
    mod = member if crowd.chance(0.05) else member._replace(name="maude")
    return mod, crowd.someone_known_to(mod)


WEIGHTS = {
    rule_on_a_duel: 1.2,
    reverse: 0.5,
    rule_on_a_player: 0.8,
    pardon: 0.5,
    crown: 0.5,
    pay: 0.8,
    remove_words: 0.2,
    keep_the_desk: 0.7,
    retry_a_message: 0.3,
}
