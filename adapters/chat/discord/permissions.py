"""Discord's permission bits, and the questions that we ask of them."""

ADMINISTRATOR = 1 << 3
MANAGE_GUILD = 1 << 5
VIEW_CHANNEL = 1 << 10
SEND_MESSAGES = 1 << 11
ATTACH_FILES = 1 << 15
CREATE_PUBLIC_THREADS = 1 << 35
SEND_MESSAGES_IN_THREADS = 1 << 38
MODERATE_MEMBERS = 1 << 40

NEEDED = {
    "View Channels": VIEW_CHANNEL,
    "Send Messages": SEND_MESSAGES,
    "Send Messages in Threads": SEND_MESSAGES_IN_THREADS,
    "Attach Files": ATTACH_FILES,
}
WANTED = {
    "Create Public Threads, so duels are played in the channel itself": CREATE_PUBLIC_THREADS,
    "Moderate Members, which `mod set mutes=platform` needs": MODERATE_MEMBERS,
}
"""What duelbot can do without, and at what cost."""


def runs_the_server(permissions: int) -> bool:
    return bool(permissions & (ADMINISTRATOR | MANAGE_GUILD | MODERATE_MEMBERS))


def can_post(permissions: int, *, in_thread: bool) -> bool:
    return _allows(permissions, VIEW_CHANNEL | (SEND_MESSAGES_IN_THREADS if in_thread else SEND_MESSAGES))


def lacking(permissions: int, named: dict[str, int]) -> list[str]:
    return [name for name, bit in named.items() if not _allows(permissions, bit)]


def _allows(permissions: int, needed: int) -> bool:
    return bool(permissions & ADMINISTRATOR) or permissions & needed == needed
