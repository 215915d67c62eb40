"""What connects duelbot to one account on a Matrix homeserver."""

from adapters.settings import PlatformSettings

NAME = "matrix"
USER_ID = r"@[A-Za-z0-9._=/+-]{1,255}+:[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)*+(?::[0-9]{1,5})?+"


class Settings(PlatformSettings, frozen=True):
    url: str
    user: str
    token: str
    hs_token: str = ""
    """With one, duelbot is an application service. Without one it polls, and every webhook is refused."""

    def __post_init__(self) -> None:
        self.require(NAME, "url", r"https?://[^\s/]\S*", "the homeserver's address, like https://matrix.example.org")
        self.require(NAME, "user", USER_ID, "the bot's whole user id, like @duelbot:example.org")
        self.require(NAME, "token", "[!-~]+", "an access token, without spaces")
        self.require(NAME, "hs_token", "(?:[!-~]{16,})?", "at least 16 characters, without spaces")


def localpart(user: str) -> str:
    return user[1:].partition(":")[0]
