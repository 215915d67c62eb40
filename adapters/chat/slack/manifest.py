"""The Slack app that duelbot needs, in the form that Slack's "From a manifest" page takes."""

from typing import Any

from adapters.chat.slack.settings import BOT_NAME, NAME
from adapters.chat.slack.typed import TRIGGER

OPTIONAL_SCOPES = {
    "channels:read": "the bot says no hello when it is invited",
    "files:read": "mods can paste a file but not attach one",
    "groups:read": "the bot says no hello when it is invited",
}
"""What is lost without each."""
SCOPES = (
    "app_mentions:read",
    "channels:read",
    "chat:write",
    "chat:write.public",
    "commands",
    "files:read",
    "files:write",
    "groups:read",
    "im:history",
    "im:write",
    "users:read",
)
EVENTS = ("app_mention", "member_joined_channel", "message.im")


def manifest(public_url: str) -> dict[str, Any]:
    """Without a public URL, it is for Socket Mode."""
    webhook = f"{public_url.rstrip('/')}/webhooks/{NAME}"
    url, request_url = ({"url": webhook}, {"request_url": webhook}) if public_url else ({}, {})
    return {
        "display_information": {"name": "duelbot", "description": "A referee for role-play duels"},
        "features": {
            "bot_user": {"display_name": BOT_NAME, "always_online": True},
            "app_home": {"messages_tab_enabled": True, "messages_tab_read_only_enabled": False},
            "slash_commands": [
                {
                    "command": TRIGGER,
                    **url,
                    "description": "Challenge someone, make a move or see the standings",
                    "usage_hint": "challenge @player | status | help",
                    "should_escape": True,  # or a mention arrives without the user's id
                }
            ],
        },
        "oauth_config": {"scopes": {"bot": list(SCOPES)}},
        "settings": {
            "event_subscriptions": {**request_url, "bot_events": list(EVENTS)},
            "interactivity": {"is_enabled": True, **request_url},
            "socket_mode_enabled": not public_url,
            "token_rotation_enabled": False,
        },
    }
