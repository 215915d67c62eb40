"""Authenticating an interaction, and reading it as a request."""

import re
import sys

from adapters.chat.attachments import Typed, code_block, inline, with_block
from adapters.chat.discord import form, slash_command
from adapters.chat.discord.permissions import can_post, runs_the_server
from adapters.chat.discord.rendering import INLINE, command_behind
from adapters.chat.discord.settings import NAME, Settings
from adapters.chat.discord.shapes import Argument, Channel, Data, Interaction, Kind, Member, Resolved
from adapters.chat.emphasis import command_in
from adapters.chat.mentions import Parts, with_people
from adapters.chat.payloads import Malformed, decode, is_recent
from adapters.chat.platform import Response, Webhook, json_response
from engine.ports.chat import Attachment, Request
from engine.text.people import Person, Place, Reply

_PING, _COMMAND, _PRESS, _AUTOCOMPLETE, _FORM = 1, 2, 3, 4, 5
_USER_OPTION = 6
_NOT_WORDS = (slash_command.FILE.name, slash_command.FORM.name)
_THREADS = (10, 11, 12)
_EPOCH_MS = 1_420_070_400_000

_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
_CUSTOM_EMOJI = re.compile(r"<a?(:\w{1,32}:)[0-9]{1,20}>")


def is_authentic(webhook: Webhook, public_key: str) -> bool:
    from nacl.exceptions import BadSignatureError
    from nacl.signing import VerifyKey

    timestamp = webhook.headers.get("x-signature-timestamp", "")
    if not is_recent(timestamp, webhook.received_at):
        return False
    try:
        signature = bytes.fromhex(webhook.headers.get("x-signature-ed25519", ""))
        VerifyKey(bytes.fromhex(public_key)).verify(timestamp.encode() + webhook.body, signature)
    except (BadSignatureError, ValueError):
        return False
    return True


def read(webhook: Webhook, settings: Settings) -> Request | Response:
    kind = decode(webhook.body, Kind).type
    if kind == _PING:
        return json_response({"type": _PING})
    if kind not in (_COMMAND, _PRESS, _AUTOCOMPLETE, _FORM):
        return Response()
    interaction = decode(webhook.body, Interaction)
    data, bot = interaction.data, settings.application_id
    if kind == _PRESS:
        return _request(interaction, Typed((command_behind(data.custom_id),)), settings)
    if kind == _FORM:
        return _request(interaction, _from_form(data, bot), settings) if data.custom_id == form.ID else Response()
    if data.name != slash_command.NAME:
        return Response()
    text, resolved = _typed(data.options[0], bot) if data.options else "", data.resolved or Resolved()
    files = [Attachment(file.filename, file.size, file.url) for file in resolved.attachments.values()]
    if not files and _asks_for_form(data):
        return json_response(form.opening(text))
    typed = with_block(text, code_block(text), lambda kept: _parts(kept, resolved, bot))
    return _request(interaction, Typed(typed.parts, (*files, *typed.attachments)), settings)


def _asks_for_form(data: Data) -> bool:
    given = data.options[0].options if data.options else []
    return any(argument.name == slash_command.FORM.name and argument.value is True for argument in given)


def _from_form(data: Data, bot: str) -> Typed:
    """The text needs no fences, but may have been copied with them."""
    command, text = form.filled_in(data)
    block = code_block(text)
    pasted = block.text if block and not block.cut_from(text) else text
    return Typed(_parts(command_in(command.strip(), _trigger(bot)), Resolved(), bot), (inline("", pasted),))


def _request(interaction: Interaction, typed: Typed, settings: Settings) -> Request:
    member = interaction.member
    user = member.user if member else interaction.user
    if user is None:
        raise Malformed("the interaction has no user")
    place = _place(interaction)
    sent_at = ((int(interaction.id) >> 22) + _EPOCH_MS) // 1000
    route = {"token": interaction.token, "user": user.id, "at": str(sent_at)}
    return Request(
        delivery=interaction.id,
        sender=user.person(member),
        parts=typed.parts,
        attachments=typed.attachments,
        community=interaction.guild_id,
        place=place,
        reply=Reply(NAME, route | {"pressed": "yes"} if interaction.type == _PRESS else route),
        private=True,
        inline=_inline(interaction),
        needs_answer=interaction.type != _PRESS,
        pressed=interaction.type == _PRESS,
        suggesting=interaction.type == _AUTOCOMPLETE,
        cannot_post=_is_closed(place, interaction.app_permissions),
        sent_at=sent_at,
        is_admin=_is_mod(member, settings) if member else None,
    )


def _inline(interaction: Interaction) -> int:
    """Suggestions cannot come later. A locked thread can refuse our response, and we would never hear of it."""
    if interaction.type == _AUTOCOMPLETE:
        return sys.maxsize
    thread = interaction.channel and interaction.channel.thread_metadata
    return 0 if thread and thread.locked else INLINE


def _is_mod(member: Member, settings: Settings) -> bool:
    return runs_the_server(int(member.permissions)) or not settings.mod_role_ids.isdisjoint(member.roles)


def _place(interaction: Interaction) -> Place | None:
    channel = interaction.channel or Channel()
    here = channel.id or interaction.channel_id
    if interaction.guild_id is None or here is None:
        return None
    if channel.type in _THREADS:
        return Place(NAME, interaction.guild_id, channel.parent_id or here, thread=here)
    return Place(NAME, interaction.guild_id, here)


def _is_closed(place: Place | None, permissions: str | None) -> bool:
    if place is None or permissions is None:
        return False
    return not can_post(int(permissions), in_thread=bool(place.thread))


def _typed(subcommand: Argument, bot: str) -> str:
    """The command, and under it the role-play. Discord lists options in the order that they were filled in."""
    known = slash_command.SUBCOMMANDS.get(subcommand.name)
    order = {option.name: index for index, option in enumerate(known.options if known else ())}
    arguments = sorted(subcommand.options, key=lambda argument: order.get(argument.name, len(order)))
    values = {argument.name: _value(argument) for argument in arguments if argument.name not in _NOT_WORDS}
    roleplay = values.pop(slash_command.ROLEPLAY.name, "")
    name = [] if subcommand.name == slash_command.CATCH_ALL else [subcommand.name]
    command = command_in(" ".join([*name, *values.values()]).strip(), _trigger(bot))
    return f"{command}\n{roleplay}" if roleplay else command


def _value(argument: Argument) -> str:
    return f"<@{argument.value}>" if argument.type == _USER_OPTION else str(argument.value)


def _trigger(bot: str) -> re.Pattern[str]:
    """People paste whole commands into `/duel do`."""
    return re.compile(rf"/{slash_command.NAME}(\s+{slash_command.CATCH_ALL})?(?!\S)|<@!?{bot}>", re.IGNORECASE)


def _parts(typed: str, resolved: Resolved, bot: str) -> Parts:
    text = _CUSTOM_EMOJI.sub(r"\1", typed)
    return with_people(
        text, ((*found.span(), _mentioned(found[1], resolved, bot)) for found in _MENTION.finditer(text))
    )


def _mentioned(user_id: str, resolved: Resolved, bot: str) -> Person:
    user = resolved.users.get(user_id)
    return user.person(resolved.members.get(user_id)) if user else Person(NAME, user_id, is_bot=user_id == bot)
