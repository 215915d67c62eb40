"""Taking a mod's spreadsheet through its steps: fetching it, checking it, showing what it brings, and loading it."""

from collections import Counter

from engine.league.model.context import LeagueContext
from engine.league.moderation.uploads import fetching
from engine.ports.chat import Attachment
from engine.ports.store import Key
from engine.spreadsheets import import_plan
from engine.spreadsheets.entries import LARGEST_SHEET, Spreadsheet, below_headings
from engine.spreadsheets.headings import Headings
from engine.spreadsheets.rows import Entry
from engine.spreadsheets.uploads import SheetPart, SheetUpload
from engine.text.messages import Button, Line, Message, UserText, joined, line, message
from engine.text.refusals import Illegal, Refusal
from engine.text.words import counted

MOST_ROWS = 1_000
MOST_IN_CELLS = 300_000
"""Bytes. The whole file is split up by one alarm, so these are lower than on the command line."""
ROWS_A_PART = 50
MOST_SAMPLES = 5
MOST_WARNINGS = 15


def wake_sheet(league: LeagueContext, upload: SheetUpload) -> None:
    try:
        if upload.is_confirmed:
            _load_part(league, upload)
        elif upload.progress:
            _check_part(league, upload)
        else:
            _split(league, upload)
    except Refusal as refusal:
        again = line("Send the sheet again with `mod import`.")
        _discard(league, upload, message(line("*I cannot load that sheet yet.*"), refusal.line, again))


def _split(league: LeagueContext, upload: SheetUpload) -> None:
    assert upload.reply
    world, known = league.transaction.world, Headings(league)
    with fetching("sheet", "2 MB"):
        content = world.chats[upload.reply.platform].fetch(upload.attachment, LARGEST_SHEET)
    table, warnings = world.read_rows(content, known.likeness, upload.tab, MOST_IN_CELLS)
    upload.progress, rows = below_headings(table, known, upload.game, upload.order, MOST_ROWS)
    upload.attachment, upload.warnings = Attachment(""), [line("{it}", it=UserText(one)) for one in warnings]
    for number, start in enumerate(range(0, len(rows) or 1, ROWS_A_PART)):
        own = rows[start : start + ROWS_A_PART]
        league.records.add(SheetPart(league=league.id, upload=upload.id, number=number, at=upload.at, rows=own))
        upload.parts += 1


def _check_part(league: LeagueContext, upload: SheetUpload) -> None:
    assert upload.progress
    known, part = Headings(league), _next_part(league, upload)
    sheet = Spreadsheet(upload.progress, known)
    reading = sheet.read(part.rows)
    planned = import_plan.try_out(league.transaction.world, league.settings, reading, upload.rivals)
    part.rows, part.planned = [], [one for one in planned if one.is_news]
    upload.rivals += [one.entry for one in planned if one.status != "claimed" and _contends(known, one.entry)]
    upload.counts = dict(Counter(upload.counts) + Counter(one.status for one in planned))
    upload.faulty_rows += len(reading.problems)
    upload.problems = dict(sorted((upload.problems | reading.problems).items())[: import_plan.MOST_PROBLEMS])
    upload.warnings = [*upload.warnings, *reading.warnings][: MOST_WARNINGS + 1]
    upload.samples = [*upload.samples, *map(import_plan.summary, part.planned[:MOST_SAMPLES])][:MOST_SAMPLES]
    if upload.parts_done == upload.parts:
        import_plan.check_no_problems(upload.problems, upload.faulty_rows)
        _preview(league, upload, [*sheet.finish(has_problems=False), *upload.warnings])


def _contends(known: Headings, entry: Entry) -> bool:
    return any(known.columns[entry.game][key].is_contested and "yes" in cell for key, cell in entry.cells.items())


def _preview(league: LeagueContext, upload: SheetUpload, warnings: list[Line]) -> None:
    counts = joined(f"{count:,} {status}" for status, count in upload.counts.items())
    rest = upload.news - len(upload.samples)
    told = [
        line("*Preview of the sheet.* Its rows: {counts}.", counts=counts),
        *upload.samples,
        *([line("• And {rest} more.", rest=f"{rest:,}")] if rest else []),
        *warnings[:MOST_WARNINGS],
        *([line("There are more warnings than these.")] if len(warnings) > MOST_WARNINGS else []),
    ]
    if not upload.news:
        _discard(league, upload, message(*told, line("Nothing is new. `mod unclaimed` lists the rows that wait.")))
        return
    confirm = f"mod import confirm={upload.id}"
    how = line("Nothing has changed yet. To load it, send `{confirm}` within an hour.", confirm=confirm)
    league.send(upload.reply, message(*told, how, buttons=[Button("Load it", f"{confirm} league={league.id}")]))
    upload.reply, upload.parts_done = None, 0


def _load_part(league: LeagueContext, upload: SheetUpload) -> None:
    part = _next_part(league, upload)
    import_plan.store(league.id, part.planned, league.transaction)
    league.records.remove(part.key)
    if upload.parts_done == upload.parts:
        template = (
            "The spreadsheet is loaded: {rows}. Players: `claim` lists them, and `claim <name>` asks for yours. "
            "Mods: `mod approve all` then grants each claim that matches the sheet."
        )
        _discard(league, upload, message(line(template, rows=counted(upload.news, "row"))))


def _next_part(league: LeagueContext, upload: SheetUpload) -> SheetPart:
    part = league.records.get(SheetPart, _part_key(upload, upload.parts_done))
    if part is None:
        raise Illegal("I was stopped for too long while I worked on it.")
    upload.parts_done += 1
    return part


def _discard(league: LeagueContext, upload: SheetUpload, last_word: Message) -> None:
    keys = [upload.key, *(_part_key(upload, number) for number in range(upload.parts))]
    league.records.load(keys)
    for key in keys:
        league.records.remove(key)
    if upload.is_confirmed:
        league.announce(last_word, upload.tell)
    else:
        league.send(upload.reply, last_word)


def _part_key(upload: SheetUpload, number: int) -> Key:
    return SheetPart.key_of(league=upload.league, upload=upload.id, number=number)
