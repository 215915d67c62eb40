"""What Slack would show of a message body, once its limits and slack_sdk's models have passed it."""

import json
import re

from slack_sdk.errors import SlackObjectFormationError
from slack_sdk.models import blocks as models

from tests.support.stand_in import Seen

PARTS = models.RichTextElementParts
MODELS = {
    model.type: model
    for model in (
        models.RichTextBlock,
        models.ActionsBlock,
        models.RichTextSectionElement,
        models.RichTextPreformattedElement,
        models.ButtonElement,
        PARTS.Text,
        PARTS.Link,
        PARTS.User,
        PARTS.Date,
        PARTS.Broadcast,
    )
}


class Refused(Exception):
    """The bot broke one of Slack's rules. The text starts with Slack's error code, where there is one."""


def displayed(body, names):
    text, blocks = body.get("text", ""), body.get("blocks", [])
    require(text.strip(), "no_text")
    require(len(text.encode("utf-16-le")) <= 2 * 4000, "msg_too_long")
    require(len(blocks) <= 50, "invalid_blocks: over 50")
    require(len(json.dumps(blocks, ensure_ascii=False, separators=(",", ":"))) <= 13_000, "msg_blocks_too_long")
    seen = Seen("public", "")
    notification = read_text(body, seen, names)
    shown = [read_block(checked(block), seen, names) for block in blocks]
    seen.text = "\n".join(filter(None, shown)) if blocks else notification
    return seen


def require(condition, error):
    if not condition:
        raise Refused(error)


def checked(block):
    """A block is sound if slack_sdk builds it, validates it and gives back the very same JSON."""
    try:
        require(modelled(block).to_dict() == block, "invalid_blocks: slack_sdk reads it otherwise")
    except (KeyError, TypeError, SlackObjectFormationError) as error:
        raise Refused(f"invalid_blocks: {error!r}") from error
    return block


def modelled(node):
    fields = {name: value for name, value in node.items() if name != "type"}
    if "elements" in fields:
        require(fields["elements"], "invalid_blocks: no elements")
        fields["elements"] = [modelled(element) for element in fields["elements"]]
    return MODELS[node["type"]](**fields)


def read_text(body, seen, names):
    """The top-level text, whose tokens notify whether or not it is shown."""
    text = body["text"]
    parses_names = body.get("link_names") or body.get("parse") == "full"
    if re.search(r"<!(here|channel|everyone|subteam)", text) or (parses_names and re.search(r"@\w", text)):
        seen.pings.add("everyone")
    seen.pings |= {names.get(user, user) for user in re.findall(r"<@(\w+)", text)}
    seen.styled += re.findall(r"<\w+:[^>]*>", text)
    if body.get("mrkdwn", True):
        seen.styled += [inner for _, inner in re.findall(r"(?<!\w)([*_~])(.+?)\1(?!\w)", text)]
    if body.get("parse") != "none":
        seen.styled += re.findall(r"https?://\S+", text)
    text = re.sub(r"<@(\w+)>", lambda user: f"@{names.get(user[1], user[1])}", text)
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def read_block(block, seen, names):
    if block["type"] == "actions":
        buttons = block["elements"]
        require(len({button["action_id"] for button in buttons}) == len(buttons), "invalid_blocks: same action_id")
        for button in buttons:
            label = button["text"]
            require(label["type"] == "plain_text" and 0 < len(label["text"]) <= 75, "invalid_blocks: label")
            seen.buttons[label["text"]] = button["value"]
        return ""
    return "\n".join(
        "".join(read_element(element, seen, names) for element in section["elements"]) for section in block["elements"]
    )


def read_element(element, seen, names):
    match element["type"]:
        case "user":
            name = names.get(element["user_id"], element["user_id"])
            seen.pings.add(name)
            return f"@{name}"
        case "broadcast":
            seen.pings.add("everyone")
            return f"@{element['range']}"
        case "date":
            return element["fallback"]
    require(element["text"], "invalid_blocks: empty text")
    if element["type"] == "link" or element.get("style", {}).keys() & {"bold", "italic", "strike"}:
        seen.styled.append(element["text"])
    return element["text"]
