"""The pages of `rules dragons`, and a dragon's sheet. Every number comes from the league's rules."""

from collections.abc import Mapping

from engine.games.dragons.fighters import TRIBES, Dragon
from engine.games.dragons.rules import Attack, DragonsRules, Stakes
from engine.games.dragons.wording import (
    extras_text,
    faces_from,
    faces_up_to,
    move_name,
    poison_text,
    tribe_name,
    tribe_names,
)
from engine.text.messages import Block, Line, Table, UserText, line, table
from engine.text.words import counted, duration_text


def lessons(rules: DragonsRules) -> dict[str, list[Block]]:
    return {
        "overview": _overview(rules),
        "moves": _moves(rules),
        "specials": _specials(rules),
        "tribes": _tribes(rules),
        "effects": _effects(rules),
        "damage": _damage(),
        "draws": _draws(rules),
        "stakes": _stakes(rules.stakes),
        "thrones": _thrones(rules),
        "forcing": _forcing(rules.stakes),
        "rulings": _rulings(),
    }


def dragon_sheet(dragon: Dragon, rules: DragonsRules) -> list[Block]:
    own = {verb: attack for verb, attack in _once(rules).items() if dragon.tribe in attack.tribes}
    summary = line(
        "{tribe}{rank}. Health, armor, shield and stamina start at {start}.",
        tribe=tribe_name(dragon.tribe),
        rank=" leader" if dragon.leader else "",
        start=rules.leader_start if dragon.leader else rules.start,
    )
    return [summary, line("Once a duel:"), _figures(own, rules), *_extras(own, rules)] if own else [summary]


def _overview(rules: DragonsRules) -> list[Block]:
    return [
        line(
            "Two dragons take turns, with {clock} for each move. A coin says who opens.",
            clock=duration_text(rules.clock),
        ),
        line(
            "Health, armor, shield and stamina start at {start}, or {leader} for a tribe leader outside tournaments. "
            "Bring the other dragon's health to 0 and you win.",
            start=rules.start,
            leader=rules.leader_start,
        ),
        line(
            "On your turn, attack (try `{punch}`), `{rest}` or `{repair}`. An attack costs stamina and rolls a d6 to "
            "hit, and the defender may roll one to block. Your tribe adds moves that work once a duel.",
            **{verb: move_name(verb, rules) for verb in ("punch", "rest", "repair")},
        ),
        line(
            "Do not dawdle: a checkpoint every {moves} draws the duel unless a dragon is at {low} health or less.",
            moves=counted(rules.checkpoint.every, "move"),
            low=rules.checkpoint.low_health,
        ),
    ]


def _moves(rules: DragonsRules) -> list[Block]:
    rest, repair = rules.moves.rest, rules.moves.repair
    return [
        line("You can use these as often as you have the stamina."),
        _figures({verb: attack for verb, attack in rules.moves.attacks().items() if not attack.once}, rules),
        line(
            "`{move}` is free and always works: stamina +{stamina}, health +{health}.",
            move=move_name("rest", rules),
            stamina=rest.stamina,
            health=rest.health,
        ),
        line(
            "`{move}` is free and works on {faces}: shield +{shield}, armor +{armor}.",
            move=move_name("repair", rules),
            faces=faces_from(repair.works_from),
            shield=repair.shield,
            armor=repair.armor,
        ),
    ]


def _specials(rules: DragonsRules) -> list[Block]:
    return [line("A tribe's special and its breath each work once a duel, hit or miss."), _figures(_once(rules), rules)]


def _tribes(rules: DragonsRules) -> list[Block]:
    rows = [
        (move_name(verb, rules), tribe_names(attack.tribes))
        for verb, attack in rules.moves.attacks().items()
        if attack.once or set(attack.tribes) != set(TRIBES)
    ]
    return [
        line("Choose your tribe with your dragon: `create dragons Ember tribe=seawing`."),
        table(("move", "tribes"), rows),
    ]


def _effects(rules: DragonsRules) -> list[Block]:
    return [
        line("An effect comes with any hit, blocked or not. It lasts for one turn, however that turn is spent."),
        *_extras(rules.moves.attacks(), rules),
        line(
            "Poison means {toll}. It acts as the victim's turn starts, ignores shield and armor, and can kill.",
            toll=poison_text(rules),
        ),
    ]


def _damage() -> list[Block]:
    return [
        line("1. Effects on the attacker change the damage and the penetration. Neither goes below 0."),
        line("2. If the blow is blocked, the shield soaks up all that it can."),
        line("3. Of the damage that is left, the penetration percentage, rounded down, goes straight to health."),
        line("4. Armor takes the remainder, and once armor is gone, health does."),
        line("So 50 damage at 60% penetration, blocked by a shield of 20, costs 20 shield, 18 health and 12 armor."),
    ]


