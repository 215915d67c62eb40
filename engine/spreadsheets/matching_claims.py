"""Granting every claim that is made by the player whom the sheet names, a few in each transaction."""

from collections.abc import Iterator

from engine.league.duels.challenge_limits import check_member
from engine.league.members.hooks import FighterHooks
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player, player_key
from engine.league.moderation import audit
from engine.spreadsheets import claims
from engine.spreadsheets.rows import Approving, Claim, SpreadsheetRow, row_key, waiting_claims
from engine.text.messages import Line, UserText, joined, line, message
from engine.text.refusals import Refusal
from engine.text.words import counted, is_among

CLAIMS_A_STEP = 10
FULL_STEP = 30
"""Writes. That leaves room for the largest claim, with its rivals and the duels that it wakes."""
MOST_SHOWN = 20


def wake_approving(league: LeagueContext, job: Approving) -> None:
    listed = league.records.listed(waiting_claims(league.id), after=job.after, limit=CLAIMS_A_STEP)
    league.records.load(key for _, key in listed)
    for order, key in listed:
        if league.records.size() >= FULL_STEP:
            return
        job.after, claim = order, league.records.peek(Claim, key)
        if claim and claim.at <= job.at:
            _judge(league, job, claim)
    if len(listed) < CLAIMS_A_STEP:
        league.records.remove(job.key)
        league.announce(message(*_outcome(league, job)), job.tell)


def _judge(league: LeagueContext, job: Approving, claim: Claim) -> None:
    """A row goes to its player when any claim on it is met, so that no claim which that ends is said to be left."""
    row = league.records.need(SpreadsheetRow, row_key(league.id, claim.row))
    entry, claimants = claims.entry_of(row), map(league.player, row.claimants)
    matching = [player for player in claimants if entry.player and _answers_to(player, entry.player)]
    why = line("Several who claim it go by the name in the sheet.")
    if len(matching) == 1:
        try:
            _grant(league, job, row, matching[0])
            return
        except Refusal as refusal:
            why = refusal.line
    if claim.player not in (player.id for player in matching):
        template = "The sheet gives its player as {name}." if entry.player else "The sheet names no player for it."
        why = line(template, name=UserText(entry.player))
    job.left += 1
    job.left_shown = [*job.left_shown, (claim.player, [line("{name}.", name=entry.shown), why])][:MOST_SHOWN]


def _grant(league: LeagueContext, job: Approving, row: SpreadsheetRow, player: Player) -> None:
    entry = claims.entry_of(row)
    check_member(player)
    with league.records.undone_if_refused():
        told = claims.grant(league, row, player)
    audit.append(league, job.mod, claims.approval(league, player, entry), [player.id])
    notices = FighterHooks.of(league, entry.game).notices() if entry.fighter else []
    own = [line("{name}.", name=entry.shown), *(one for one in told if one not in notices)]
    job.notices += [notice for notice in notices if notice not in job.notices]
    job.granted += 1
    job.granted_shown = [*job.granted_shown, (player.id, own)][:MOST_SHOWN]


def _answers_to(player: Player, name: str) -> bool:
    """By the name or handle of one of their accounts. Whoever has left has none."""
    own = (known for person in player.people for known in (person.name, person.handle) if known)
    return is_among(name.removeprefix("@"), own)


def _outcome(league: LeagueContext, job: Approving) -> Iterator[Line]:
    mod = league.player(job.mod).shown if job.mod else "An anonymous admin"
    yield line("{mod} approved {claims} by the sheet's Player column.", mod=mod, claims=counted(job.granted, "claim"))
    yield from _listed(league, job.granted_shown, job.granted, "mod log")
    yield from job.notices
    if job.granted:
        yield line("Players: `sheet` shows what you have, and `challenge @player` starts a duel.")
    if job.left:
        yield line(
            "*Left for a mod:* {count}. Answer each with `mod approve @player` or `mod reject @player`.", count=job.left
        )
        yield from _listed(league, job.left_shown, job.left, "mod queue")


def _listed(league: LeagueContext, shown: list[tuple[str, list[Line]]], count: int, command: str) -> Iterator[Line]:
    keys = (player_key(league.id, player) for player, _ in shown)
    for player, (_, told) in zip(league.records.peek_all(Player, keys), shown, strict=True):
        yield line("• {player}: {told}", player=player.shown, told=joined(told, " "))
    if count > len(shown):
        yield line("• And {more} more: see `{command}`.", more=count - len(shown), command=command)
