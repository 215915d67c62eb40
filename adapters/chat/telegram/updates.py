"""The parts of Telegram's Update that we read, under Telegram's own names."""

from msgspec import Struct, field

from adapters.chat.telegram.settings import NAME
from engine.text.people import Person, Place

_SYSTEM_ACCOUNTS = (777000, 1087968824, 136817688, 1271266957, 489000, 5434988373)
"""Those for Telegram itself, anonymous admins, channels, replies, codes and anti-spam. Not all are flagged as bots."""

COMMENTS = "under "
"""It starts a `Place.thread` that is no topic, but the replies to one message."""


class User(Struct, frozen=True):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""

    @property
    def person(self) -> Person:
        name = f"{self.first_name} {self.last_name}".strip()
        return Person(NAME, str(self.id), name, self.username.lower(), self.is_bot or self.id in _SYSTEM_ACCOUNTS)


class Chat(Struct, frozen=True):
    id: int
    type: str
    title: str = ""

    @property
    def is_group(self) -> bool:
        return self.type in ("group", "supergroup")

    def place(self, thread: str = "") -> Place | None:
        return Place(NAME, str(self.id), str(self.id), thread) if self.is_group else None


class Entity(Struct, frozen=True):
    """A marked stretch of text, measured in UTF-16 code units."""

    type: str
    offset: int
    length: int
    user: User | None = None


class Document(Struct, frozen=True):
    file_id: str
    file_name: str = ""
    file_size: int = 0


class ChatMessage(Struct, frozen=True):
    message_id: int
    date: int
    chat: Chat
    author: User | None = field(name="from", default=None)
    sender_chat: Chat | None = None
    text: str = ""
    entities: tuple[Entity, ...] = ()
    caption: str = ""
    caption_entities: tuple[Entity, ...] = ()
    document: Document | None = None
    message_thread_id: int | None = None
    is_topic_message: bool = False
    reply_to_message: "ChatMessage | None" = None
    forum_topic_created: object = None
    forward_origin: object = None
    is_automatic_forward: bool = False
    via_bot: object = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    new_chat_members: tuple[User, ...] = ()
    group_chat_created: bool = False

    @property
    def topic(self) -> str:
        """A plain chain of replies has a thread id too, and Telegram refuses a message sent to that."""
        return str(self.message_thread_id) if self.is_topic_message and self.message_thread_id else ""

    @property
    def place(self) -> Place | None:
        return self.chat.place(self.topic or self._comments)

    @property
    def _comments(self) -> str:
        """A channel's post is forwarded to its group, and the replies there are its comments.

        A reply to a reply does not show what its chain began with, so that is left for the sender to find out.
        """
        earlier, first = self.reply_to_message, self.message_thread_id
        if earlier and earlier.is_automatic_forward:
            return f"{COMMENTS}{earlier.message_id}"
        return f"{COMMENTS}{first}" if earlier and first and first != earlier.message_id else ""

    @property
    def is_passed_on(self) -> bool:
        return self.forward_origin is not None or self.is_automatic_forward or self.via_bot is not None

    @property
    def is_anonymous(self) -> bool:
        return self.sender_chat is not None


class CallbackQuery(Struct, frozen=True):
    """A press on a button."""

    id: str
    presser: User = field(name="from")
    data: str = ""
    message: ChatMessage | None = None


class ChatMember(Struct, frozen=True):
    status: str
    is_member: bool = True
    can_send_messages: bool = True

    @property
    def can_speak(self) -> bool:
        return self.status not in ("left", "kicked") and self.is_member and self.can_send_messages


class ChatMemberUpdated(Struct, frozen=True):
    chat: Chat
    new_chat_member: ChatMember


class Update(Struct, frozen=True):
    """`edited_message` is left out on purpose: an edit never runs a command."""

    update_id: int
    message: ChatMessage | None = None
    callback_query: CallbackQuery | None = None
    my_chat_member: ChatMemberUpdated | None = None
