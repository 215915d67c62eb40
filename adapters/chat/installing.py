"""A platform's side of `duelbot setup`, `doctor` and `serve`. No webhook ever imports it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar, Generic, Literal, Protocol
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import asdict

from adapters.chat import http
from adapters.chat.platform import Deliver, Platform, S
from engine.ports.chat import TryLater, Undeliverable

Values = Mapping[str, str]
"""A platform's settings as they were given, by field name. Any of them can be missing or wrong."""


class Finding(Struct, frozen=True):
    """One line for the operator. It never holds a secret."""

    verdict: Literal["ok", "warning", "failed"]
    text: str
    mend: str = ""


class Step(Struct, frozen=True):
    """Something that only the operator can do."""

    text: str
    to_copy: str = ""


class Need(Struct, frozen=True):
    """A setting that the operator has to fetch or make up."""

    field: str
    where: str
    """Where its value comes from, as an instruction."""
    fresh: Callable[[], str] | None = None
    """Makes a value, for a secret that is ours to choose."""
    webhooks_only: bool = False
    polling_only: bool = False


class Probe(Struct, frozen=True):
    """A webhook that changes nothing, and the status that a healthy service answers it with."""

    headers: Mapping[str, str]
    body: bytes
    status: int = 200


START_DUELBOT = Step(
    "Start duelbot with these settings, unless it is running with them. For AWS, run `duelbot setup aws`. "
    "On this machine, run `duelbot serve`, with DUELBOT_STORE set to a file such as duelbot.db."
)
START_POLLING = Step("Start duelbot, and leave it running.", "duelbot serve")


def ok(text: str) -> Finding:
    return Finding("ok", text)


def warning(text: str, mend: str) -> Finding:
    return Finding("warning", text, mend)


def failed(text: str, mend: str) -> Finding:
    return Finding("failed", text, mend)


class Poller(Protocol):
    """Fetches what would otherwise come by webhook."""

    platform: Platform[Any]
    """The adapter that verifies what the poller hands over."""
    can_hear: bool
    """Whether the last poll got through, and all that it brought was taken. While it is false, nobody is forfeited."""

    def poll(self, deliver: Deliver) -> float:
        """Hand each event to `deliver`, from any thread. Returns the seconds to rest."""


class Installer(ABC, Generic[S]):
    """Any method that calls the platform can raise `TryLater` or `Undeliverable`, which `explain` puts in words."""

    name: ClassVar[str]
    title: ClassVar[str]
    needs: ClassVar[tuple[Need, ...]]
    credential: ClassVar[str]
    """The need that authenticates our calls."""
    bad_credential: ClassVar[Collection[str]]
    """The codes of the faults which mean that it is refused."""
    address: ClassVar[str] = "api_url"
    """The setting that says where our calls go."""

    def __init__(self, settings: S, public_url: str, clock: Callable[[], int]) -> None:
        self.settings = settings
        self.public_url = public_url
        self.clock = clock

    @classmethod
    def first_steps(cls, public_url: str) -> Iterator[Step]:
        """What comes before there are any settings to fetch."""
        yield from ()

    @classmethod
    def learn(cls, values: Values) -> Values:
        """The missing settings that the platform can tell us."""
        return {}

    @classmethod
    def check_early(cls, values: Values) -> Iterator[Finding]:
        """Check what has been fetched while other needs are missing, unless `learn` does."""
        yield from ()

    @classmethod
    def polls(cls, values: Values, public_url: str) -> bool:
        """Whether `duelbot serve` fetches its events, so that it needs no webhook."""
        return False

    @classmethod
    def missing(cls, values: Values, *, polls: bool) -> list[Need]:
        """What is still to be fetched, for polling or else for webhooks."""
        needs = (need for need in cls.needs if not (need.webhooks_only if polls else need.polling_only))
        return [need for need in needs if need.field not in values]

    @classmethod
    def needs_public_url(cls, values: Values) -> bool:
        return not cls.polls(values, "")

    @abstractmethod
    def set_up(self) -> Iterator[Finding | Step]:
        """Do all that the platform's API allows, and name the rest. It is safe to repeat."""

    def remove_webhook(self) -> Iterator[Finding]:
        """Make way for polling. A platform that has this method gets `--remove-webhook`."""
        yield from ()

    @abstractmethod
    def check(self, communities: Collection[str]) -> Iterator[Finding]:
        """Check the token, the permissions and the platform's side of the webhook. It changes nothing."""

    @abstractmethod
    def probe(self) -> Probe | None:
        """None if the settings allow no webhook."""

    def start(self, tell: Callable[[str], None]) -> Poller | None:
        """As `duelbot serve` starts: its poller, if it polls. `tell` reaches the operator."""
        return None

    @classmethod
    def variable(cls, field: str) -> str:
        return f"DUELBOT_{cls.name}_{field}".upper()

    @classmethod
    def fetch_again(cls, field: str) -> str:
        where = next(need.where for need in cls.needs if need.field == field)
        return f"{where} Put it in {cls.variable(field)}."

    @classmethod
    def explain(cls, fault: TryLater | Undeliverable) -> Finding:
        if fault.code in cls.bad_credential:
            refusal = f"{cls.title} refuses {cls.variable(cls.credential)} ({fault.code})."
            return failed(refusal, cls.fetch_again(cls.credential))
        return failed(
            f"A call to {cls.title} failed ({fault.code}).",
            f"Check this machine's connection, and {cls.variable(cls.address)} if it is set. Then try again.",
        )

    @staticmethod
    def elsewhere(url: str) -> str:
        """Names someone else's webhook by its host alone, since its path often holds a token."""
        return f"another address, on {urlsplit(url).netloc.rpartition('@')[2]}"

    def webhook_is_set(self, called: str, before: str | None) -> Finding:
        was = f" It was {self.elsewhere(before)}." if before and before != self.webhook_url else ""
        return ok(f"The {called} is {self.webhook_url}.{was}")

    @property
    def is_polling(self) -> bool:
        return self.polls(asdict(self.settings), self.public_url)

    @property
    def webhook_url(self) -> str:
        return f"{self.public_url or '<public URL>'}/webhooks/{self.name}"

    @property
    def run_setup(self) -> str:
        return f"Run `duelbot setup {self.name}`."

    def check_our_end(self) -> Iterator[Finding]:
        """Whether the service at the public URL takes this platform's webhooks, with the secret that we hold."""
        probe = self.probe()
        if probe is None or not self.public_url:
            return
        headers = {"Content-Type": "application/json", **probe.headers}
        try:
            answer = f"HTTP {http.call('POST', self.webhook_url, headers=headers, body=probe.body).status}"
        except TryLater as fault:
            answer = f"no answer ({fault.code})"
        if answer == f"HTTP {probe.status}":
            yield ok(f"duelbot answers at {self.webhook_url}.")
            return
        mends = {
            "HTTP 401": "The running service has another secret, or a wrong clock. Restart it with these settings.",
            "HTTP 404": f"The running service does not have {self.variable('*')} settings. Restart it with these.",
        }
        mend = mends.get(answer, "Start duelbot, check that DUELBOT_PUBLIC_URL leads to it, and read its log.")
        yield failed(f"A test webhook to {self.webhook_url} got {answer}.", mend)
