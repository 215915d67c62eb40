"""Removing names, role-play or other words from the records, and erasing a player."""

from itertools import chain

from msgspec.structs import replace

from engine.bouts.bout import Remark
from engine.commands.core.arguments import finish, finish_question, take_game
from engine.commands.core.authority import announce_action, audit
from engine.commands.core.confirmation import ask_first, take_confirmation
from engine.commands.core.context import Command, CommandContext
from engine.commands.core.mentions import look_up
from engine.commands.core.paging import one_page, page_turner
from engine.commands.mod.arguments import named_duel, named_person, named_player
from engine.league.duels.removals import can_go_on_without
from engine.league.members.roster import fighter_named
from engine.league.model.duel_log import log_entries
from engine.league.model.duels import Duel
from engine.league.model.players import Fighter, Player
from engine.league.privacy import removals
from engine.league.privacy.name_search import is_cut_short, is_sought
from engine.league.privacy.scrubs import REDACTED
from engine.text.convert import convert
from engine.text.messages import Line, Message, UserText, line, message
from engine.text.people import Person, Place
from engine.text.refusals import Illegal, NotFound, Unreadable
from engine.text.words import counted, find, is_among, shortened, tidy

MOST_FORMER_FIGHTERS = 1_000
MOST_REDACTED = 100

_REDACT = '@player [fighter | undo], or <id> [list | step=N | terms], or "<words>"'
_CHAT_STAYS = line("Posts that are already in the chat stay until an admin deletes them there.")


def redact(ctx: CommandContext) -> Message | None:
    args = ctx.args
    if args.duel_id() and not args.people:
        return _redact_in_duel(ctx, named_duel(ctx))
    names_someone = args.people or "player" in args.options or (args.words and not ctx.request.wordy)
    if args.quotes and not names_someone:
        return _redact_words(ctx)
    player = named_player(ctx)
    if player.is_nameless and ctx.args.take(["undo"]):
        finish(ctx)
        player.is_nameless = False
        action = line("let {player} go by their platform's name again, from their next command.", player=player.shown)
        announce_action(ctx, action, [player.id])
    elif fighter := _named_fighter(ctx, player):
        unsought = _not_sought([fighter.name, *fighter.former_names])
        removals.redact_fighter(ctx.league, fighter, _place(ctx))
        action = line("redacted the name of {player}'s fighter, now {name}.", player=player.shown, name=fighter.shown)
        announce_action(ctx, action, [player.id], *unsought, _CHAT_STAYS)
    else:
        unsought = _not_sought(_learn_names(ctx, player), has_handle=any(one.handle for one in player.people))
        removals.redact_player(ctx.league, player, _place(ctx))
        action = line("redacted the name of a player, now {name}.", name=player.shown)
        announce_action(ctx, action, [player.id], *unsought, _CHAT_STAYS)
    return None


def erase(ctx: CommandContext) -> Message | None:
    confirmed = take_confirmation(ctx)
    player = named_person(ctx)
    finish(ctx)
    if not isinstance(player, Player):
        name = UserText(player.shown_name)
        raise NotFound("{name} has not played in this league, so there is nothing to erase.", name=name)
    if player.is_erased:
        raise Illegal("{player} has been erased already.", player=player.shown)
    if not confirmed:
        return _ask_before_erasing(ctx, player)
    unsought = _not_sought(_learn_names(ctx, player))
    removals.erase(ctx.league, player, _place(ctx))
    action = line("erased the personal data of a player, whose results stay under {name}.", name=player.shown)
    announce_action(ctx, action, [player.id], *unsought, _CHAT_STAYS)
    return None


def _redact_words(ctx: CommandContext) -> Message | None:
    """No answer repeats them, and no button has room for them."""
    confirmed, (words, *more) = take_confirmation(ctx), ctx.args.quotes
    finish(ctx)
    if more or not 0 < len(words) <= MOST_REDACTED:
        raise Unreadable("Give one phrase at a time, in quotes, of at most {most} characters.", most=MOST_REDACTED)
    if not confirmed:
        return message(
            line(
                "Redact those words from this whole league? They go from everyone's role-play, terms, rulings and "
                "reports. Every name that holds them, whether of a player, a fighter or anything else, is replaced."
            ),
            line("It cannot be undone. To go ahead, send the same command with confirm=yes after it."),
        )
    removals.redact_words(ctx.league, words, _place(ctx))
    announce_action(ctx, line("redacted some words from the league's records."), (), *_not_sought([words]), _CHAT_STAYS)
    return None


def _learn_names(ctx: CommandContext, player: Player) -> list[str]:
    """The names of their accounts. One that was stored cut short is asked for again, since role-play has it whole."""
    for at, person in enumerate(player.people):
        if is_cut_short(person.name):
            mentioned = (part for part in ctx.request.parts if isinstance(part, Person) and part.name)
            today = next((one for one in mentioned if one.account == person.account), None) or look_up(ctx, person)
            if today and tidy(today.name).startswith(person.name[:-1]):
                player.people[at] = replace(person, name=tidy(today.name))
    return [person.name for person in player.people if person.name] or [player.name]


def _not_sought(names: list[str], *, has_handle: bool = False) -> list[Line]:
    """It describes them and quotes none, since everyone reads it."""
    parts = {
        "each word on its own, such as a first name": any(" " in name for name in names),
        "one or two letters inside other text": not all(map(is_sought, names)),
        "the end of a name that was stored cut short": any(map(is_cut_short, names)),
        "their handle": has_handle,
    }
    left = [part for part, applies in parts.items() if applies]
    template = 'Not sought: {parts}. `mod redact "<words>"` removes other words.'
    return [line(template, parts="; ".join(left))] if left else []


