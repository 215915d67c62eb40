"""The pages of `rules warlords`, and an officer's sheet. Every number comes from the league's rules."""

from collections.abc import Iterable

from engine.games.warlords.cards import CARDS, CLASSES, MANEUVERS, ONLY_IN_EXCHANGE, SKILLS, STANCES, WHOLE_ROUND
from engine.games.warlords.fighters import DEFAULT_WAR, Officer, full_bp
from engine.games.warlords.rules import Blow, WarlordsRules
from engine.games.warlords.stakes import LEAGUE_RULINGS, battles_lesson, stakes_lesson
from engine.text.messages import Block, Line, Table, line, table
from engine.text.words import counted, duration_text

EXAMPLE = "Guan Yu war=85 weapon=2 skill=maul skill=parry"


def lessons(rules: WarlordsRules) -> dict[str, list[Block]]:
    return {
        "overview": _overview(rules),
        "officers": _officers(rules),
        "cards": _cards(rules),
        "skills": _skills(rules),
        "exchanges": _exchanges(rules),
        "stakes": stakes_lesson(rules),
        "battles": battles_lesson(rules),
        "rulings": _rulings("Where the community's rules are silent or disagree, the referee holds that:", _RULINGS),
        "customs": _rulings("Around the duel, the referee holds that:", LEAGUE_RULINGS),
    }


def describe(officer: Officer, rules: WarlordsRules) -> list[Block]:
    traits = [
        f"WAR {officer.war}",
        f"{full_bp(officer, rules)} BP",
        f"weapon +{officer.weapon}" if officer.weapon else "no weapon bonus",
        *(["a named horse"] if officer.horse else []),
        *(["drunk"] if officer.drunk else []),
    ]
    known = [skill for skill in SKILLS if skill in officer.skills]
    return [line(", ".join(traits) + "."), _skill_table(rules, known) if known else line("No skills.")]


def _overview(rules: WarlordsRules) -> list[Block]:
    pick = rules.called("pick")
    return [
        line(
            "Two officers duel in rounds until one has no body points (BP) left. Each round you get a secret hand of "
            "{cards} cards, and pick one move for each of three exchanges. When both have picked, the moves are "
            "revealed and meet in pairs.",
            cards=rules.hand_size,
        ),
        line(
            "`status` shows your hand to you alone. Send your picks privately, as in `{pick} strike evade slash`. "
            "They are final.",
            pick=pick,
        ),
        line(
            "Strike and Stab beat every other attack card, and Slash and Slice beat Sweep and Swing. Evade stuns most "
            "attackers, but Sweep and Swing punish it. Guard softens a blow."
        ),
        line(
            "You have {clock} to pick. Miss it and you are open to every blow that round; {misses} will lose the duel.",
            clock=duration_text(rules.clock),
            misses=counted(rules.misses_to_lose, "miss", "misses"),
        ),
        line(
            "`yield` only offers surrender. Your opponent can `{spare}` you and win, `{refuse}`, or let the offer "
            "lapse with the round.",
            spare=rules.called("spare"),
            refuse=rules.called("refuse"),
        ),
    ]


def _officers(rules: WarlordsRules) -> list[Block]:
    return [
        line("Make an officer with `create warlords {example}`.", example=EXAMPLE),
        table(
            ("key", "default", "meaning"),
            [
                ("war", DEFAULT_WAR, "your BP"),
                ("weapon", 0, "added to every hit"),
                ("skill", "none", "a known skill; repeat for more"),
                ("horse", "no", "a named horse helps you flee"),
            ],
        ),
        line("`warlords wield <item>` uses a weapon or a horse from your purse, until it is given away or taken."),
        line(
            "Add drunk=yes to your challenge or your `accept` for one duel at {bp}% BP and +{bonus} to every hit.",
            bp=rules.drunk.bp_percent,
            bonus=rules.drunk.bonus,
        ),
        line(
            "Your *bonus* is what weapon and wine add, and +1 for each full {step} WAR above your opponent, up to "
            "+{most}. The WAR part is lost if they have a weapon bonus and you have none.",
            step=rules.war_lead.step,
            most=rules.war_lead.most,
        ),
        line(
            "An officer above WAR {war}, weapon +{weapon} or {skills} waits for a mod's approval.",
            war=rules.budget.war,
            weapon=rules.budget.weapon,
            skills=counted(rules.budget.skills, "skill"),
        ),
        line("A challenge with half_bp=yes halves both officers' BP, for a shorter duel."),
    ]


def _cards(rules: WarlordsRules) -> list[Block]:
    cards = [
        (face, rules.called(card), CLASSES.get(card, "-"), _effect(rules, card))
        for face, card in enumerate(CARDS, start=1)
    ]
    maneuvers = [
        (rules.called(name), " ".join(rules.called(card) for card in run), _exchange(name), _effect(rules, name))
        for name, run in MANEUVERS.items()
    ]
    return [
        line("Each card is a roll of a d9, and is used once. ST beats SL and SW, and SL beats SW."),
        table(("d9", "card", "class", "effect"), cards),
        line("A *maneuver* uses up three cards that were dealt side by side, in its order. Anyone can play one."),
        table(("maneuver", "cards", "exchange", "effect"), maneuvers),
    ]


