"""The chat port: what comes in from a platform, and what the engine asks of one."""

import re
from collections.abc import Sequence
from typing import Literal, Protocol

from msgspec import Struct

from engine.text.messages import Line, Message
from engine.text.people import Destination, Person, Place, Reply

TOO_LARGE = "too large"
"""The code with which `Chat.fetch` refuses an attachment for its size."""
NO_ACCESS = "no access"
"""The code for a bot that is not allowed to read files."""

_TAKES_A_FILE = re.compile(r"\s*mod\s+(?:game|import)(?!\S)", re.IGNORECASE)


def takes_a_file(parts: Sequence[str | Person]) -> bool:
    """Whether a code block after this command is an attachment. After any other, it is part of the text."""
    return bool(parts and isinstance(parts[0], str) and _TAKES_A_FILE.match(parts[0]))


class Attachment(Struct, frozen=True, omit_defaults=True):
    """A file that came with a command, or a pasted code block, which has no name. `Chat.fetch` gives its content."""

    name: str
    size: int = 0
    """In bytes, as the platform states it, or 0."""
    ref: str = ""
    """What its adapter needs to fetch it. It is never logged, and never holds our token."""
    text: str = ""
    """The content, if it came inline as text."""


class Request(Struct, frozen=True, kw_only=True):
    """One command from one person."""

    delivery: str
    """The same on every redelivery of this request, and on no other request from this platform."""
    sender: Person
    parts: tuple[str | Person, ...]
    """All from just after the trigger to the end of the message, decoded, with a `Person` in place of each mention.

    The first line is the command, without any bold or italics around it. A mention of the bot has `is_bot` set.
    """
    attachments: tuple[Attachment, ...] = ()
    """The sender's files, and then, if the command `takes_a_file`, its first code block, which `parts` leaves out."""
    preamble: str = ""
    """On a forum, what the author wrote before the command's line."""
    community: str | None
    """None where a private conversation belongs to no community."""
    place: Place | None
    """None in a private conversation with the bot."""
    reply: Reply
    """Reaches the sender as privately as the platform allows. It must be private if `private` is set."""
    private: bool
    """Whether nobody else saw the command, as with a slash command, a button or a direct message."""
    inline: int = 0
    """How many plain characters of answer fit in the HTTP response. Longer answers and files go by `reply`."""
    needs_answer: bool = False
    """Whether the platform shows the sender something in any case, so that silence would pass for success."""
    toast: bool = False
    """Whether an inline answer is a passing notice that cannot carry buttons."""
    pressed: bool = False
    """Whether it came from a button."""
    overheard: bool = False
    """Whether it may be meant for another bot, so that an unknown command gets no answer."""
    suggesting: bool = False
    """Whether the sender is still typing: nothing changes, and the answer's buttons are their legal moves."""
    cannot_post: bool = False
    """Whether the platform says that we cannot post in `place`, so that no duel should start there."""
    wordy: bool = False
    """Whether the platform makes people pad their posts, so that stray words after a command are ignored."""
    sent_at: int | None = None
    """When it was sent, in Unix seconds, if the platform says."""
    is_admin: bool | None = None
    """Whether the sender runs the community. None leaves it to `Chat.is_admin`, if it comes to matter."""
    anonymous: bool = False
    """Whether `sender` is a stand-in shared by many people. It can be an admin, and never a player."""
    replying_to: Person | None = None
    """The author of the message that this one answers, who can stand for a missing `@player`."""
    caution: Line | None = None
    """A limit that the platform puts on this sender's playing. They are told of it once, in private."""

    @property
    def postable_place(self) -> Place | None:
        """Where it was sent, if news can be posted there."""
        return None if self.cannot_post else self.place


class Migration(Struct, frozen=True):
    """News that a community has a new id on its platform."""

    platform: str
    old: str
    new: str


class Joined(Struct, frozen=True):
    """News that the bot is in a community, and can speak in `place`. It can come any number of times."""

    place: Place
    may_be_migration: bool = False
    """Whether it may only be a known community under a new id, whose `Migration` is about to follow."""


class Post(Struct, frozen=True, kw_only=True):
    id: str
    """At most 25 ASCII letters and digits, and the same on every attempt."""
    to: Destination
    message: Message
    in_series: bool = False
    """Whether it continues one duel: it joins that duel's thread, and the last post's buttons are spent."""
    is_answer: bool = False
    """Whether it is the answer that the response to a request said would follow."""
    is_retry: bool = False
    """Whether an earlier attempt may have arrived."""


Memo = dict[str, str]
"""An adapter's own notes on one series or private conversation. It starts empty.

Under `thread` it keeps the `Place.thread` of a thread that the series has begun, which the engine reads too.
"""

MuteOutcome = Literal["done", "unsupported", "refused", "already penalised", "too late", "too long"]


class TryLater(Exception):
    """A passing fault. `code` is safe to log: it holds no token, URL or message text."""

    def __init__(self, code: str, seconds: float | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.seconds = seconds


class Undeliverable(Exception):
    """A fault that trying again will not mend. `code` is safe to log."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code


class Moved(Exception):
    """The destination's community has a new id, and the post must go to `place` instead."""

    def __init__(self, place: Place) -> None:
        super().__init__("moved")
        self.place = place


class Chat(Protocol):
    """Any method can raise `TryLater` or `Undeliverable`."""

    mutes_expire: bool
    """Whether the platform ends a mute by itself. If not, `unmute` is called when its time has come."""

    def send(self, post: Post, memo: Memo) -> None:
        """Deliver a post, in several messages if it is long. Changes to `memo` are kept, even on failure."""

    def omits_names(self) -> bool:
        """Whether its requests leave out the sender's name, so that only `look_up` shows a change."""

    def is_admin(self, community: str, person: Person) -> bool: ...

    def look_up(self, community: str, person: Person) -> Person | None:
        """Fill in what a mention or payload left out, if the platform can. None means that nobody has the name."""

    def mute(self, community: str, person: Person, until: int, reason: str) -> MuteOutcome:
        """Silence a person until a time, never for good, and never in place of a moderator's own penalty."""

    def unmute(self, community: str, person: Person, until: int) -> MuteOutcome:
        """Lift the mute that we set to end at `until`, and no other."""

    def fetch(self, attachment: Attachment, most: int) -> bytes:
        """Its content, if that is at most `most` bytes. It fails with `TryLater` or `Undeliverable`.

        It can take seconds, so no webhook waits for it.
        """

    def fetch_text(self, attachment: Attachment, most: int) -> str:
        """As `fetch`, in whatever encoding it was saved. What is not text gets a `Refusal`."""

    def missed(self, since: int) -> Sequence[Request]:
        """Commands posted since a time, oldest first, on a platform that can lose webhooks."""
