"""Every way in which a duel ends goes through here, so that its result is applied once, with its message."""

from engine.league.duels import challenge_limits, match_results
from engine.league.duels.hooks import DuelHooks, kind_of
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel, Ending
from engine.league.model.page_links import duel_link
from engine.league.results import standings
from engine.league.results.settlements import recording
from engine.rules.parts import CHALLENGER, Result
from engine.text.messages import Block, Code, Line, Message, UserText, joined, line


def end(league: LeagueContext, duel: Duel, ending: Ending, *news: Block) -> None:
    duel.phase, duel.ending, duel.alarm = "over", ending, None
    _release(league, duel)
    consequences = _consequences(league, duel)
    ruling = [Line((UserText(ending.ruling),))] if ending.ruling else []
    rematch = (duel.button("Rematch", "rematch"),) if duel.has_started and not duel.fixture else ()
    league.post(duel, Message((*news, *ruling, *consequences, *proof(duel), *duel_link(league, duel)), rematch))
    for player in duel.players:
        wake_queued(league, player)


def lapse(league: LeagueContext, duel: Duel) -> None:
    cost = ", at no cost to anyone" if kind_of(league, duel).lapses_free else ""
    told = line("Duel {id} has lapsed without starting{cost}.", id=duel.id, cost=cost)
    end(league, duel, Ending("lapsed", league.now), told)


def void(league: LeagueContext, duel: Duel, why: str) -> None:
    told = line("Duel {id} is void: it has no result, and counts for nothing.", id=duel.id)
    end(league, duel, Ending("void", league.now, ruling=why), told)


def settle(league: LeagueContext, duel: Duel) -> list[Line]:
    with recording(league, duel):
        return [*DuelHooks.of(league, duel.game).settle(duel), *standings.count(league, duel)]


def outcome(league: LeagueContext, duel: Duel) -> Line:
    """How a duel ended, for those who ask afterwards."""
    ending = duel.require_ending()
    if not duel.has_result:
        told = line("No result: {reason}.", reason=ending.reason)
    elif not ending.ruling:
        told = league.pairing(duel).verdict(Result(ending.winner, ending.reason))
    elif ending.winner is None:
        told = line("Ruled a draw.")
    else:
        told = line("Awarded to {winner}.", winner=duel.named(duel.winners))
    return joined([told, UserText(ending.ruling)], " ") if ending.ruling else told


def proof(duel: Duel) -> list[Line]:
    if not duel.has_started:
        return []
    return [
        line("Dice seed: {seed}", seed=Code(duel.seed)),
        line(
            "Record mark: {mark}. `log {id}` gives the record{again}.",
            again="" if duel.fixture else line(", and `rematch {id}` asks for another", id=duel.id),
            mark=Code(duel.mark),
            id=duel.id,
        ),
    ]


def wake_queued(league: LeagueContext, player: str) -> None:
    """Something has changed for a player, so each duel that is queued for them tries to start."""
    for duel in league.duels(league.player(player).duels):
        if not duel.is_running and kind_of(league, duel).queues:
            league.records.need(Duel, duel.key)  # or it could settle into the queue before this change is through
        if duel.phase == "queued":
            duel.alarm = league.now


def _consequences(league: LeagueContext, duel: Duel) -> list[Line]:
    if duel.is_solo:
        return [line("That was practice, so nothing lasts from it.")]
    if duel.has_result:
        told = [*_headline(duel), *settle(league, duel)]
    else:
        told = DuelHooks.of(league, duel.game).call_off(duel)
    return [*told, *challenge_limits.note_ending(league, duel), *match_results.enter(league, duel)]


def _headline(duel: Duel) -> list[Line]:
    """The result in the players' own names. It notifies them all, since only one made the last move."""
    if duel.is_against_self:
        return []
    first, rest = (duel.winners, duel.losers) if duel.winners else ([CHALLENGER], duel.opponents(CHALLENGER))
    told = line(
        "*{id} is over:* {first} {verb} {rest}.",
        id=duel.id,
        first=duel.named(first, notify=True),
        verb="beats" if duel.winners else "draws with",
        rest=duel.named(rest, notify=True),
    )
    return [told]


def _release(league: LeagueContext, duel: Duel) -> None:
    for player in map(league.player, duel.players):
        player.duels.remove(duel.id)
        player.last_duel = duel.id if duel.has_started else player.last_duel
    for seat in duel.seat_numbers:
        duel.seats[seat].clear_draft()
        if duel.has_started and not duel.is_solo:
            league.fighter_in(duel, seat).duel = ""