def _skills(rules: WarlordsRules) -> list[Block]:
    return [
        line("You can use one skill a round, if your officer knows it and your hand unlocks it. It uses no card."),
        _skill_table(rules, SKILLS),
        line("Parry and Counter are *stances*. They and Recover take the whole round, so pick one alone."),
        line("A stunned officer is open to any blow for that many exchanges, and loses the picks made for them."),
        line("After your Maul or Crush, your opponent's Evade leaves them open for the rest of the round."),
    ]


def _exchanges(rules: WarlordsRules) -> list[Block]:
    evade, flee = rules.moves.evade, rules.moves.flee
    return [
        line(
            "A hit deals base + bonus + the *carry*, a pot that both share, and empties it. The first to fit decides:"
        ),
        line(
            "*Flee* escapes, and loses, on a d100 of {chance} or less: {either} with a horse or against Guard, {both} "
            "with both. Failing leaves you open, or against Guard or Evade clears the carry. If both flee, it is a "
            "drawn duel.",
            chance=flee.chance,
            either=flee.horse_or_guard,
            both=flee.horse_and_guard,
        ),
        line("*Recover* heals in exchange 3, and no blow lands then."),
        line("*Two skills,* blow or stance, draw and clear the carry. But Maul hits Parry, and Counter returns Crush."),
        line(
            "*Evade* is hit by Sweep and Swing at {swept}% of their base. Against any other blow it clears the carry, "
            "and stuns the attacker for {stun} ({maul} after Maul, not at all after Scare or Shout). In exchange 1 it "
            "clears the carry and stuns a stance for {stance}.",
            swept=evade.swept_percent,
            stun=evade.stun,
            maul=evade.maul_stun,
            stance=evade.stance_stun,
        ),
        line("*Guard* stops Swing, and takes {part}% of any other hit.", part=rules.moves.guard.damage_percent),
        line("*A stance* returns a card or maneuver as its own hit."),
        line("*A maneuver and a skill blow* draw, adding the skill's base to the carry. Either hits an attack card."),
        line("*Blows of one class,* or two like maneuvers, draw, adding the higher base to the carry."),
        line("*Otherwise* ST hits SL and SW, SL hits SW, and any blow hits an open officer."),
        line("*Guard or Evade* on both sides clears the carry. Anything else does nothing."),
    ]


def _rulings(heading: str, rulings: Iterable[str]) -> list[Block]:
    return [line(heading), *map(_item, rulings)]


_RULINGS = (
    "Fractions round down at once. Halved or drunken BP is also the most that Recover can reach.",
    "A WAR lead stacks with a weapon, and is lost only by an unarmed officer facing an armed one.",
    "What unlocks each skill, and what it does, is inferred from a sample duel.",
    "A maneuver's cards must be dealt side by side and in order.",
    "Stuns do not add up: the longer one stands. A stance resumes after one, and Recover heals unless exchange 3 is "
    "stunned.",
    "An Evade after the opponent's Maul or Crush counts as open, whatever it meets.",
    "The carry grows through any number of draws.",
    "If both officers flee, the duel is a draw.",
    "Maul hits Parry, and Counter returns Crush.",
    "A guarded Maul or Crush still stuns.",
    "A skill blow hits an attack card.",
    "The reminder is not the deadline: picks count until the clock runs out.",
)


def _item(ruling: str) -> Line:
    return line("• {ruling}", ruling=ruling)


def _skill_table(rules: WarlordsRules, skills: Iterable[str]) -> Table:
    rows = [
        (
            rules.called(skill),
            f"{rules.cards_to_unlock} × {rules.called(SKILLS[skill])}",
            _exchange(skill),
            _effect(rules, skill),
        )
        for skill in skills
    ]
    return table(("skill", "needs", "exchange", "effect"), rows)


def _exchange(pick: str) -> int | str:
    return "all" if pick in WHOLE_ROUND else ONLY_IN_EXCHANGE.get(pick, "any")


def _effect(rules: WarlordsRules, pick: str) -> str:
    moves = rules.moves
    if pick in STANCES:
        return f"returns {moves.stance(pick).return_percent}% of base"
    others = {
        "guard": f"takes {moves.guard.damage_percent}% of a hit",
        "evade": "stuns most attackers",
        "flee": "may escape, and lose",
        "recover": f"open twice, heals {moves.recover.heals}",
    }
    return others.get(pick) or _blow(moves.blow(pick))


def _blow(blow: Blow) -> str:
    parts = [*([str(blow.base)] if blow.base else []), *([f"{blow.war_percent}% of WAR"] if blow.war_percent else [])]
    return f"base {' + '.join(parts) or 0}" + (f", stuns {blow.stun}" if blow.stun else "")
