"""The pages of `rules wolves`, and a wolf's sheet. Every number comes from the league's rules."""

from engine.games.wolves.fighters import Wolf
from engine.games.wolves.ranks import RANKS, SIZES, Stature
from engine.games.wolves.rules import Perks, WolvesRules
from engine.text.messages import Block, line, table
from engine.text.words import counted, duration_text

EXAMPLE = "Rowan rank=adult size=large strength=12 agility=14"


def lessons(rules: WolvesRules) -> dict[str, list[Block]]:
    pages = {"overview": _overview, "perks": _perks, "ranks": _ranks, "stakes": _stakes, "rulings": _rulings}
    return {topic: page(rules) for topic, page in pages.items()}


def wolf_sheet(wolf: Wolf, rules: WolvesRules) -> list[Block]:
    return [
        line(
            "HP {hp}, strength {strength} (perk +{strength_perk}), agility {agility}, "
            "defense {defense} (perk {defense_perk}).",
            hp=wolf.hp,
            strength=wolf.strength,
            strength_perk=rules.strength_perks.worth_at(wolf.strength),
            agility=wolf.agility,
            defense=wolf.defense,
            defense_perk=-rules.defense_perks.worth_at(wolf.defense),
        )
    ]


_HITS = (
    "A total above the other wolf's agility hits, and the damage is the difference",
    "It hits if the bare die is above the other wolf's agility, and the damage is the total less that agility",
)


def _overview(rules: WolvesRules) -> list[Block]:
    return [
        line(
            "Two wolves take turns, the challenger first, with {clock} for each turn.", clock=duration_text(rules.clock)
        ),
        line(
            "`{attack}` rolls a d{die} and adds your strength perk. {hit}, less their defense perk.",
            hit=_HITS[rules.hit_test == "raw_roll"],
            attack=rules.called("attack"),
            die=rules.die,
        ),
        line("HP can go below 0. At {faints} or less a wolf faints, and loses.", faints=rules.faints_at),
        line(
            "At {dies} or less it dies, but only if its own player has sent `{allow}` in that fight. "
            "That uses no turn, and cannot be taken back.",
            dies=rules.dies_at,
            allow=rules.called("allow_death"),
        ),
        line("You can `yield` at any time. If both players send `auto`, the rest is rolled out in one post."),
    ]


def _perks(rules: WolvesRules) -> list[Block]:
    rows = [
        *_steps("strength", rules.strength_perks, "+{} to the roll"),
        *_steps("defense", rules.defense_perks, "-{} damage taken"),
    ]
    return [
        line(
            "Every point of agility counts. Strength and defense count in steps, and you have the best that you reach."
        ),
        table(("stat", "from", "perk"), rows),
    ]


def _steps(stat: str, perks: Perks, template: str) -> list[tuple[str, int, str]]:
    return [(stat, perk.needs, template.format(perk.worth)) for perk in perks.steps()]


def _ranks(rules: WolvesRules) -> list[Block]:
    statures = [*(Stature(rank) for rank in RANKS if rank != "adult"), *(Stature("adult", size) for size in SIZES)]
    rows = [(each.title, each.points(rules), each.hp(rules)) for each in statures]
    return [
        line(
            "Rank gives a wolf its HP, and points to share among strength, agility and defense. "
            "At most {most} can go to agility.",
            most=rules.most_agility,
        ),
        table(("rank", "points", "HP"), rows),
        line("Make one with `create wolves {example}`.", example=EXAMPLE),
        line("A wolf is a medium adult unless you say otherwise, and stats that you leave out share what is left."),
    ]


def _stakes(rules: WolvesRules) -> list[Block]:
    return [
        line(
            "*Wounds last.* A wolf leaves a fight with the HP that it has left, and starts the next with it. "
            "Only a medicine wolf's herbs restore HP: `wolves heal @player`. Mods appoint medicine wolves."
        ),
        line(
            "*A win earns {points}.* `wolves trade strength` turns a point into strength, and so for agility and "
            "defense. `wolves tracker` ranks wolves by the points that they have earned, spent or not.",
            points=counted(rules.skill_for_a_win, "skill point"),
        ),
        line(
            "*Mods* hold the ceremony that moves a wolf up a rank, and record injuries outside fights: "
            "a scrape costs {scrape} HP, and a major injury {major}.",
            scrape=rules.injuries.scrape,
            major=rules.injuries.major,
        ),
        line(
            "*A friendly* is for pups' scuffles and plotted fights: `challenge @player wolves friendly`. "
            "Like a tournament duel, it starts at full HP and leaves no wound, death or skill point."
        ),
    ]


_HIT_TESTS = {
    "either": "• The strength perk counts toward hitting, as the written rule says. The community's sample fight tests "
    "the bare die: to play that way, add hit_test=raw_roll to the challenge.",
    "with_perk": "• In this league, the strength perk always counts toward hitting.",
    "raw_roll": "• In this league, the bare die must beat agility, and the strength perk adds only to the damage.",
}


def _rulings(rules: WolvesRules) -> list[Block]:
    return [
        line("Where the community's rules are silent or disagree, the referee rules that:"),
        line("• A turn has {clock}, and a player who lets it run out loses.", clock=duration_text(rules.clock)),
        line("• Without its player's consent to death, a wolf's HP stops at {hp}.", hp=rules.spared_at),
        line(_HIT_TESTS[rules.hit_test]),
        line(
            "• A wolf at {faints} or less, however it got there, cannot fight until it is healed above {above}. "
            "It can still play a friendly or a tournament duel.",
            faints=rules.faints_at,
            above=rules.recovers_above,
        ),
        line("• Injuries outside fights stop at {hp} HP.", hp=rules.spared_at),
        line("• A ceremony gives the difference in points as well as in HP. The player chooses where they go."),
        line("• Points are traded one for one, and agility never passes {most}.", most=rules.most_agility),
    ]