def _draws(rules: DragonsRules) -> list[Block]:
    return [
        line(
            "Each dragon's action counts as one move. A checkpoint comes every {moves}, and draws the duel unless a "
            "dragon is at {low} health or less.",
            moves=counted(rules.checkpoint.every, "move"),
            low=rules.checkpoint.low_health,
        ),
        line(
            "In a throne duel, in a knockout, or if the challenge says tiebreak=yes, a draw starts *Armageddon* "
            "instead: full values, every special back and a new coin, but {rest} restores no health.",
            rest=UserText(move_name("rest", rules)),
        ),
        line(
            "A checkpoint that would draw Armageddon goes to the dragon with more health, "
            "or if they are level, to the one who did not open it."
        ),
    ]


def _stakes(stakes: Stakes) -> list[Block]:
    return [
        line("Name the kind of duel in your challenge, as in `challenge @player dragons death`."),
        line("• *friendly*, the default: nothing is at stake."),
        line('• *reward*: you agree on what each stands to win, with terms="...", and the result records it.'),
        line("• *mute*: the loser is muted for {mute}. It is forced.", mute=duration_text(stakes.mute)),
        line("• *death*: the loser is muted likewise, and their dragon dies. It can be declined."),
        line("• *throne*: the winner leads the tribe, and the loser is muted likewise. It is forced."),
        line(
            "A muted player cannot start or accept a duel of any game. Yielding or running out of time is a loss "
            "like any other, and a draw costs nobody anything."
        ),
    ]


def _thrones(rules: DragonsRules) -> list[Block]:
    stakes = rules.stakes
    return [
        line(
            "Each tribe has one leader, whose values start at {start} outside tournaments. `dragons thrones` lists "
            "them, and a mod fills an empty throne.",
            start=rules.leader_start,
        ),
        line(
            "Fight the leader of your own tribe with `challenge @leader dragons throne`, as your own dragon."
            " A player can hold one throne."
        ),
        line(
            "A freshly won throne is safe from challenge for {protection}, and challenges that were waiting for it "
            "are dropped. A defence or a mod's crowning brings no such time.",
            protection=duration_text(stakes.protection),
        ),
        line(
            "A tribe has one throne duel at a time. Challenges wait their turn until the leader is free, and the "
            "leader starts no other duel of Dragons meanwhile. A challenge is dropped if its challenger is muted, "
            "goes away, or is in another duel when its turn comes."
        ),
        line(
            "No challenge waits more than {longest}. If only a friendly of the leader's is still in its way, that is "
            "void and the challenge starts. Otherwise it is dropped.",
            longest=duration_text(stakes.longest_wait),
        ),
        line(
            "A leader who stays away for {absence} with a challenge waiting forfeits the throne, but is not muted. "
            "`dragons abdicate` gives up a throne that nobody is challenging for.",
            absence=duration_text(stakes.absence),
        ),
    ]


def _forcing(stakes: Stakes) -> list[Block]:
    return [
        line("A mute or throne duel cannot be declined. It starts at once, with the league's clock and no options."),
        line("So that nobody is hounded, it is never forced on a player who:"),
        line("• has only a ready-made dragon, or has retired their own;"),
        line("• has sent me nothing for 90 days, unless they hold a throne;"),
        line("• has sent `away`, until they send `back` (and meanwhile they can force none);"),
        line("• is muted, or was within the last {respite}.", respite=duration_text(stakes.respite)),
        line(
            "A mute duel is also refused while either dragon is in a duel, or if its target has blocked the "
            "challenger. A challenge for a throne cannot be blocked, and waits until the leader is free."
        ),
    ]


def _rulings() -> list[Block]:
    return [
        line("Where the community's rules are silent or disagree, the referee rules that:"),
        line("• A starting value is also the maximum, nothing falls below 0, and leaders get no extra time."),
        line("• A miss still costs its stamina, and spends a special or a breath."),
        line("• A roll in the block range is a block even with an empty shield, so it still stops poison."),
        line("• Effects add up, and end with the turn, even a lost one."),
        line("• Poison acts on lost turns too, and takes its stamina even as it kills."),
        line("• A lost turn is not a move."),
        line("• After a move comes the knockout, then the checkpoint, then the next turn's poison."),
        line("• Breaths cannot be blocked and have no penetration."),
        line("• Moves that the community left without a name or a tribe have been given one."),
    ]


def _once(rules: DragonsRules) -> dict[str, Attack]:
    return {verb: attack for verb, attack in rules.moves.attacks().items() if attack.once}


def _figures(attacks: Mapping[str, Attack], rules: DragonsRules) -> Table:
    rows = [
        (
            move_name(verb, rules),
            attack.damage,
            faces_from(attack.hits_from),
            faces_up_to(attack.blocked_up_to),
            f"{attack.penetration}%",
            attack.stamina,
        )
        for verb, attack in attacks.items()
    ]
    return table(("move", "damage", "hits", "blocked", "pen.", "stamina"), rows)


def _extras(attacks: Mapping[str, Attack], rules: DragonsRules) -> list[Line]:
    return [
        line("• {move} – {extras}.", move=UserText(move_name(verb, rules)), extras=UserText(extras))
        for verb, attack in attacks.items()
        if (extras := extras_text(attack, rules))
    ]
