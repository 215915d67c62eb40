"""Setting up and checking a Discourse forum. Its webhooks are for admins, so our key can neither add nor read one."""

import secrets
from collections.abc import Collection, Iterator

from adapters.chat.discourse import SIGNATURE_HEADER, signature
from adapters.chat.discourse.api import Forum
from adapters.chat.discourse.settings import NAME, Settings
from adapters.chat.installing import START_DUELBOT, Finding, Installer, Need, Probe, Step, failed, ok, warning
from engine.ports.chat import TryLater, Undeliverable
from engine.text.people import Person


class DiscourseInstaller(Installer[Settings]):
    name, title = NAME, "Discourse"
    credential, bad_credential, address = "api_key", ("HTTP 403",), "url"
    needs = (
        Need("url", "Copy the forum's exact address, such as https://forum.example.com."),
        Need("username", "Copy the referee's username, without the @."),
        Need(
            "api_key",
            "Under /admin/api/keys, make a key with user level Single User (the referee) and scope Global.",
        ),
        Need("webhook_secret", "Use this fresh webhook secret.", secrets.token_urlsafe),
    )

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        yield Step("If the referee has no account yet, sign up a new user, such as referee, and activate it.")
        yield Step("Open it under /admin/users, and choose Grant Moderation. Do not make it an admin.")

    @classmethod
    def explain(cls, fault: TryLater | Undeliverable) -> Finding:
        if not fault.code.startswith("HTTP 3"):
            return super().explain(fault)
        return failed(
            f"DUELBOT_DISCOURSE_URL redirects ({fault.code}), and duelbot follows no redirect.",
            "Open it in a browser, and use the address where you end up. It may differ by https:// or www.",
        )

    def set_up(self) -> Iterator[Finding | Step]:
        yield from self.check(())
        yield START_DUELBOT
        yield Step(
            f"Add a webhook under {self._page('admin/api/web_hooks')}, with these values.",
            f"Payload URL:   {self.webhook_url}\n"
            "Content type:  application/json\n"
            "Secret:        the value of DUELBOT_DISCOURSE_WEBHOOK_SECRET\n"
            "Events:        Post is created\n"
            "Categories, tags and groups: empty, or no PM reaches duelbot\n"
            "Active:        on",
        )
        yield Step(
            f"Under {self._page('admin/site_settings')}, turn on retry_web_hook_events. "
            "If duelbot has a private address, add its host to allowed_internal_hosts."
        )
        yield Step(
            "There too, raise max_replies_in_first_day to 200. At its default of 10, a new user runs out of replies "
            "in mid-duel, PMs included, and loses on time."
        )
        yield Step("Let the referee reply in every category where people will duel.")
        yield Step(
            "Press the webhook's Ping button, which should show 200. "
            f"Then post “@{self.settings.username} help” in a topic, with a few words on the next line."
        )

    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        forum = Forum(self.settings)
        referee = forum.user(Person(NAME, handle=self.settings.username))
        if referee is None:
            yield failed(
                "The forum refuses DUELBOT_DISCOURSE_API_KEY, or has no user DUELBOT_DISCOURSE_USERNAME.",
                f"Check the username and DUELBOT_DISCOURSE_URL. {self.fetch_again('api_key')}",
            )
            return
        yield ok(f"The key works for @{referee.username} on {NAME}:{self.settings.community}.")
        page = self._page(f"admin/users/{referee.id}/{referee.username}")
        if not referee.is_staff:
            text = "The referee is no moderator, so the forum's posting limits can stop it, and it cannot mute."
            yield failed(text, f"Choose Grant Moderation at {page}.")
        elif forum.staff_record(str(referee.id)) is None:
            yield failed("The key's scope is too narrow to look up or silence users.", self.fetch_again("api_key"))
        elif referee.admin:
            text = "The referee is an admin, so its key can read every PM on the forum."
            yield warning(text, f"Choose Revoke Admin, and Grant Moderation, at {page}.")
        else:
            yield ok("The referee is a moderator, and its key can silence.")

    def probe(self) -> Probe:
        body = b'{"ping":"OK"}'
        return Probe({"X-Discourse-Event": "ping", SIGNATURE_HEADER: signature(self.settings, body)}, body)

    def _page(self, path: str) -> str:
        return f"{self.settings.url.rstrip('/')}/{path}"


INSTALLER = DiscourseInstaller
