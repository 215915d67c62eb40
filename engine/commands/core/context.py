"""One command being carried out: who sent it, what is left of it, and the league that it concerns."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Struct

from engine.commands.core.grammar import Arguments, parse
from engine.commands.core.mentions import check_heeded, who_is
from engine.commands.core.player_names import is_spelling
from engine.league.model.context import LeagueContext
from engine.league.model.duels import Duel
from engine.league.model.players import Player, direct_to
from engine.ports.chat import Request, TryLater, Undeliverable
from engine.rules.registry import GAMES
from engine.storage.outbox_items import OutboxItem
from engine.text.messages import Button, Line, Message, UserText, line, message
from engine.text.people import Person, Place
from engine.text.refusals import Ambiguous, Forbidden, Illegal, NotFound, Unreadable
from engine.text.words import echo, find, hint

MOD = "mod"


@dataclass
class RetryBinding:
    """What a command keeps when it loses a race and is decided again."""

    duel: str | None = None
    turn: int | None = None
    is_admin: bool | None = None
    people: dict[Person, Person | None] = field(default_factory=dict)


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

    def run(self, name: str, command: "Command") -> Message | None:
        """A command that changes something must heed its mentions, or `away @bob` would send the sender away."""
        self.usage = f"{name} {command.usage}".strip()
        if not self.args.people:
            return command.run(self)
        records = self.league.records
        before = records.changes()
        answer = command.run(self)
        if self.args.people:
            changed = [records.held()[key] for key, _ in records.changes().items() - before.items()]
            if not all(isinstance(record, OutboxItem) for record in changed):
                check_heeded(self, (record for record in changed if isinstance(record, Duel)))
            self.args.people = []
        return answer

    def verbatim(self, name: str) -> Arguments:
        """What follows the command's name, read again so that a name keeps its spaces, punctuation and mentions."""
        self.args.people = []
        args = parse(self.request.parts, verbatim=True)
        args.take_anywhere([name])
        return args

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

    def was_sent_before(self, moment: int) -> bool:
        return self.request.sent_at is not None and self.request.sent_at < moment

    def is_mod(self) -> bool:
        if self.sender and MOD in self.sender.roles:
            return True
        if self.binding.is_admin is None:
            self.binding.is_admin = self._is_admin()
        return self.binding.is_admin

    def look_up(self, person: Person) -> Person | None:
        """What the platform knows of a person. If it does not answer, what we were told has to do."""
        if person not in self.binding.people:
            chat, community = self.league.transaction.world.chats.get(person.platform), self.request.community
            try:
                self.binding.people[person] = chat.look_up(community, person) if chat and community else person
            except (TryLater, Undeliverable):
                self.binding.people[person] = person
        return self.binding.people[person]

    def take_person(self) -> Person | None:
        """The one person who is mentioned, or spelt out like `telegram:bobby`."""
        people, self.args.people = list(dict.fromkeys(self.args.people)), []
        if len(people) > 1:
            raise Ambiguous("You mentioned {count} people. Mention just one.", count=len(people))
        if not people and (spelt := next((word for word in self.args.words if is_spelling(self.league, word)), None)):
            raise NotFound(
                "This league has no player “{word}”. They must have sent me a command once, and `players` lists those "
                "who have.",
                word=echo(spelt),
            )
        if not people and (plain := next((word for word in self.args.words if word.startswith("@")), None)):
            raise Unreadable(
                "“{word}” reached me as plain text, so I cannot tell who that is. "
                "Type @ and pick them from the list that appears.{abroad}",
                word=echo(plain),
                abroad=self.hint_on_spellings(),
            )
        return people[0] if people else None

    def hint_on_spellings(self) -> Line:
        """A sentence to add where a mention has failed, in a league where some players cannot be mentioned."""
        is_linked = len(self.league.settings.communities) > 1
        return line(" `players` shows how to name someone in a linked community." if is_linked else "")

    def take_player(self) -> Player | None:
        """The mentioned player, who must have played or spoken in this league."""
        person = self.take_person()
        if person is None:
            return None
        found = who_is(self, person)
        if not isinstance(found, Player):
            name, abroad = UserText(person.shown_name), self.hint_on_spellings()
            raise NotFound("{name} has not played in this league yet.{abroad}", name=name, abroad=abroad)
        return found

    def take_game(self) -> str | None:
        return self.args.take_anywhere(GAMES)

    def offered(self, game: str | None) -> str:
        """The game, or the league's default, if the league plays it."""
        settings = self.league.settings
        if game and game not in settings.games:
            raise Illegal(
                "This league does not play {game}. It plays {games}.", game=game, games=", ".join(settings.games)
            )
        return game or settings.default_game

    def finish(self, *choices: str) -> None:
        """Refuse whatever has not been understood. `choices` are the words that would have been."""
        args = self.args
        usage = line("It goes like this: `{usage}`", usage=self.usage)
        if args.options:
            key = echo(next(iter(args.options)))
            raise Unreadable("This command has no option “{key}”. {usage}", key=key, usage=usage)
        if args.words and not self.request.wordy:
            advice = hint(args.words[0], choices) if choices and not find(args.words[0], choices) else usage
            raise Unreadable(
                "I did not understand “{words}”. {advice}", words=echo(" ".join(args.words)), advice=advice
            )

    def role_play_lines(self) -> list[Line]:
        """The role-play in a command that is no move. A forum's post is there for all to read already."""
        say = "" if self.request.wordy else self.args.role_play()
        return [line("{who}: “{say}”", who=self.player.shown, say=UserText(say))] if say else []

    def answer_privately(self, secret: Message, *buttons: Button) -> Message:
        """Answer with a secret: in place if the answer is private, and otherwise by a private message."""
        if self.request.private:
            return secret
        self.league.send(direct_to([self.request.sender], self.place), secret)
        return message(line("I have sent you that privately. If nothing arrives, message me first."), buttons=buttons)

    def button(self, label: str, command: str) -> Button:
        return Button(label, f"{command} league={self.league.id}")

    def _is_admin(self) -> bool:
        world, request = self.league.transaction.world, self.request
        accounts = {person.account for person in (self.sender.people if self.sender else [])}
        if accounts & world.admins:
            return True
        if request.community and request.is_admin is not None:
            return request.is_admin
        platform, chat = request.sender.platform, world.chats[request.sender.platform]
        known = (community.partition(":") for community in self.league.settings.communities)
        communities = [request.community] if request.community else [name for on, _, name in known if on == platform]
        try:
            return any(chat.is_admin(community, request.sender) for community in communities)
        except (TryLater, Undeliverable) as fault:
            raise Forbidden(
                "I could not ask the platform whether you are an admin ({code}). Nothing has changed: try again.",
                code=fault.code,
            ) from None


class Command(Struct, frozen=True):
    run: Callable[[CommandContext], Message | None]
    """Returns the sender's own answer, or None when what it posted in public says it all."""
    usage: str
    """What follows the command's name."""
    about: str
