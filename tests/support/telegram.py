"""A stand-in for Telegram: one supergroup, its members' private chats, and the Bot API."""

import itertools
import json
import re
import threading

from tests.support.stand_in import Delivery, Seen, StandIn
from tests.support.telegram_text import detect, read_html, units, visible

TOKEN = "7000000001:stand-in-token"
SECRET = "stand-in-webhook-secret"
BOT = {"id": 7000000001, "is_bot": True, "first_name": "Referee", "username": "RefBot"}
GROUP = -1001234567890
IDS = {"alice": 111, "bobby": 222, "carol": 333, "maude": 444}
NAMES = {number: name for name, number in IDS.items()}

_MEDIA = (
    "messages",
    "audios",
    "documents",
    "photos",
    "videos",
    "video_notes",
    "voice_notes",
    "polls",
    "other_messages",
)
_RIGHTS = ("add_web_page_previews", "react_to_messages", "edit_tag", "change_info", "invite_users", "pin_messages")
PERMISSIONS = (*(f"can_send_{kind}" for kind in _MEDIA), *(f"can_{right}" for right in _RIGHTS), "can_manage_topics")
FOR_EVER = float("inf")

_UNSTYLED = ("code", "pre", "date_time", "mention")
_USER_LINK = "tg://user?id="


class Refused(Exception):
    """An error that a bot can meet through no fault of its own."""

    def __init__(self, status, description, **parameters):
        super().__init__(description)
        self.status, self.parameters = status, parameters


class BrokenRule(Refused):
    def __init__(self, description):
        super().__init__(400, f"Bad Request: {description}")


def account(name):
    return {"id": IDS[name], "is_bot": False, "first_name": name, "username": name}


def error(status, description, **parameters):
    body = {"ok": False, "error_code": status, "description": description}
    return status, {}, body | ({"parameters": parameters} if parameters else {})


