"""Turning an Update into a request, whether it came by webhook or by polling."""

from adapters.chat.payloads import decode
from adapters.chat.platform import Response
from adapters.chat.telegram import presses
from adapters.chat.telegram.settings import NAME, Settings
from adapters.chat.telegram.typed import find_command
from adapters.chat.telegram.updates import ChatMemberUpdated, ChatMessage, Update
from engine.ports.chat import Attachment, Joined, Migration, Request
from engine.text.people import Person, Reply


def read_update(body: bytes, settings: Settings) -> Request | Migration | Joined | Response:
    """A `Response` with a body is a Bot API call, named by its `method`."""
    update = decode(body, Update)
    delivery = f"{settings.bot_id}:{update.update_id}"
    if update.callback_query:
        return presses.read(update.callback_query, delivery)
    if message := update.message:
        return _migration(message) or _added(message, settings) or _request(message, delivery, settings) or Response()
    return (_admitted(update.my_chat_member) if update.my_chat_member else None) or Response()


def _added(message: ChatMessage, settings: Settings) -> Joined | None:
    """This notice comes before any command, and never from a migration, but a large group does not get it."""
    is_us = message.group_chat_created or any(str(user.id) == settings.bot_id for user in message.new_chat_members)
    return Joined(place) if is_us and (place := message.chat.place()) else None


def _admitted(change: ChatMemberUpdated) -> Joined | None:
    """A group that becomes a supergroup sends this too, and can do so before it tells of the migration."""
    place = change.chat.place() if change.new_chat_member.can_speak else None
    return Joined(place, may_be_migration=change.chat.type == "supergroup") if place else None


def _migration(message: ChatMessage) -> Migration | None:
    if message.migrate_to_chat_id:
        return Migration(NAME, old=str(message.chat.id), new=str(message.migrate_to_chat_id))
    if message.migrate_from_chat_id:
        return Migration(NAME, old=str(message.migrate_from_chat_id), new=str(message.chat.id))
    return None


def _request(message: ChatMessage, delivery: str, settings: Settings) -> Request | None:
    place, private = message.place, message.chat.type == "private"
    sender = _sender(message)
    if sender is None or message.is_passed_on or not (place or private):
        return None
    command = find_command(message, settings)
    if command is None:
        return None
    speaks_for_the_group = message.sender_chat is not None and message.sender_chat.id == message.chat.id
    return Request(
        delivery=delivery,
        sender=sender,
        parts=command.parts,
        attachments=(*_documents(message, sender), *command.attachments),
        community=place.community if place else None,
        place=place,
        reply=Reply(NAME, {"chat": str(message.chat.id), "topic": message.topic, "message": str(message.message_id)}),
        private=private,
        overheard=not (private or command.is_addressed),
        sent_at=message.date,
        is_admin=speaks_for_the_group if message.is_anonymous else None,
        anonymous=message.is_anonymous,
        replying_to=_replying_to(message),
    )


def _sender(message: ChatMessage) -> Person | None:
    """Whoever hides behind a chat goes by that chat's id, since the account that sends for them serves every group."""
    if message.sender_chat:
        return Person(NAME, str(message.sender_chat.id), message.sender_chat.title)
    return message.author.person if message.author and not message.author.person.is_bot else None


def _documents(message: ChatMessage, sender: Person) -> list[Attachment]:
    """The message's own, and then that of the sender's message which it answers."""
    earlier = message.reply_to_message
    author = _sender(earlier) if earlier else None
    documents = [message.document, earlier.document if earlier and author and author.id == sender.id else None]
    return [Attachment(each.file_name or "file", each.file_size, each.file_id) for each in documents if each]


def _replying_to(message: ChatMessage) -> Person | None:
    """In a topic, a message that answers nothing points at the notice that opened the topic."""
    earlier = message.reply_to_message
    if earlier is None or earlier.forum_topic_created is not None or earlier.is_anonymous:
        return None
    return _sender(earlier)
