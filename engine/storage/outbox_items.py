"""What the outbox holds. A queue is one partition, whose outbox items go out in order."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from engine.ports.chat import Memo, Request
from engine.ports.store import Key
from engine.ports.timers import Alarm
from engine.storage.records import Record, short_hash
from engine.text.messages import Message, line
from engine.text.people import Destination, Direct, Person, Place, Reply
from engine.text.words import DAY, MINUTE

OUTBOX = "outbox#"
HEAD = "head"
BACK_OFF = "back-off#"
ALARM_QUEUE = "alarm"
ANSWER_QUEUE = "answer"
POST_QUEUE = "post"
STUCK_AFTER = 2 * MINUTE
KEPT_ASIDE = 30 * DAY


class Send(Struct, frozen=True, omit_defaults=True, tag="send"):
    to: Destination
    message: Message
    duel: str = ""
    """The duel whose series of posts this continues."""
    is_notice: bool = False
    """Whether it starts a clock, so that the time which it spends undelivered is owed to the player."""
    fallback: tuple[Direct, ...] = ()
    """Who gets it privately if `to` fails for good."""
    chat: str = ""
    """For an answer, the chat that it is bound for, since only an adapter reads a `Reply`."""
    can_wait: bool = False
    """Whether a member caused it with a command that nobody was waiting for."""

    def redirected(self, to: Direct) -> "Send":
        why = line("I cannot post where this duel is played, so this is private. Ask an admin to invite me there.")
        return replace(self, to=to, fallback=(), message=replace(self.message, blocks=(*self.message.blocks, why)))


class Arm(Struct, frozen=True, tag="arm"):
    alarm: Alarm


class PlatformMute(Struct, frozen=True, tag="silence"):
    """The platform's own mute, in the community of `place`, where the outcome is announced."""

    player: str
    place: Place
    until: int
    reason: str


class PlatformUnmute(Struct, frozen=True, tag="unsilence"):
    player: str
    place: Place


class PlatformMuteEnd(Struct, frozen=True, tag="end-silence"):
    """The end of a mute that does not expire. It names the account, which its player may no longer have."""

    player: str
    person: Person
    place: Place
    until: int


PlatformCall = Send | PlatformMute | PlatformUnmute | PlatformMuteEnd
"""What a platform is asked to do, under a lease and with retries."""
Effect = PlatformCall | Arm


class OutboxItem(Record):
    stored_as: ClassVar = "letter"
    address: ClassVar = (OUTBOX + "{league}#{lane}", "item#{order:012d}#{id}")
    punctual: ClassVar = False

    league: str
    lane: str
    """The name of its queue."""
    order: int
    """The number of the post in its duel, or else the time."""
    id: str
    written_at: int
    effect: Effect

    def due(self) -> int:
        return self.written_at + STUCK_AFTER


class OutboxQueue(Record):
    """The courier's lease and notes. Its name sorts before the outbox items', so one query reads both."""

    stored_as: ClassVar = "lane"
    address: ClassVar = (OUTBOX + "{league}#{lane}", HEAD)

    league: str
    lane: str
    busy_until: int = 0
    trying: str = ""
    attempts: int = 0
    done: str = ""
    """An outbox item that has been dealt with, and may not have been deleted yet."""
    memo: Memo = {}
    redirect: Place | None = None
    notice: int = 0
    """The order of the last turn notice that was dealt with."""
    notice_arrived_at: int | None = None
    """None if that notice failed for good."""
    kept_until: int | None = None
    has_renewed_names: bool = False
    """Whether its duel's players have been looked up, where the platform omits names."""

    @property
    def is_retrying(self) -> bool:
        """Whether an earlier attempt at the outbox item in hand may have gone through."""
        return self.attempts > 1

    def expires(self) -> int | None:
        return self.kept_until


class Waiter(Struct, frozen=True, array_like=True):
    queue: str
    """Its partition."""
    urgency: int


class BackOff(Record):
    """A chat that has refused a call, and the queues that wait for it. It goes when they have all got through."""

    stored_as: ClassVar = "back-off"
    address: ClassVar = (BACK_OFF + "{chat}", "back-off")

    chat: str
    since: int = 0
    until: int = 0
    failures: int = 0
    """How many calls in a row it has refused."""
    waiting: list[Waiter] = []
    """In the order of their turns."""

    def end(self, now: int) -> int:
        """One that began in the future is from a clock that was wrong, and is over."""
        return now if self.since > now + MINUTE else self.until

    def expires(self) -> int:
        return self.until + DAY


class SetAside(Record):
    """An outbox item that failed for good, kept so that a mod can see its error and send it again."""

    stored_as: ClassVar = "set-aside"
    address: ClassVar = ("aside#{league}", "{id}")

    league: str
    id: str
    at: int
    error: str
    letter: str
    """The outbox item's body as it was stored, which may be unreadable. It is empty if it was too large to keep."""
    letter_format: int = 1

    def expires(self) -> int:
        return self.at + KEPT_ASIDE


def queue_name(to: Destination, duel: str = "") -> str:
    match to:
        case Place():
            where = [to.platform, to.community, to.channel, to.thread]
        case Direct():
            where = [to.person.account]
        case Reply():
            where = [to.platform, *to.route.values()]
    return f"{duel or POST_QUEUE}#{short_hash(*where, length=12)}"


def answer_to(request: Request, answer: Message) -> tuple[str, Send]:
    """An answer and its queue. Each member has one queue for a chat, so that they take turns with the others."""
    sender, place = request.sender, request.place
    chat = _chat_at(place if place and not request.private else Direct(sender.platform, "", sender))
    return f"{ANSWER_QUEUE}#{short_hash(chat, sender.account, length=12)}", Send(request.reply, answer, chat=chat)


def chat_of(call: PlatformCall) -> str:
    """Names what a rate limit covers: a channel with its threads, a private conversation, or a community's mutes."""
    if isinstance(call, Send):
        return call.chat or _chat_at(call.to)
    return _chat_at(replace(call.place, channel="")) + ":mutes"


def _chat_at(to: Destination) -> str:
    whole = replace(to, thread="") if isinstance(to, Place) else to
    return f"{to.platform}:{queue_name(whole).partition('#')[2]}"


def urgency(effect: Effect) -> int:
    """Turn notices and results go before other news, and last goes whatever one member can cause at will."""
    if not isinstance(effect, Send) or effect.chat or effect.can_wait:
        return 0
    return 2 if effect.duel else 1


def mute_queue(player: str) -> str:
    return f"silence#{player}"


def queue_key(league: str, queue: str) -> Key:
    return OutboxQueue.key_of(league=league, lane=queue)


def is_alarm_queue(partition: str) -> bool:
    return partition.split("#")[2:3] == [ALARM_QUEUE]
