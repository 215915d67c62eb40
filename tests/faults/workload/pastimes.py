"""What players do between moves: look at things, keep fighters, and choose what comes of a win."""

from tests.faults.workload.duelling import KINDS

FIGHTERS = {
    "dragons": ("tribe=seawing", "tribe=seawing", "tribe=skywing"),
    "wolves": ("rank=adult size=large strength=12 agility=14",),
    "zoids": ("hp=300 speed=120 weapon=claw:50:1 weapon=cannon:25:3",),
    "angels": ("str=12 def=8 spd=11 life=60 special=comet:15:4",),
    "warlords": ("war=85 weapon=2 skill=maul skill=parry", "war=40"),
}
PRICE_OF_GEAR = 1000
_CHOICES = {
    "warlords.fate": ("fate release", "fate capture", "fate execute", "fate recruit"),
    "warlords.spoils": ("take all", "take nothing"),
}


def look_at_a_duel(crowd):
    """Opponents, spectators and mods all pry."""
    key = crowd.pick(crowd.ledger.open_duels if crowd.chance(0.85) else crowd.ledger.records["duel"])
    if key:
        duel = crowd.ledger.records["duel"][key]
        sender = crowd.pick([*map(crowd.account_of, duel["seats"]), crowd.admin(duel["league"]), crowd.anyone()])
        verb = crowd.pick(("status", "status", "log", "hand", "odds"))
        crowd.type("look", sender, f"{verb} {duel['id']}", private=crowd.chance(0.3), duel=key)


def look_around(crowd):
    sender, game = crowd.player_and_game(KINDS)
    someone = crowd.someone_known_to(sender)
    texts = (f"standings {game}", f"stats {someone}", f"sheet {someone} {game}", "duels", "players", "fighters")
    crowd.type("look", sender, crowd.pick((*texts, "dragons thrones", "tournament show", "zoids ranks")))


def talk_nonsense(crowd):
    text = crowd.pick(("{}", "create {}", "challenge @bobby clock={}", 'report "{}"', "use {}"))
    crowd.type("nonsense", crowd.anyone(), text.format(crowd.hostile()))


def create(crowd):
    sender, game = crowd.player_and_game((*FIGHTERS, "dragons"))
    name = f'"{crowd.hostile()}"' if crowd.chance(0.4) else f"Ember {crowd.random.randrange(100)}"
    crowd.type("create", sender, f"create {game} {name} {crowd.pick(FIGHTERS.get(game, ('',)))}".strip())


def keep_house(crowd):
    sender = crowd.anyone()
    someone = crowd.someone_known_to(sender)
    texts = ("away", "back", "back", f"block {someone}", f"unblock {someone}", "dragons abdicate", "zoids leave")
    team = (f'zoids found "{crowd.hostile()}"', f'angels cry "{crowd.hostile()}"', "wolves trade strength")
    crowd.type("housekeeping", sender, crowd.pick((*texts, *team)))


def retire(crowd):
    if fighter := crowd.pick(crowd.stored("fighter")):
        owner = crowd.account_of(crowd.player(fighter["league"], fighter["owner"]))
        crowd.type("retire", owner, f"retire {fighter['id']} confirm=yes")


def shop(crowd):
    if purse := crowd.pick(each for each in crowd.stored("purse") if each["game"] == "zoids"):
        owner = crowd.account_of(crowd.player(purse["league"], purse["player"]))
        gear = crowd.pick(("anti-air missiles", "anti-ground bombs"))
        crowd.type("purchase", owner, f"zoids buy {gear}", gold=("zoids", -PRICE_OF_GEAR))


def choose_spoils(crowd):
    kind = crowd.pick(_CHOICES)
    if choice := crowd.pick(crowd.stored(kind)):
        winner = crowd.account_of(crowd.player(choice["league"], choice["winner"]))
        crowd.type("fate or spoils", winner, f"warlords {crowd.pick(_CHOICES[kind])} {choice['duel']}")


def claim_a_throne(crowd):
    if throne := crowd.pick(each for each in crowd.stored("dragons.throne") if each.get("player")):
        dragons = (each for each in crowd.stored("fighter") if each["sheet"].get("tribe") == throne["tribe"])
        dragon = crowd.pick(each for each in dragons if each["league"] == throne["league"])
        if sender := dragon and crowd.account_of(crowd.player(dragon["league"], dragon["owner"])):
            leader = crowd.naming(crowd.player(throne["league"], throne["player"]), sender)
            crowd.type("challenge for a throne", sender, f"challenge {leader} dragons throne as={dragon['id']}")


WEIGHTS = {
    look_at_a_duel: 3,
    look_around: 1.5,
    talk_nonsense: 0.7,
    create: 2.5,
    keep_house: 0.7,
    retire: 0.2,
    shop: 0.3,
    choose_spoils: 3,
    claim_a_throne: 1,
}
