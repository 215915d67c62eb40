"""Claims on a spreadsheet's rows. Several players can claim one row, and it is given once."""

from engine.league.model.context import LeagueContext
from engine.league.model.players import Player
from engine.spreadsheets.row_effects import admit
from engine.spreadsheets.rows import Claim, Entry, SpreadsheetRow, name_digest, row_key
from engine.text.messages import Line, UserText, joined, line

MOST_CLAIMS = 10
"""That wait at once, both by one player and on one row."""


def rows_named(league: LeagueContext, name: str) -> list[SpreadsheetRow]:
    """At most one in each game."""
    keys = (row_key(league.id, name_digest(name) + game) for game in league.settings.known_games)
    return league.records.peek_all(SpreadsheetRow, keys)


def claimed_by(league: LeagueContext, player: Player) -> list[SpreadsheetRow]:
    first = Claim.key_of(league=league.id, player=player.id, row="")
    claims = league.records.query(Claim, first, limit=2 * MOST_CLAIMS)
    return league.records.peek_all(SpreadsheetRow, (row_key(league.id, claim.row) for claim in claims))


def add_claim(league: LeagueContext, row: SpreadsheetRow, player: Player) -> None:
    row.claimants.append(player.id)
    league.records.add(Claim(league=league.id, player=player.id, row=row.id, at=league.now))


def withdraw(league: LeagueContext, row: SpreadsheetRow, *players: str) -> None:
    row.claimants = [claimant for claimant in row.claimants if claimant not in players]
    for player in players:
        league.records.remove(Claim.key_of(league=league.id, player=player, row=row.id))


def grant(league: LeagueContext, row: SpreadsheetRow, player: Player) -> list[Line]:
    """Give a row to one of its claimants, and say what it has brought. It can refuse."""
    told = admit(league, player, entry_of(row))
    rivals = [league.player(claimant) for claimant in row.claimants if claimant != player.id]
    withdraw(league, row, *row.claimants)
    row.entry, row.remarks = None, []
    if rivals:
        told.append(
            line("That ends the claim of {rivals}.", rivals=joined((one.shown for one in rivals), last=" and "))
        )
    return told


def approval(league: LeagueContext, player: Player, entry: Entry) -> Line:
    """What the mod has done, for the log."""
    return line("approved {player}'s claim to {what}.", player=player.shown, what=called(league, entry))


def entry_of(row: SpreadsheetRow) -> Entry:
    """For a row that has a claim, and so has not been given away."""
    assert row.entry
    return row.entry


def called(league: LeagueContext, entry: Entry) -> Line:
    what = "the {game} fighter {name}" if entry.fighter else "the {game} record of {name}"
    return line(what, game=league.title(entry.game), name=entry.shown)


def particulars(league: LeagueContext, row: SpreadsheetRow) -> list[Line]:
    """What a mod should weigh. It holds none of the fighter's own numbers, which may be private."""
    entry = entry_of(row)
    owner = [line("The sheet gives its player as {name}.", name=UserText(entry.player))]
    ranking = league.settings.ranking
    record = [line("Opening record: {record}.", record=entry.record.shown(ranking))] if entry.record else []
    return [*(owner if entry.player and entry.fighter else []), *record, *row.remarks]
