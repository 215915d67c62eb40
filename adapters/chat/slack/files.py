"""Files and snippets that people share with a command."""

from msgspec import Struct

from adapters.chat.downloads import FOREIGN_HOST, Download, origin_of
from adapters.chat.slack.api import Api, required
from adapters.chat.slack.settings import Settings
from engine.ports.chat import NO_ACCESS, Attachment, Undeliverable

_FILE_HOSTS = r"https://files(?:-origin)?\.slack\.com"
_PUBLIC_FILE_HOST = r"https://slack-files\.com"


class SharedFile(Struct):
    """In a channel that is shared between workspaces, it has only its id."""

    id: str
    name: str | None = None
    size: int = 0

    @property
    def attachment(self) -> Attachment:
        return Attachment(self.name or self.id, self.size, self.id)


def content(settings: Settings, file_id: str, download: Download) -> bytes:
    try:
        found = Api(settings).call_with_form("files.info", {"file": file_id}, download.seconds_left())
    except Undeliverable as fault:
        raise Undeliverable(NO_ACCESS if fault.code == "missing_scope" else fault.code) from None
    url = required(found, "file", "url_private")
    if found["file"].get("is_external"):  # whoever added it chose its address, which could be one of Slack's API
        raise Undeliverable(FOREIGN_HOST)
    token = {"Authorization": f"Bearer {settings.bot_token}"}
    return download.get(url, {_FILE_HOSTS: token, _PUBLIC_FILE_HOST: {}, origin_of(settings.api_url): token})
