"""A message in the contract's JSON, spelled out so that the engine's types can change without breaking it."""

from collections.abc import Sequence
from typing import Any

from adapters.chat.bridge.users import community_of, user_json
from adapters.chat.splitting import split
from adapters.chat.text import contained, contained_cells, spans_in
from engine.text.messages import (
    Bars,
    Block,
    Code,
    CommandText,
    Gauge,
    Line,
    Link,
    Mention,
    Message,
    Span,
    Strong,
    Table,
    Time,
    UserText,
)
from engine.text.paragraphs import unfolded
from engine.text.plain import plain_span, plain_text
from engine.text.words import tidy

Json = dict[str, Any]

LONGEST_TEXT = 10_000


def contents(message: Message, community: str) -> list[Json]:
    """One for each part of the message. The last has the buttons and the file."""
    blocks = [_localised(block, community) for block in unfolded(message.blocks)]
    parts = [_content(run) for run in split(blocks, lambda run: len(plain_text(run)) <= LONGEST_TEXT)]
    parts[-1]["buttons"] = [{"label": tidy(button.label), "command": button.command} for button in message.buttons]
    if file := message.file:
        parts[-1]["files"] = [{"name": file.name, "media_type": file.media_type, "text": file.text}]
    return parts


def _localised(block: Block, community: str) -> Block:
    """With each piece of user text on one line and isolated, and no mention of anyone outside the community."""
    match block:
        case Line(spans, repeats_buttons):
            return Line(tuple(_localised_span(span, community) for span in spans), repeats_buttons)
        case Bars(title, gauges):
            return Bars(contained(title), gauges)
        case Table():
            return contained_cells(block)


def _localised_span(span: Span, community: str) -> Span:
    match span:
        case Mention(name, people):
            here = [person for person in people if community_of(person) == community]
            return Mention(tidy(here[0].handle or name), (here[0],)) if here else UserText(contained(name))
        case UserText(text) | Strong(text):
            return type(span)(contained(text))
        case Code(text) | CommandText(text):
            return type(span)(tidy(text))
        case _:
            return span


def _content(blocks: Sequence[Block]) -> Json:
    mentioned = {span.people[0].id: span.people[0] for span in spans_in(blocks) if isinstance(span, Mention)}
    return {
        "text": plain_text(blocks),
        "blocks": [_block(block) | {"text": plain_text([block])} for block in blocks],
        "notify": [user_json(person) for person in mentioned.values()],
        "buttons": [],
        "files": [],
    }


def _block(block: Block) -> Json:
    match block:
        case Line(spans, repeats_buttons):
            mark = {"repeats_buttons": True} if repeats_buttons else {}
            return {"type": "line", "spans": [_span(span) | {"text": plain_span(span)} for span in spans], **mark}
        case Bars(title, gauges):
            return {"type": "bars", "title": title, "gauges": list(map(_gauge, gauges))}
        case Table(header, rows):
            return {"type": "table", "header": header, "rows": rows}


def _span(span: Span) -> Json:
    match span:
        case str() | UserText():
            return {"type": "text"}
        case Strong():
            return {"type": "strong"}
        case Code():
            return {"type": "code"}
        case CommandText(text):
            return {"type": "command", "command": text}
        case Link(text, url):
            return {"type": "link", "label": text, "url": url}
        case Mention(_, people):
            return {"type": "mention", "user": user_json(people[0])}
        case Time(at):
            return {"type": "time", "at": at}


def _gauge(gauge: Gauge) -> dict[str, object]:
    shown: dict[str, object] = {"name": gauge.name, "value": gauge.value, "maximum": gauge.maximum}
    return shown if gauge.text == f"{gauge.value}/{gauge.maximum}" else shown | {"text": gauge.text}
