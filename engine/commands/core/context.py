"""One command being carried out: who sent it, what is left of it, and the league that it concerns."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from engine.commands.core.budgets import Charge
from engine.commands.core.command_line import Arguments
from engine.league.model.context import LeagueContext
from engine.league.model.players import Player, direct_to
from engine.ports.chat import Request
from engine.text.messages import Button, Message, line, message
from engine.text.people import Person, Place
from engine.text.refusals import Forbidden, Illegal, NotFound


@dataclass
class RetryBinding:
    """What a command keeps when it loses a race and is decided again."""

    duel: str | None = None
    turn: int | None = None
    is_admin: bool | None = None
    people: dict[Person, Person | None] = field(default_factory=dict)
    charge: Charge = field(default_factory=Charge)


@dataclass
class CommandContext:
    league: LeagueContext
    request: Request
    args: Arguments
    binding: RetryBinding
    sender: Player | None
    """None for an anonymous sender, or for a stranger in a private conversation."""
    usage: str = "help"
    """How the command that is being run is written, for a refusal to show."""
    has_left_out_words: bool = False

    @property
    def charge(self) -> Charge:
        return self.binding.charge

    @property
    def is_sender_restrained(self) -> bool:
        return self.sender is not None and self.sender.is_restrained(self.league.now)

    @property
    def player(self) -> Player:
        if self.request.anonymous:
            raise Forbidden("You are posting anonymously, so I cannot tell who you are. Post as yourself to play.")
        if self.sender is None:
            raise NotFound(
                "You are in no league yet. Send `help` once in your community, and then I will know you here."
            )
        return self.sender

    @property
    def sender_id(self) -> str:
        """Empty for a sender who is no player."""
        return self.sender.id if self.sender else ""

    @property
    def accounts(self) -> list[Person]:
        """The sender's accounts, led by the one that they are using."""
        return self.player.accounts_from(self.request.sender)

    @property
    def place(self) -> Place:
        """The public place where the command was sent."""
        if self.request.place is None:
            raise Illegal("Everyone should see that, so send it in a channel, group or topic and not in private.")
        if self.request.cannot_post:
            raise Illegal("I am not allowed to post here. Ask an admin to let me, or try another channel.")
        return self.request.place

    @property
    def story_place(self) -> Place | None:
        """Where the sender's role-play stands for all to read, as a forum's post does."""
        return self.request.place if self.request.wordy and not self.request.private else None

    @property
    def games_at_hand(self) -> list[str]:
        """Those whose moves the sender may have in mind. It spares reading each of the league's files."""
        settings = self.league.settings
        own = (settings.default_game, *(self.sender.in_use if self.sender else ()))
        return [game for game in settings.known_games if game in own or game not in settings.own_games]

    def was_sent_before(self, moment: int) -> bool:
        return self.request.sent_at is not None and self.request.sent_at < moment

    def answer_privately(self, secret: Message, *buttons: Button) -> Message:
        """Answer with a secret: in place if the answer is private, and otherwise by a private message."""
        if self.request.private:
            return secret
        self.league.send(direct_to([self.request.sender], self.place), secret)
        return message(line("I have sent you that privately. If nothing arrives, message me first."), buttons=buttons)

    def button(self, label: str, command: str) -> Button:
        return Button(label, f"{command} league={self.league.id}")


class Command(Struct, frozen=True):
    run: Callable[[CommandContext], Message | None]
    """Returns the sender's own answer, or None when what it posted in public says it all."""
    usage: str
    """What follows the command's name."""
    about: str
    may_be_awaited: bool = False
    """Whether a clock can be waiting for it. No other is tried for a member who is over budget."""
