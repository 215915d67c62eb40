"""The parts of Telegram's Update that we read, under Telegram's own names."""

from msgspec import Struct, field

from adapters.chat.telegram.settings import NAME
from engine.text.people import Person, Place

_SHARED_ACCOUNTS = (1087968824, 136817688, 777000)
"""They send for every anonymous admin, for everyone who posts as a channel, and for Telegram itself."""


class User(Struct, frozen=True):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""

    @property
    def person(self) -> Person:
        name = f"{self.first_name} {self.last_name}".strip()
        return Person(NAME, str(self.id), name, self.username.lower(), self.is_bot)


class Chat(Struct, frozen=True):
    id: int
    type: str
    title: str = ""

    @property
    def is_group(self) -> bool:
        return self.type in ("group", "supergroup")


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

    @property
    def topic(self) -> str:
        """A plain chain of replies has a thread id too, and Telegram refuses a message sent to that."""
        return str(self.message_thread_id) if self.is_topic_message and self.message_thread_id else ""

    @property
    def place(self) -> Place | None:
        return Place(NAME, str(self.chat.id), str(self.chat.id), self.topic) if self.chat.is_group else None

    @property
    def is_passed_on(self) -> bool:
        return self.forward_origin is not None or self.is_automatic_forward or self.via_bot is not None

    @property
    def is_anonymous(self) -> bool:
        return self.sender_chat is not None or (self.author is not None and self.author.id in _SHARED_ACCOUNTS)


class CallbackQuery(Struct, frozen=True):
    """A press on a button."""

    id: str
    presser: User = field(name="from")
    data: str = ""
    message: ChatMessage | None = None


class Update(Struct, frozen=True):
    """`edited_message` is left out on purpose: an edit never runs a command."""

    update_id: int
    message: ChatMessage | None = None
    callback_query: CallbackQuery | None = None
