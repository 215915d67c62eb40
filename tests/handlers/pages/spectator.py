"""A club whose pages are served, and a way to read them as a spectator does."""

import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

from engine.league.model.page_links import PAGES
from handlers.sandbox import Sandbox
from handlers.web import create_app
from handlers.wiring import Service
from tests.support.club import START, Club

PUBLIC_URL = "https://duel.example.org"


class Page(HTMLParser):
    """`"words" in page` searches its text, with runs of spaces as one."""

    def __init__(self, response):
        super().__init__()
        self.status, self.headers, self.source = response.status_code, response.headers, response.text
        self.tags, self._text = [], []
        self.feed(self.source)
        self.text = " ".join("".join(self._text).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._text.append(" " * (tag in ("td", "th", "dt", "dd", "p", "li")))

    def handle_data(self, data):
        self._text.append(data)

    def values(self, attribute, of=None):
        return [attrs[attribute] for tag, attrs in self.tags if attribute in attrs and of in (None, tag)]

    def __contains__(self, words):
        return words in self.text

    def __repr__(self):
        return f"{self.status}: {self.text}"


class PagesClub(Club):
    def __init__(self, public_url=PUBLIC_URL, *, on=True):
        super().__init__()
        self.sandbox = Sandbox(self.store, START, ["maude"], self.sandbox.world.entropy, public_url)
        self.client = create_app(Service(self.sandbox.referee, {})).test_client()
        self.root = link_in(self.say("maude", "mod pages on")) if on else None

    def get(self, path):
        return Page(self.client.get(path))

    def page(self, path=""):
        page = self.get(self.root + path)
        assert page.status == 200, page
        return page

    def every_page(self):
        """All that links lead to from the front page, by path."""
        found, waiting = {}, [self.root]
        while waiting:
            if (path := waiting.pop()) not in found:
                found[path] = page = self.get(path)
                assert page.status == 200, (path, page)
                waiting += [href for href in page.values("href", "a") if href.startswith(PAGES)]
        return found

    def won(self, winner, loser, challenge=""):
        """A duel that the loser yields at once."""
        duel = self.start(winner, loser, challenge)
        self.wait(1)
        self.say(loser, f"yield {duel} confirm=yes")
        return duel

    def tournament(self, terms, entrants):
        self.say("maude", f"tournament create {terms}")
        for name in entrants:
            self.say(name, "tournament join")
        self.say("maude", "tournament start")


def link_in(heard):
    (url,) = set(re.findall(r"\((https://\S+)\)", heard.text))
    return urlsplit(url)._replace(scheme="", netloc="").geturl()
