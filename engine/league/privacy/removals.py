"""Redacting and erasing. Each changes at once what new posts are made from, and leaves the past to a `Redaction`."""

from engine.league.members import penalties
from engine.league.members.namesakes import give_up_name
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.names import register_names
from engine.league.model.players import Fighter, Handle, Player, handle_key, membership_key
from engine.league.privacy import redactions
from engine.league.privacy.personal import Everything, FighterName, PlayerName, bare
from engine.league.privacy.redactions import Stage
from engine.league.privacy.scrubs import REDACTED, RolePlay, Words
from engine.storage.outbox_items import queue_key, queue_name
from engine.text.messages import line
from engine.text.people import Direct, Person, Place

_EVERYWHERE: list[Stage] = ["duels", "players", "names", "audit", "reports", "letters"]
"""The duels come first, since they show what a player and their fighters used to be called."""


def redact_words(league: LeagueContext, words: str, tell: Place | None) -> None:
    """The duels come after the fighters, so that one that starts meanwhile cannot bring the words back."""
    scrub, settings = Words(names={words: REDACTED}), league.settings
    settings.house_rules = {game: scrub.house_rules(rules) for game, rules in settings.house_rules.items()}
    done = line("The redacted words are gone from every record.")
    redactions.begin(league, scrub, "", ["players", "names", "duels", "audit", "reports", "letters"], done, tell)


def redact_role_play(league: LeagueContext, duel: Duel, steps: range, tell: Place | None, *, terms: bool) -> None:
    scrub = RolePlay(first=steps.start, last=steps.stop - 1, terms=terms, clues=[duel.id])
    scrub.duel(league, duel)
    done = line("The redaction in duel {id} is complete.", id=duel.id)
    redactions.begin(league, scrub, duel.id, ["one duel", "letters"], done, tell)


def redact_fighter(league: LeagueContext, fighter: Fighter, tell: Place | None) -> None:
    scrub = FighterName(ids=[fighter.owner], fighter_id=fighter.id)
    scrub.fighter(league, fighter)
    done = line("The old name of {fighter} is gone from every record.", fighter=fighter.shown)
    redactions.begin(league, scrub, fighter.owner, ["fighters", *_EVERYWHERE], done, tell)


def redact_player(league: LeagueContext, player: Player, tell: Place | None) -> None:
    scrub = PlayerName(ids=player.ids, handles=_handles(player))
    scrub.take_name(player)
    give_up_name(league, player)
    player.is_nameless = True
    done = line("The old name of {player} is gone from every record.", player=player.shown)
    redactions.begin(league, scrub, player.id, ["fighters", *_EVERYWHERE], done, tell)


def erase(league: LeagueContext, player: Player, tell: Place | None) -> None:
    """What is left has no account behind it, and keeps the results so that opponents keep theirs."""
    scrub = Everything(ids=player.ids, handles=_handles(player), clues=[person.id for person in player.people])
    penalties.hold_over(league, player)
    for person in player.people:
        _forget_account(league, player, person)
    scrub.take_name(player)
    give_up_name(league, player)
    player.is_erased, player.home, player.roles, player.blocked, player.rebuffs = True, None, [], [], {}
    league.settings.mods = [mod for mod in league.settings.mods if mod != player.id]
    register_names(league.records, player)  # the list of players no longer leads to their fighters and purses
    done = line("The erasure of {player} is complete.", player=player.shown)
    redactions.begin(league, scrub, player.id, ["fighters", "open duels", *_EVERYWHERE, "holds"], done, tell)


def _forget_account(league: LeagueContext, player: Player, person: Person) -> None:
    records = league.records
    records.remove(membership_key(league.id, person.account))
    records.remove(queue_key(league.id, queue_name(Direct(person.platform, "", person))))  # it notes their conversation
    handle = records.get(Handle, handle_key(league.id, person)) if person.handle else None
    if handle and handle.player == player.id:
        records.remove(handle.key)


def _handles(player: Player) -> list[Person]:
    return [bare(person) for person in player.people if person.handle]
