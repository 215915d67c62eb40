"""What Discourse makes of a post's Markdown: markdown-it first, then its own passes over the text that is left."""

import re
from html.parser import HTMLParser

from markdown_it import MarkdownIt

from tests.support.stand_in import Seen

_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
_STYLES = {"a", "b", "strong", "i", "em", "s", "u", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "li", "script"}
_BROADCASTS = {"here", "all", "everyone", "staff", "admins", "moderators", "trust_level_0"}

_DATE = re.compile(r'\[date=(\S+) time=(\d\d:\d\d):\d\d timezone="UTC"\]')
_MENTION = re.compile(r"(?<!\w)@(\w[\w.-]{0,58}[^\W_]|\w)")
_ENLIVENED = re.compile(r"\w+://\S+|[\w-]+\.(?:com|org|net|io)\b|\[/?[a-z]+(?:=[^\]]*)?\]|:[a-z_+]+:|(?<!\w)#\w+")


def cook(raw, reader, users, uploads):
    page = _Page(Seen(reader, ""), {name.lower(): name for name in users}, uploads)
    page.feed(_MARKDOWN.render(raw))
    page.close()
    page.seen.text = re.sub(r"\n{2,}", "\n", page.seen.text).strip()
    return page.seen


class _Page(HTMLParser):
    def __init__(self, seen, users, uploads):
        super().__init__()
        self.seen, self.users, self.uploads = seen, users, uploads
        self.open = []

    def handle_starttag(self, tag, attrs):
        if upload := self.uploads.get(dict(attrs).get("href")):
            self.seen.files[upload[0]] = upload[1]
        if tag in ("img", "hr"):
            self.seen.styled.append(f"<{tag}>")
        elif tag != "br":
            self.open.append((tag, len(self.seen.text)))

    def handle_endtag(self, tag):
        if not self.open or self.open[-1][0] != tag:
            return
        _, start = self.open.pop()
        if tag in _STYLES:
            self.seen.styled.append(self.seen.text[start:])
        self.seen.text += {"td": "  ", "th": "  ", "tr": "\n"}.get(tag, "")

    def handle_data(self, data):
        inside = [tag for tag, _ in self.open]
        if inside and inside[-1] in ("table", "thead", "tbody", "tr"):
            return
        if "a" in inside:
            data = data.removesuffix("|attachment")
        elif "code" not in inside:
            prose, data = _DATE.sub(" ", data), _DATE.sub(r"\1 \2 UTC", data)
            self.seen.styled += _ENLIVENED.findall(prose)
            for handle in map(str.lower, _MENTION.findall(prose)):
                if handle in _BROADCASTS or handle in self.users:
                    self.seen.pings.add(self.users.get(handle, "everyone"))
        self.seen.text += data
