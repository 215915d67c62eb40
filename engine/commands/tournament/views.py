"""Showing a tournament a page at a time, always with the asker's own part in it."""

from engine.brackets.scores import Score, Scores
from engine.commands.core.arguments import finish_question
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.paging import one_page, page_turner, take_numbered
from engine.commands.status import summary
from engine.commands.tournament.lookup import MOST_LISTED, named_tournament
from engine.league.duels.tournament_wording import (
    button,
    entry,
    kind,
    points_text,
    round_name,
    terms,
    tie_break_initials,
    tie_breaks,
    title,
)
from engine.league.model.page_links import page_link
from engine.league.model.tournaments import Match, Tournament, listed_ids, open_tournaments, tournaments_of
from engine.league.tournaments.brackets import Bracket, load_bracket
from engine.league.tournaments.entered_fighters import entered_fighter
from engine.league.tournaments.progress import brief_state, full_state, match_end, unpaired
from engine.text.messages import Block, Button, CommandText, Line, Message, joined, line, message, table
from engine.text.refusals import NotFound
from engine.text.words import abridged, counted

NAME_WIDTH = 20

_NONE_YET = "This league has had no tournament yet. A mod opens one with `tournament create`."


def show(ctx: CommandContext) -> Message:
    tournament = named_tournament(ctx) or _likeliest(ctx)
    wants_table, round_number = ctx.args.take_anywhere(["table"]), take_numbered(ctx, "round")
    page = ctx.args.take_page()
    finish_question(ctx, "table", "round")
    bracket = load_bracket(ctx.league.records, tournament)
    seed = tournament.seed_of(ctx.sender.id) if ctx.sender else None
    if round_number and round_number > tournament.round:
        drawn = counted(tournament.round, "round")
        raise NotFound("There is no round {number}: it has had {drawn}.", number=round_number, drawn=drawn)
    if round_number is None and tournament.is_knockout and not wants_table:
        round_number = tournament.round
    if not tournament.round:
        view, (body, has_more) = "", _entrants(bracket, page)
    elif round_number:
        view, (body, has_more) = f" round={round_number}", _round(bracket, round_number, page)
    else:
        view, (body, has_more) = " table", _table(bracket, page, seed)
    more, buttons = page_turner(ctx, f"tournament show {tournament.id}{view}", page, has_more)
    elsewhere, other_buttons = _other_views(tournament, round_number)
    return message(
        line("{title} · {terms}", title=title(tournament), terms=terms(ctx.league, tournament)),
        *full_state(tournament, bracket.rounds, bracket.name_of),
        *([_own_part(ctx, bracket, seed)] if seed else []),
        *body,
        *more,
        *elsewhere,
        *page_link(ctx.league, "The whole bracket", "tournaments", tournament.id),
        buttons=[*buttons, *other_buttons],
    )


def list_all(ctx: CommandContext) -> Message:
    league, page = ctx.league, ctx.args.take_page()
    finish_question(ctx)
    ids, has_more = one_page(listed_ids(league.records, league.id), page, MOST_LISTED)
    if not ids:
        return message(line(_NONE_YET))
    shown = tournaments_of(league.records, league.id, ids)
    more, buttons = page_turner(ctx, "tournament list", page, has_more)
    return message(
        *(_listed(ctx, tournament) for tournament in shown),
        line("`tournament show <id>` shows one in full."),
        *more,
        buttons=[*(button(each, f"Join {each.id}", "join") for each in shown if each.phase == "open"), *buttons],
    )


def _likeliest(ctx: CommandContext) -> Tournament:
    """The asker's own, or else the newest that is under way, or else the newest."""
    league = ctx.league
    under_way = open_tournaments(league.records, league.id)
    own = [each for each in under_way if ctx.sender and each.seed_of(ctx.sender.id)]
    likely = own or under_way or tournaments_of(league.records, league.id, listed_ids(league.records, league.id)[:1])
    if not likely:
        raise NotFound(_NONE_YET)
    return likely[-1]


def _listed(ctx: CommandContext, tournament: Tournament) -> Line:
    state = brief_state(tournament, lambda seed: ctx.league.player(tournament.entrant(seed).player).shown)
    return joined([title(tournament), kind(ctx.league, tournament), state], " · ")


def _own_part(ctx: CommandContext, bracket: Bracket, seed: int) -> Line:
    tournament, match = bracket.tournament, bracket.latest_match(seed)
    if not tournament.round:
        is_open = tournament.phase == "open"
        fighter = [entry(ctx.league, tournament, entered_fighter(ctx.league, tournament, seed))] if is_open else []
        return joined([line("You were entered." if tournament.is_over else "You are entered."), *fighter], " ")
    if seed in tournament.out:
        return line("You were seed {seed}, and are out of the tournament.", seed=seed)
    rests = not (tournament.is_knockout or tournament.is_over or tournament.undealt)
    if match is None or (match.round < tournament.round and rests):
        return line("You are seed {seed}, and have no match in this round.", seed=seed)
    name, part = round_name(tournament, match.round), _own_match(ctx, bracket, match, seed)
    return line("You are seed {seed}. In {name} {part}", seed=seed, name=name, part=part)


