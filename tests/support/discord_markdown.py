"""What a Discord client shows for a message's Markdown. It shares nothing with the adapter's renderer."""

import re
from datetime import UTC, datetime

_TOKEN = re.compile(
    r"""
      \\(?P<escaped>[^0-9A-Za-z\s])
    | ```(?:[\w+.-]*\n)?(?P<fence>.+?)\n?```
    | (?P<ticks>`+)(?P<code>.*?[^`])(?P=ticks)(?!`)
    | <@!?(?P<user>\d+)>
    | <t:(?P<time>-?\d+):(?P<time_style>[fR])>
    | \[(?P<masked>(?:\\.|[^\]\\])*)\]\(<?https?://[^\s>)]+>?\)
    | (?P<mark>\*\*|__|~~|\|\||\*|_)(?P<marked>(?:\\.|[^\\])+?)(?P=mark)
    | (?P<special>https?://[^\s<]+ | discord\.gg/\w+ | <[\#@/a:][^>\s]*> | @everyone | @here | :[a-z_]+:)
    | ^\ *(?:\#{1,3}|-\#|>|>>>|[-*]|\d+\.)\ (?P<block>[^\n]*)
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_INVISIBLE = re.compile("[\u200b\u2068\u2069]")


def displayed(content, names):
    """The text, and each stretch of it that is styled. `names` gives the name behind each user id."""
    styled = []

    def show(token):
        if token["user"]:
            return "@" + names.get(token["user"], "unknown-user")
        if token["time"]:
            moment = datetime.fromtimestamp(int(token["time"]), UTC)
            return f"{moment:%d %B %Y %H:%M}" if token["time_style"] == "f" else "a countdown"
        if literal := token["escaped"] or token["fence"] or token["code"]:
            return literal
        inside = token["special"] or _TOKEN.sub(show, token["masked"] or token["marked"] or token["block"] or "")
        styled.append(_INVISIBLE.sub("", inside))
        return inside

    return _INVISIBLE.sub("", _TOKEN.sub(show, content)).strip(), styled
