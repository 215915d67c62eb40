"""The pages of `rules wolves`, and a wolf's sheet. Every number comes from the league's rules."""

from engine.games.wolves.fighters import Wolf
from engine.games.wolves.ranks import RANKS, SIZES, Stature
from engine.games.wolves.rules import Perks, WolvesRules
from engine.messages import Block, line, table
from engine.words import duration_text

EXAMPLE = "Rowan rank=adult size=large strength=12 agility=14"


def lessons(rules: WolvesRules) -> dict[str, list[Block]]:
    return {"overview": _overview(rules), "perks": _perks(rules), "ranks": _ranks(rules), "rulings": _rulings(rules)}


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


def _overview(rules: WolvesRules) -> list[Block]:
    return [
        line(
            "Two wolves take turns, the challenger first, with {clock} for each turn.", clock=duration_text(rules.clock)
        ),
        line(
            "`{attack}` rolls a d{die} and adds your strength perk. A total above the other wolf's agility hits, "
            "and the damage is the difference, less their defense perk.",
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
    statures = {rank: Stature(rank) for rank in RANKS if rank != "adult"}
    adults = {f"{size} adult": Stature("adult", size) for size in SIZES}
    rows = [(name, each.points(rules), each.hp(rules)) for name, each in [*statures.items(), *adults.items()]]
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


def _rulings(rules: WolvesRules) -> list[Block]:
    return [
        line("Where the community's rules are silent or disagree, the referee rules that:"),
        line("• A turn has {clock}, and a player who lets it run out loses.", clock=duration_text(rules.clock)),
        line("• Without its player's consent to death, a wolf's HP stops at {hp}.", hp=rules.spared_at),
        line(
            "• The strength perk counts toward hitting, as the written rule says. The community's sample fight tests "
            "the bare die: to play that way, add hit_test=raw_roll to the challenge."
        ),
    ]