def _own_match(ctx: CommandContext, bracket: Bracket, match: Match, seed: int) -> Line:
    if match.decided_by == "bye":
        return line("you had a bye.")
    opponent = next(bracket.players[other].shown for other in match.pair if other != seed)
    if match.open_duel:
        duel = summary(ctx.league, *ctx.league.duels([match.open_duel]))
        return line("you meet {opponent}: {duel}", opponent=opponent, duel=duel)
    if match.decided_by in (None, "cancellation"):
        return line("you were drawn against {opponent}.", opponent=opponent)
    verb = "drew with" if match.winner is None else "beat" if match.winner == seed else "lost to"
    how = " by forfeit" if match.decided_by == "forfeit" else ""
    return line("you {verb} {opponent}{how}.", verb=verb, opponent=opponent, how=how)


def _entrants(bracket: Bracket, page: int) -> tuple[list[Block], bool]:
    shown, has_more = one_page(list(bracket.players.items()), page)
    return [table(("#", "Entrant"), ((number, player.name) for number, player in shown))] if shown else [], has_more


def _round(bracket: Bracket, number: int, page: int) -> tuple[list[Block], bool]:
    """The byes come last, since a knockout can open with more of them than matches."""
    matches = sorted(bracket.rounds[number - 1], key=lambda match: match.decided_by == "bye")
    shown, has_more = one_page(matches, page)
    heading = line("*{name}*", name=round_name(bracket.tournament, number).capitalize())
    rows = (_match_row(bracket, match) for match in shown)
    resting = [] if has_more else unpaired(bracket.resting(number), bracket.name_of)
    return [heading, table(("Higher seed", "Score", "Lower seed", "Duel"), rows), *resting], has_more


def _match_row(bracket: Bracket, match: Match) -> tuple[str, ...]:
    names = [f"{seed} {_name(bracket, seed)}{' ✓' if match.is_won_by(seed) else ''}" for seed in match.pair]
    higher, lower, *_ = *names, ""  # a bye has no lower seed
    series = bracket.tournament.series(match)
    score = f"{series.higher}–{series.lower}" if match.outcomes else "vs"
    return higher, match_end(match) or score, lower, "".join(match.duels[-1:])


def _table(bracket: Bracket, page: int, own: int | None) -> tuple[list[Block], bool]:
    tournament, scores = bracket.tournament, bracket.scores()
    ranked = list(enumerate(bracket.table(), start=1))
    shown, has_more = one_page(ranked, page)
    rows = [
        (rank, *_table_row(bracket, score, scores))
        for rank, score in ranked
        if score.seed == own or (rank, score) in shown
    ]
    initials = tie_break_initials(tournament)
    return [table(("#", "Entrant", "Seed", "Points", "W-L-D", *initials), rows), tie_breaks(tournament)], has_more


def _table_row(bracket: Bracket, score: Score, scores: Scores) -> tuple[object, ...]:
    tournament = bracket.tournament
    return (
        _name(bracket, score.seed),
        score.seed,
        points_text(score.points),
        score.record_text,
        *(points_text(tie_break(score, scores)) for tie_break in tournament.system.tie_breaks.values()),
    )


def _name(bracket: Bracket, seed: int) -> str:
    name = abridged((player.name for player in bracket.players.values()), NAME_WIDTH)[bracket.players[seed].name]
    return f"{name} (out)" if bracket.tournament.entrant(seed).out else name


def _other_views(tournament: Tournament, number: int | None) -> tuple[list[Line], list[Button]]:
    if not tournament.round:
        return [], [button(tournament, "Join", "join")] if tournament.phase == "open" else []
    if number is None:
        views = {"Matches": f"round={tournament.round}"}
    else:
        beside = (other for other in (number - 1, number + 1) if 1 <= other <= tournament.round)
        views = {f"Round {other}": f"round={other}" for other in beside} | {"Table": "table"}
    commands = joined((CommandText(f"tournament show {tournament.id} {other}") for other in views.values()), " · ")
    buttons = [button(tournament, label, "show", other) for label, other in views.items()]
    return [line("Also: {commands}", commands=commands)], buttons


COMMANDS = {
    "show": Command(show, "[id] [table | round=2] [page]", "Show a tournament, and your own match"),
    "list": Command(list_all, "[page]", "List the league's tournaments"),
}
