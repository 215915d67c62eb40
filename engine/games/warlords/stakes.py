"""The kinds of duel that have stakes, and the words that state them before a duel and in the lessons."""

from engine.games.warlords.rules import WarlordsRules
from engine.text.messages import Block, Line, line, table
from engine.text.words import counted

BATTLE = "battle"
IMPERIAL_SEAL = "Imperial Seal"

FATES = {
    "sparring": ("release",),
    "quest": ("release",),
    "feud": ("release", "capture", "execute"),
    BATTLE: ("release", "capture", "execute", "recruit"),
}
"""Each kind of duel that has stakes, and what its winner can do with the loser."""
WAGERED = ("sparring", "quest")

LEAGUE_RULINGS = (
    "The winner takes the wager if there is one, and otherwise all the loser's gold.",
    "Wagers are held from the start of the duel. A draw, a flight or a void returns them.",
    "Outside battle, two duels can share a purse only if both have a wager.",
    "Capture and execution are offered only after a feud or a battle duel.",
    "After sparring or a quest, release comes at once.",
    "Items are chosen from those that the loser had when the spoils fell due, and still has.",
    "A tournament duel is at full BP. Its loss is outside the tally, and its win cancels a loss.",
    "A friendly is at full BP, and leaves carried BP as it was.",
    "If both officers flee, both carry their BP, and neither takes a loss.",
    "Wins can cancel later losses too. Lost WAR does not come back.",
    "An officer cannot retire with carried BP, with net losses, or from an open battle.",
    "A player leads one unit in a battle, and an officer is in one battle at a time.",
    "Declining costs troops only if the duel could have started. A later duel is no excuse.",
    "Whoever lets a battle challenge or an encounter lapse without any answer has declined it.",
    "A block, or being away, keeps an officer out of chance encounters.",
    "An officer who flees a battle duel is a loser: the unit leaves the field, with its losses.",
    "A recruit shares the new side's fortune. Silence refuses the offer.",
    "A recruit, and a captive who is freed, serve the lock-out from then.",
    "If no side wins a battle, every loser of a duel pays.",
)


def leaves_a_choice(kind: str) -> bool:
    """Whether the winner has more than one fate to choose from."""
    return len(FATES[kind]) > 1


def terms(kind: str, wager: int, rules: WarlordsRules, *, can_decline: bool) -> list[Line]:
    """What the loser of a duel with stakes stands to lose."""
    gold = f"the wager of {wager:,} gold" if wager else "all the loser's gold"
    spoils = "*Stakes:* the winner takes {gold}, and any of the loser's items but the {seal}."
    lock_out = "The loser is locked out for {days}{since}, and the loss counts against their WAR."
    return [
        line(spoils, gold=gold, seal=IMPERIAL_SEAL),
        *([_battle_terms(rules)] if kind == BATTLE else []),
        *([line("The winner may *capture or execute* the loser.")] if "execute" in FATES[kind] else []),
        line(lock_out, days=_lock_out(rules, kind), since=" from release" if leaves_a_choice(kind) else ""),
        *([_cost_of_declining(rules)] if kind == BATTLE and can_decline else []),
    ]


def stakes_lesson(rules: WarlordsRules) -> list[Block]:
    kinds = [
        (kind, _lock_out(rules, kind), "yes" if kind in WAGERED else "no", ", ".join(fates))
        for kind, fates in FATES.items()
    ]
    return [
        line(
            "A *friendly* has no stakes. The other kinds, as in `challenge @player warlords sparring wager=20`, "
            "also need a mod's approval, unless the league has turned that off."
        ),
        table(("kind", "lock-out", "wager", "fates"), kinds),
        line(
            "You start with {gold} gold. The winner takes the wager, or without one *all* the loser's gold, and with "
            "`warlords take` any items but the {seal}.",
            gold=rules.opening_gold,
            seal=IMPERIAL_SEAL,
        ),
        line(
            "After a feud or a battle duel the winner picks the loser's fate, as in `warlords fate release`, and the "
            "lock-out runs from release. A captive's player cannot duel until the captor or a mod sends "
            "`warlords free @player`. Execution is for good.",
        ),
        line(
            "A choice lapses after {hours}: the loser is released, and keeps the items.",
            hours=counted(rules.choice_hours, "hour"),
        ),
        line("An officer who flees takes the loss, but no spoils, fate or lock-out."),
        line(
            "Whoever won or fled starts duels in the next {hours} with the BP that they had left.",
            hours=counted(rules.carried_bp_hours, "hour"),
        ),
        line(
            "Each win cancels a loss, and every {losses} will cost {war} WAR. Rewards for wins are a mod's to grant.",
            losses=counted(rules.tally.net_losses, "net loss", "net losses"),
            war=rules.tally.war_cost,
        ),
    ]


def battles_lesson(rules: WarlordsRules) -> list[Block]:
    return [
        line(
            "A mod opens a named battle, enlists officers with their troops on its sides, and closes it. "
            "`warlords battles` shows the field."
        ),
        line(
            "`challenge @player warlords battle` calls out an enemy leader. While a duel runs, the battle takes no "
            "other challenge or engagement."
        ),
        _cost_of_declining(rules),
        _battle_terms(rules),
        line(
            "Fates apply at once. With `warlords fate recruit` the winner invites the loser to change sides. The loser "
            "answers `warlords join`, or `warlords refuse`, which leaves release or capture."
        ),
        line(
            "When a mod reports that two units engage, their leaders meet on a d100 of {chance} or less, in a duel of "
            "at most {rounds} that cannot be declined. If it is undecided, both keep their lost BP until the battle "
            "is closed.",
            chance=rules.battle.encounter_chance,
            rounds=counted(rules.battle.encounter_rounds, "round"),
        ),
    ]


def _battle_terms(rules: WarlordsRules) -> Line:
    return line(
        "The loser's unit leaves the field and loses {loss}% of its troops. Gold and items wait until the battle is "
        "closed: a loser whose side wins it keeps everything, and goes free if captured.",
        loss=rules.battle.loss_percent,
    )


def _cost_of_declining(rules: WarlordsRules) -> Line:
    template = "Declining costs {decline}% of your troops, the first {times}."
    return line(template, decline=rules.battle.decline_percent, times=counted(rules.battle.costly_declines, "time"))


def _lock_out(rules: WarlordsRules, kind: str) -> str:
    return counted(getattr(rules.lock_out_days, kind), "day")