def _ask_before_erasing(ctx: CommandContext, player: Player) -> Message:
    goes_on = [can_go_on_without(duel, player.id) for duel in ctx.league.duels(player.duels)]
    voided, groups = goes_on.count(False), goes_on.count(True)
    return ask_first(
        ctx,
        line(
            "Erase {player} for good? It removes their accounts, names, fighters' names and role-play from this "
            "league.{voids}{groups} Nameless results stay, and so does any ban or mute.",
            player=player.shown,
            voids=f" It voids {counted(voided, 'open duel')}." if voided else "",
            groups=f" It takes them out of {counted(groups, 'group fight')}." if groups else "",
        ),
        caution=line("It cannot be undone."),
        label="Yes, erase",
        command=f"mod erase player={player.id}",
    )


def _named_fighter(ctx: CommandContext, player: Player) -> Fighter | None:
    """A fighter who has retired or died counts too, since old duels show its name."""
    league, args = ctx.league, ctx.args
    prefix = Fighter.key_of(league=league.id, owner=player.id, id="")
    ever = league.records.query(Fighter, prefix, limit=MOST_FORMER_FIGHTERS)
    name = args.take(known for fighter in ever for known in (*fighter.former_names, fighter.name))
    game = take_game(ctx)
    name = name or args.take_text()
    finish(ctx)
    if game and not name:
        raise NotFound("Name the fighter too: `mod redact @player <fighter>`.")
    if not name:
        return None
    ever = [fighter for fighter in ever if game in (None, fighter.game)]
    named = chain(
        (fighter for fighter in ever if is_among(name, [fighter.name])),
        (fighter for fighter in ever if is_among(name, fighter.former_names)),
        (fighter for fighter in ever if fighter.id not in player.fighters and find(name, [fighter.name])),
    )
    try:
        return next(named, None) or fighter_named(league, player, name, game)
    except NotFound as missing:
        raise NotFound('{missing} `mod redact "<words>"` removes any other name.', missing=missing.line) from None


def _redact_in_duel(ctx: CommandContext, duel: Duel) -> Message | None:
    if ctx.args.quotes:
        template = '`mod redact {id}` removes all its role-play, and `mod redact "<words>"` some words. Send just one.'
        raise Unreadable(template, id=duel.id)
    written = _role_play_in(ctx, duel)
    part = ctx.args.take(["list", "terms", "step"])
    if part == "list":
        return _list_role_play(ctx, duel, written)
    typed = ctx.args.take_option("step") or (ctx.args.take_text() if part == "step" else None)
    finish(ctx, "list", "terms", "step")
    has_terms = duel.terms not in ("", REDACTED)
    if typed is not None:
        step = convert(typed, int, "step")
        what, steps, is_there = f"role-play at step {step}", range(step, step + 1), step in dict(written)
    elif part == "terms":
        what, steps, is_there = "terms", range(0), has_terms
    else:
        what, steps, is_there = "role-play or terms", range(duel.steps + 1), has_terms or bool(written)
    if not is_there:
        raise NotFound("Duel {id} has no {what}. `mod redact {id} list` shows what it has.", id=duel.id, what=what)
    removals.redact_role_play(ctx.league, duel, steps, _place(ctx), terms=typed is None)
    action = line("redacted the {what} of duel {id}.", what=what.replace(" or ", " and "), id=duel.id)
    ctx.league.announce(message(audit(ctx, action, duel=duel), _CHAT_STAYS), _place(ctx))
    return None


def _role_play_in(ctx: CommandContext, duel: Duel) -> list[tuple[int, Remark]]:
    """Each piece that is still there, with the number of its step."""
    pieces = [(0, Remark(by, seat.opening_words)) for by, seat in enumerate(duel.seats)]
    for entry in log_entries(ctx.league.records, duel):
        for number, step in enumerate(entry.steps, entry.first):
            pieces += [(number, one) for one in (Remark(step.by or 0, step.say), *step.remarks)]
    return [(number, one) for number, one in pieces if one.say not in ("", REDACTED)]


def _list_role_play(ctx: CommandContext, duel: Duel, written: list[tuple[int, Remark]]) -> Message:
    number = ctx.args.take_page()
    finish_question(ctx)
    rows = [line("Terms: “{terms}”", terms=UserText(duel.terms))] if duel.terms not in ("", REDACTED) else []
    rows += [
        line(
            "Step {step}, {who}: “{say}”",
            step=step,
            who=duel.seats[one.by].shown,
            say=UserText(shortened(tidy(one.say), 100)),
        )
        for step, one in written
    ]
    shown, has_more = one_page(rows, number)
    more, buttons = page_turner(ctx, f"mod redact {duel.id} list", number, has_more)
    how = "`mod redact {id} step=N` or `mod redact {id} terms` removes one, and `mod redact {id}` them all."
    last = line(how if rows else "Duel {id} has no role-play or terms.", id=duel.id)
    return ctx.answer_privately(message(*shown, last, *more, buttons=buttons))


def _place(ctx: CommandContext) -> Place | None:
    return ctx.request.postable_place or ctx.league.settings.home


COMMANDS = {
    "redact": Command(redact, _REDACT, "Remove a name, a duel's role-play or any words from the records"),
    "erase": Command(erase, "@player", "Erase a player's personal data, on their request"),
}
