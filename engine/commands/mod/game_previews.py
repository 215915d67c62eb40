"""Fetching and checking a game file, and showing its mod what adding it would do."""

from typing import cast

from engine.commands.installs import check_file, fitting_house_rules
from engine.game_files import FileGame
from engine.game_files.limits import LARGEST_FILE
from engine.game_files.reading.rulebook import Rulebook
from engine.league.model.context import LeagueContext
from engine.league.moderation.uploads import Upload, fetching
from engine.ports.chat import Attachment
from engine.text.messages import Button, Line, Message, UserText, joined, line, message
from engine.text.refusals import Refusal


def wake_upload(league: LeagueContext, upload: Upload) -> None:
    reply, upload.reply = upload.reply, None
    assert reply
    try:
        answer = _checked(league, upload, _text_of(league, reply.platform, upload.attachment))
    except Refusal as refusal:
        answer = _turned_down(league, upload, [refusal.line])
    league.send(reply, answer)


def _text_of(league: LeagueContext, platform: str, attachment: Attachment) -> str:
    if attachment.text:
        return attachment.text
    with fetching("game file", f"{LARGEST_FILE // 1024} KB"):
        return league.transaction.world.chats[platform].fetch_text(attachment, LARGEST_FILE)


def _checked(league: LeagueContext, upload: Upload, text: str) -> Message:
    checked = check_file(upload.name, text)
    game, report = checked.game, checked.report()
    if game is None:
        return _turned_down(league, upload, report)
    upload.attachment, upload.replaces = Attachment("", text=text), league.settings.file_of(upload.name)
    confirm = f"mod game add {upload.name} confirm={upload.id}"
    return message(
        line("*Preview of {name}*", name=upload.name),
        *report,
        *consequences(league, game),
        line("Nothing has changed yet. To add it, send `{confirm}` within an hour.", confirm=confirm),
        buttons=[Button("Add it", f"{confirm} league={league.id}")],
    )


def _turned_down(league: LeagueContext, upload: Upload, faults: list[Line]) -> Message:
    league.records.remove(upload.key)
    return message(
        line("*I cannot add {name} yet.*", name=upload.name),
        *faults,
        line("Nothing has changed. Send it again with `mod game add {name}`.", name=upload.name),
    )


def consequences(league: LeagueContext, game: type[FileGame]) -> list[Line]:
    if game.name not in league.settings.own_games:
        return []
    before, kept = league.settings.house_rules.get(game.name, {}), fitting_house_rules(league, game)
    told = [
        line(
            "This replaces {title}. Running duels and open challenges keep the old file, and every later duel uses "
            "this one, in tournaments too. Ratings and old records stay.",
            title=league.title(game.name),
        ),
        *_fates_of_fighters(cast("type[FileGame]", league.game(game.name)).book, game.book),
    ]
    if dropped := [UserText(path) for path in before if path not in kept]:
        told.append(line("These house rules no longer fit, and are dropped: {dropped}.", dropped=joined(dropped)))
    if kept:
        told.append(line("These house rules stay, and come before the file: {kept}.", kept=joined(map(UserText, kept))))
    return told


def _fates_of_fighters(old: Rulebook, new: Rulebook) -> list[Line]:
    had, has = ([*book.all_stats, *book.choices, *book.kept] for book in (old, new))
    forced = [name for name, kind in new.kinds.items() if kind.forced]
    fates = {
        "They lose {names}.": [key for key in had if key not in has],
        "They gain {names}, at the default or newly rolled.": [key for key in has if key not in had],
        "Whoever chose {names} gets the first option instead.": [
            option
            for choice, options in old.choices.items()
            for option in options
            if option not in new.choices.get(choice, options)
        ],
        "Any who do not meet {names} cannot duel until a mod edits them.": [
            need.text for need in new.sheet_needs if need.text not in (earlier.text for earlier in old.sheet_needs)
        ],
        "They cannot be forced into {names}, since their players never agreed to it.": [
            name for name in forced if not (name in old.kinds and old.kinds[name].forced)
        ],
    }
    changes = (line(fate, names=joined(map(UserText, names))) for fate, names in fates.items() if names)
    return [joined(["Existing fighters keep every number that still fits.", *changes], " ")]
