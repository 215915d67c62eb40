"""`draft` in a game without hands: narrowing down more moves than buttons can show. A whole move is made at once."""

from engine.commands.core.context import CommandContext
from engine.commands.core.prose import take_role_play
from engine.commands.move import submit
from engine.commands.move_words import take_long_form
from engine.league.duels.menus import Picks, draft_text, menu, picks_of, starting, words_at
from engine.league.model.live_duels import LiveDuel
from engine.text.messages import Message, UserText, line, message
from engine.text.refusals import Illegal
from engine.text.words import echo, find, shortened


def narrow_down(ctx: CommandContext, live: LiveDuel, seat: int) -> Message | None:
    picks, side = picks_of(live, [seat]), live.duel.seats[seat]
    if not picks:
        raise Illegal("You have nothing to choose now. `status {id}` shows who is awaited.", id=live.duel.id)
    page = ctx.args.take_page() if "page" in ctx.args.options else 1
    word = _take_added(ctx, live)
    draft = _with_word(live, picks, side.draft, word) if word else _take_draft(ctx, live, picks, side.draft)
    left = starting(picks, draft)
    if not left:
        raise Illegal("You cannot use {words} now. `status` lists your moves.", words=draft_text(live, draft))
    if draft and len(left) == 1:
        side.clear_draft()
        return submit(ctx, live, *next(iter(left.values())), take_role_play(ctx))
    side.draft = draft
    following = UserText(shortened(", ".join(map(live.called, words_at(left, len(draft)))), 120))
    so_far = line("So far: {chosen}. ", chosen=draft_text(live, draft)) if draft else ""
    told = line("{so_far}Now choose: {following}.", so_far=so_far, following=following)
    if word and ctx.request.toast:  # the buttons for the rest are in front of them
        return message(told)
    restart = [live.duel.button("Start again", "draft clear", turn=live.state.turn)] if draft else []
    return message(told, buttons=[*menu(live, picks, draft, page), *restart])


def _take_added(ctx: CommandContext, live: LiveDuel) -> str | None:
    words = {word for pick in picks_of(live, live.game.seats) for word in pick}
    if typed := ctx.args.take_option("add"):
        return find(typed, words) or typed
    return take_long_form(ctx, words) if ctx.args.take(["add"]) else None


def _with_word(live: LiveDuel, picks: Picks, draft: list[str], word: str) -> list[str]:
    """A move's first word starts afresh."""
    if starting(picks, [*draft, word]):
        return [*draft, word]
    if starting(picks, [word]):
        return [word]
    possible = UserText(shortened(", ".join(map(live.called, words_at(starting(picks, draft), len(draft)))), 120))
    raise Illegal("{word} cannot come next. Choose: {possible}.", word=echo(live.called(word)), possible=possible)


def _take_draft(ctx: CommandContext, live: LiveDuel, picks: Picks, draft: list[str]) -> list[str]:
    beginnings = (" ".join(words[:length]) for words in picks_of(live, live.game.seats) for length in range(len(words)))
    if (pressed := take_long_form(ctx, beginnings)) is not None:
        return pressed.split()
    if action := ctx.args.take(["undo", "clear"]):
        return draft[:-1] if action == "undo" else []
    known = {name: word for pick in picks for word in pick for name in (live.called(word), word)}
    return [known.get(find(word, known) or "", shortened(word)) for word in ctx.args.take_words()] or draft