class TelegramStandIn(StandIn):
    """It has no rate limit of its own, and a reply's notification to whoever asked does not count as a ping."""

    platform = "telegram"
    has_buttons = True

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.group = {"id": GROUP, "type": "supergroup", "title": "The Arena"}
        self.former_id = None
        self.topics = set()
        self._messages = {}
        """Those that can be replied to, by id."""
        self.started = set(IDS)
        """Who has opened a private chat with the bot."""
        self.banned = set()
        self.bot_is_admin = True
        self._numbers = itertools.count(901)
        self._posted = []
        """Each of the bot's messages: as it is seen, as the API gives it, and its buttons as they were sent."""
        self._presses = {}
        self._documents = {}
        self.profile = BOT | {"can_join_groups": True, "can_read_all_group_messages": False}
        self.bot_member = None
        """What `getChatMember` says of the bot, in place of what follows from `bot_is_admin`."""
        self.menu = []
        self.webhook = {"url": ""}
        self.webhook_secret = ""
        self.unconfirmed = []
        """The updates that wait for `getUpdates`, or that it has given and no offset has confirmed."""
        self._arrival = threading.Condition(self._lock)

    def environment(self):
        settings = {"BOT_TOKEN": TOKEN, "BOT_USERNAME": BOT["username"], "WEBHOOK_SECRET": SECRET, "API_URL": self.url}
        return {f"DUELBOT_TELEGRAM_{name}": value for name, value in settings.items()}

    def say(self, user, text, *, private=False, file=None):
        message = self.message(user, text if private else f"/duel {text}".strip(), private=private)
        if file:
            message |= {"caption": message.pop("text"), "caption_entities": message.pop("entities", [])}
            message["document"] = self.document(*file)
        return self.deliver(user, message=message)

    def paste(self, user, command, text, *, private=False):
        """The app takes the fences off, and marks what was inside them."""
        message = self.message(user, f"{command}\n" if private else f"/duel {command}\n", private=private)
        pre = {"type": "pre", "offset": units(message["text"]), "length": units(text), "language": "toml"}
        message |= {"text": message["text"] + text, "entities": [*message.get("entities", ()), pre]}
        return self.deliver(user, message=message)

    def document(self, name, content):
        file_id = f"BQAC{next(self._numbers)}"
        self._documents[file_id] = content
        return {"file_id": file_id, "file_unique_id": file_id[2:], "file_name": name, "file_size": len(content)}

    def write(self, user, text, *, private=False, **fields):
        """The `Delivery` of a message exactly as it was typed."""
        return self.deliver(user, message=self.message(user, text, private=private, **fields))

    def message(self, user, text, *, private=False, **fields):
        if private:
            self.started.add(user)
        entities = [
            {"type": mark.type, "offset": units(text[: mark.start]), "length": units(text[mark.start : mark.end])}
            for mark in detect(text)
        ]
        message = self._message(account(user), IDS[user] if private else self.group["id"])
        return message | {"text": text} | ({"entities": entities} if entities else {}) | fields

    def deliver(self, user="", **payload):
        headers = {"content-type": "application/json", "x-telegram-bot-api-secret-token": SECRET}
        return Delivery("telegram", headers, json.dumps({"update_id": next(self._numbers), **payload}).encode(), user)

    def queue(self, delivery):
        """Keep a delivery for a bot that polls."""
        with self._arrival:
            self.unconfirmed.append(json.loads(delivery.body))
            self._arrival.notify_all()

    def press(self, user, message, label):
        """A removed button can be pressed too, as on a phone that has not caught up."""
        posted, buttons = next((posted, buttons) for seen, posted, buttons in self._posted if seen is message)
        press = {"id": str(next(self._numbers)), "from": account(user), "chat_instance": "-77", "message": posted}
        self._presses[press["id"]] = user
        return self.deliver(user, callback_query=press | {"data": buttons[label]})

    def forward_from_channel(self):
        """A post of the group's channel, as it appears in the group. Replies to it are its comments."""
        channel = {"id": -1009876543210, "type": "channel", "title": "The Herald"}
        forward = self._message({"id": 777000, "is_bot": False, "first_name": "Telegram"}, self.group["id"])
        forward |= {"sender_chat": channel, "is_automatic_forward": True, "text": "News"}
        return forward

    def replying_to(self, message):
        """The fields of a reply. Its thread is named for the first message of the chain."""
        self._messages[message["message_id"]] = message
        shown = {name: value for name, value in message.items() if name != "reply_to_message"}
        return {"reply_to_message": shown, "message_thread_id": message.get("message_thread_id", message["message_id"])}

    def change_bot(self, status="member", **rights):
        """The `Delivery` that tells the bot of its new standing in the group."""
        change = {"chat": self.group, "from": account("maude"), "date": int(self.clock())}
        change["old_chat_member"] = {"user": BOT, "status": "member" if status in ("left", "kicked") else "left"}
        return self.deliver(my_chat_member=change | {"new_chat_member": {"user": BOT, "status": status, **rights}})

    def add(self, member=BOT):
        """The `Delivery` of the group's notice that someone was added."""
        return self.deliver(message=self._message(account("maude"), self.group["id"]) | {"new_chat_members": [member]})

    def upgrade(self):
        """Give the group a new id, as becoming a supergroup does, and return the two notices of it.

        Telegram also sends what `change_bot` gives, before or after them.
        """
        self.former_id, new_id = self.group["id"], self.group["id"] - 1
        leaving = self._message(account("maude"), self.former_id) | {"migrate_to_chat_id": new_id}
        self.group = self.group | {"id": new_id, "type": "supergroup"}
        arriving = self._message(account("maude"), new_id) | {"migrate_from_chat_id": self.former_id}
        return self.deliver(message=leaving), self.deliver(message=arriving)

    def answered(self, delivery, status, body):
        if status != 200:
            return
        with self._lock:
            if body:
                fields = json.loads(body)
                self._run(fields.pop("method", ""), fields)
            elif "callback_query" in json.loads(delivery.body):
                self.rejected.append("a press was left unanswered")

    def serve(self, call):
        bot, _, method = call.path.rpartition("/")
        if bot == f"/file/bot{TOKEN}/documents":
            return 200, {"Content-Type": "application/octet-stream"}, self._documents[method]
        if bot != f"/bot{TOKEN}":
            return error(401, "Unauthorized")
        return self._run(method, fields_of(call))

    def _run(self, method, fields):
        methods = {
            "answerCallbackQuery": self._answer_press,
            "deleteWebhook": self._set_webhook,
            "editMessageReplyMarkup": self._edit_buttons,
            "getChatAdministrators": self._admins,
            "getChatMember": self._member,
            "getFile": self._file,
            "getMe": lambda: self.profile,
            "getUpdates": self._updates,
            "getWebhookInfo": lambda: {"has_custom_certificate": False, "pending_update_count": 0} | self.webhook,
            "restrictChatMember": self._restrict,
            "sendDocument": self._send_document,
            "sendMessage": self._send_message,
            "setMyCommands": self._set_menu,
            "setWebhook": self._set_webhook,
        }
        try:
            _require(method in methods, f"there is no method {method!r}")
            return 200, {}, {"ok": True, "result": methods[method](**fields)}
        except Refused as refusal:
            if isinstance(refusal, BrokenRule):
                self.rejected.append(str(refusal))
            return error(refusal.status, str(refusal), **refusal.parameters)

    def _file(self, file_id):
        if len(self._documents[file_id]) > 20 * 2**20:
            raise Refused(400, "Bad Request: file is too big")
        return {"file_id": file_id, "file_unique_id": file_id[2:], "file_path": f"documents/{file_id}"}

    def _updates(self, timeout, allowed_updates, offset=0):
        _require(0 < timeout <= 50 and "callback_query" in allowed_updates, "a poll must wait, and ask for presses")
        if self.webhook["url"]:
            raise Refused(409, "Conflict: can't use getUpdates method while webhook is active")
        self.unconfirmed = [update for update in self.unconfirmed if update["update_id"] >= offset]
        with self._arrival:
            self._arrival.wait_for(lambda: self.unconfirmed, 0.02)
        return [update for update in self.unconfirmed if update.keys() & set(allowed_updates)][:100]

    def _set_webhook(self, url="", secret_token="", allowed_updates=None):
        _require(re.fullmatch("[A-Za-z0-9_-]{0,256}", secret_token), "secret token contains unallowed characters")
        if url and not re.match(r"https://[^/:]+(:(443|80|88|8443))?/|http://127\.0\.0\.1:", url):
            raise Refused(400, "Bad Request: bad webhook: An HTTPS URL must be provided for webhook")
        self.webhook = {"url": url} | ({"allowed_updates": allowed_updates} if allowed_updates else {})
        self.webhook_secret = secret_token
        return True

    def _set_menu(self, commands):
        _require(all(re.fullmatch("[a-z0-9_]{1,32}", each["command"]) for each in commands), "BOT_COMMAND_INVALID")
        _require(all(0 < len(each["description"]) <= 256 for each in commands), "bad command description")
        self.menu = [each["command"] for each in commands]
        return True

    def _send_message(self, chat_id, text, parse_mode=None, **options):
        try:
            text, marks = read_html(text) if parse_mode == "HTML" else (text, [])
        except ValueError as fault:
            raise BrokenRule(f"can't parse entities: {fault}") from None
        _require(visible(text).strip(), "message text is empty")
        _require(units(text) <= 4096, "message is too long")
        seen = Seen(self._audience(chat_id), visible(text).strip())
        marks += detect(text, marks)
        _require(len(marks) <= 100, "only 100 entities take effect")
        for mark in marks:
            stretch = visible(text[mark.start : mark.end])
            if mark.type == "mention":
                seen.pings.add(stretch[1:].lower())
            elif mark.url.startswith(_USER_LINK):
                seen.pings.add(NAMES.get(int(mark.url.removeprefix(_USER_LINK)), mark.url))
            elif mark.type not in _UNSTYLED:
                seen.styled.append(stretch)
        return self._post(seen, chat_id, **options)

    def _send_document(self, chat_id, document, **options):
        name, content = document
        _require(name and 0 < len(content) <= 50 * 2**20, "file must be non-empty, named and at most 50 MB")
        return self._post(Seen(self._audience(chat_id), "", files={name: content}), chat_id, **options)

    def _post(self, seen, chat_id, message_thread_id=None, reply_markup=None, reply_parameters=None, **_):
        message = self._message(BOT, chat_id)
        if earlier := self._messages.get((reply_parameters or {}).get("message_id")):
            message |= self.replying_to(earlier)
            seen.thread = str(message["message_thread_id"])
        if message_thread_id is not None:
            if message_thread_id not in self.topics:
                raise Refused(400, "Bad Request: message thread not found")
            seen.thread = str(message_thread_id)
            message |= {"message_thread_id": message_thread_id, "is_topic_message": True}
        seen.buttons = _buttons(reply_markup)
        self.seen.append(seen)
        self._posted.append((seen, message, dict(seen.buttons)))
        return message

    def _edit_buttons(self, chat_id, message_id, reply_markup=None):
        self._audience(chat_id)
        for seen, message, _ in self._posted:
            if (message["chat"]["id"], message["message_id"]) == (chat_id, message_id):
                if seen.buttons == _buttons(reply_markup):
                    raise Refused(400, "Bad Request: message is not modified")
                seen.buttons = _buttons(reply_markup)
                return message
        raise Refused(400, "Bad Request: message to edit not found")

    def _answer_press(self, callback_query_id, text="", show_alert=False):
        _require(units(text) <= 200, "MESSAGE_TOO_LONG")
        if callback_query_id not in self._presses:
            raise Refused(400, "Bad Request: query is too old and response timeout expired or query ID is invalid")
        user = self._presses.pop(callback_query_id)
        if text:
            self.seen.append(Seen(user, text))
        return True

    def _admins(self, chat_id):
        return [self._member(chat_id, IDS["maude"])]

    def _member(self, chat_id, user_id):
        self._audience(chat_id)
        if user_id == BOT["id"]:
            admin = {"status": "administrator", "can_restrict_members": True}
            return {"user": BOT} | (self.bot_member or (admin if self.bot_is_admin else {"status": "member"}))
        if user_id not in NAMES:
            raise Refused(400, "Bad Request: user not found")
        name = NAMES[user_id]
        member = {"user": account(name), "status": "member"}
        if name == "maude":
            return member | {"status": "creator", "is_anonymous": False}
        if name in self.banned:
            return member | {"status": "kicked", "until_date": 0}
        if (until := self.muted.get(name, 0)) > self.clock():
            ends = {"status": "restricted", "is_member": True, "until_date": 0 if until == FOR_EVER else until}
            return member | ends | dict.fromkeys(PERMISSIONS, False)
        return member

    def _restrict(self, chat_id, user_id, permissions, until_date=0):
        status = self._member(chat_id, user_id)["status"]
        if self.group["type"] != "supergroup":
            raise Refused(400, "Bad Request: method is available only for supergroups")
        if not self.bot_is_admin:
            raise Refused(400, "Bad Request: not enough rights to restrict/unrestrict chat member")
        _require(status != "creator", "can't remove chat owner")
        name = NAMES[user_id]
        self.banned.discard(name)
        if all(permissions.get(permission) for permission in PERMISSIONS):
            self.muted.pop(name, None)
        else:
            self.muted[name] = until_date if 30 <= until_date - self.clock() <= 366 * 86_400 else FOR_EVER
        return True

    def _audience(self, chat_id):
        if chat_id == self.group["id"]:
            return "public"
        if chat_id == self.former_id:
            upgraded = "Bad Request: group chat was upgraded to a supergroup chat"
            raise Refused(400, upgraded, migrate_to_chat_id=self.group["id"])
        if chat_id not in NAMES:
            raise Refused(400, "Bad Request: chat not found")
        if NAMES[chat_id] not in self.started:
            raise Refused(403, "Forbidden: bot can't initiate conversation with a user")
        return NAMES[chat_id]

    def _message(self, author, chat_id):
        chat = {"id": chat_id, "type": "private"} if chat_id in NAMES else self.group
        return {"message_id": next(self._numbers), "date": int(self.clock()), "from": author, "chat": chat}


def fields_of(call):
    """A call's fields, from JSON or from a form. A file is its name and its bytes."""
    if call.headers["content-type"].startswith("application/json"):
        return call.json()
    return {name: (file, data) if file else json.loads(data) for name, (file, data) in call.multipart().items()}


def _buttons(markup):
    rows = markup["inline_keyboard"] if markup else []
    keys = [key for row in rows for key in row]
    _require(len(keys) <= 100 and all(len(row) <= 8 for row in rows), "too many buttons")
    _require(all(key["text"].strip() for key in keys), "a button's text is empty")
    _require(all(1 <= len(key["callback_data"].encode()) <= 64 for key in keys), "BUTTON_DATA_INVALID")
    return {key["text"]: key["callback_data"] for key in keys}


def _require(condition, description):
    if not condition:
        raise BrokenRule(description)
