"""The platform's own mute: asking for it or lifting it, noting what came of that, and saying so.

The player's record decides, not the outbox item: one that a pardon or a longer mute has overtaken does nothing.
"""

from collections.abc import Callable

from engine.league.model.context import LeagueContext
from engine.league.model.leagues import League, league_key
from engine.league.model.players import Player, direct_to, player_key
from engine.league.moderation.mute_ends import plan_end
from engine.ports.chat import Chat, MuteOutcome, Undeliverable
from engine.ports.world import Incident, World
from engine.storage.outbox_items import PlatformMute, PlatformMuteEnd, PlatformUnmute, Send, mute_queue, queue_name
from engine.storage.transaction import Transaction, transact
from engine.storage.unit_of_work import UnitOfWork
from engine.text.messages import Time, line, message
from engine.text.people import Person, Place

_SILENCED: dict[MuteOutcome, str] = {
    "done": "{player} cannot post here until {at}. Their other duels here wait for them.",
    "unsupported": "I have no way to stop {player} from posting here, so their mute only keeps them out of duels.",
    "refused": "The platform would not let me stop {player} from posting, so their mute only keeps them out of duels. "
    "Admins cannot be muted, and I need the right to moderate.",
    "already penalised": "{player} is already under a moderator's penalty here, which I have left as it is. "
    "Their mute keeps them out of duels until {at}.",
    "too late": "Too little is left of {player}'s mute to stop them from posting, so I have not.",
    "too long": "{player}'s mute is longer than this platform allows, so it only keeps them out of duels.",
}
_NOT_LENGTHENED = "I could not lengthen the platform's mute on {player}, so they can post again from {at}."
_UNSILENCED: dict[MuteOutcome, str] = {
    "done": "{player} can post here again.",
    "too late": "{player}'s mute had already run out on the platform.",
    "already penalised": "{player} is now under a moderator's own penalty, which I have left as it is.",
}
"""The answers after which our own mute no longer holds."""
_NOT_LIFTED = "The platform would not lift {player}'s mute. It ends at {at}, unless an admin lifts it sooner."
_NOT_ENDED = "{player}'s mute is over, but the platform would not let me lift it. An admin must let them post again."


def carry_out(
    world: World, league: str, wanted: PlatformMute | PlatformUnmute | PlatformMuteEnd, *, is_retry: bool
) -> None:
    if player := UnitOfWork(world.store).peek(Player, player_key(league, wanted.player)):
        muter = _Muter(world, player, wanted.place)
        if isinstance(wanted, PlatformMute):
            muter.silence(wanted.until, wanted.reason, is_retry=is_retry)
        elif isinstance(wanted, PlatformMuteEnd):
            muter.end(wanted.person, wanted.until)
        else:
            muter.unsilence()


class _Muter:
    def __init__(self, world: World, player: Player, place: Place) -> None:
        self._world = world
        self._player = player
        self._place = place
        self._is_silenced = player.silenced_until > world.clock()
        self._silenced_in = player.silenced_in or place

    def silence(self, until: int, reason: str, *, is_retry: bool) -> None:
        player = self._player
        if player.silenced_until == until:
            return
        if player.muted_until != until:
            if is_retry:  # the earlier attempt may have gone through unrecorded
                self._unmute(self._place, until)
        elif self._is_silenced:
            self._lengthen(until, reason)
        else:
            self._note(self._mute(self._place, until, reason), until)

    def unsilence(self) -> None:
        until = self._player.silenced_until
        if not self._is_silenced or until == self._player.muted_until:
            return
        if told := _UNSILENCED.get(self._unmute(self._silenced_in, until)):
            self._announce(told, until, self._ended)
        else:
            self._announce(_NOT_LIFTED, until)

    def end(self, person: Person, until: int) -> None:
        """A mute that was never set, or has been lifted or replaced, is not there for the platform to lift."""
        place = self._place
        if self._ask(place, lambda chat, them: chat.unmute(place.community, them, until), person) == "refused":
            self._announce(_NOT_ENDED, until)

    def _lengthen(self, until: int, reason: str) -> None:
        """A platform cannot tell our earlier mute from a moderator's, so ours comes off first, and back on failure."""
        earlier = self._player.silenced_until
        if self._unmute(self._silenced_in, earlier) in _UNSILENCED:
            outcome = self._mute(self._place, until, reason)
            if outcome in ("done", "already penalised") or self._mute(self._silenced_in, earlier, reason) != "done":
                self._note(outcome, until)
                return
        self._announce(_NOT_LENGTHENED, earlier)

    def _note(self, outcome: MuteOutcome, until: int) -> None:
        def began(league: LeagueContext, player: Player) -> None:
            player.silenced_until, player.silenced_in = until, self._place
            if player.muted_until < until:  # pardoned while the platform was answering
                league.transaction.enqueue(league.id, mute_queue(player.id), PlatformUnmute(player.id, self._place))

        self._announce(_SILENCED[outcome], until, began if outcome == "done" else self._ended)

    @staticmethod
    def _ended(league: LeagueContext, player: Player) -> None:
        """The moment is kept, since the player's clocks are owed the time until then."""
        player.silenced_until = min(player.silenced_until, league.now)

    def _announce(self, template: str, at: int, change: Callable[[LeagueContext, Player], None] | None = None) -> None:
        def decide(transaction: Transaction) -> None:
            settings = transaction.records.peek(League, league_key(self._player.league))
            player = transaction.records.get(Player, self._player.key)
            if settings and player:
                league = LeagueContext(transaction, settings)
                if change:
                    change(league, player)
                told = Send(self._place, message(line(template, player=player.shown, at=Time(at))))
                after_the_mutes_own_news = league.now + 1  # outbox items of one second are in no order
                transaction.enqueue(league.id, queue_name(self._place), told, after_the_mutes_own_news)

        transact(self._world, decide)

    def _mute(self, place: Place, until: int, reason: str) -> MuteOutcome:
        def mute(chat: Chat, person: Person) -> MuteOutcome:
            if not chat.mutes_expire:
                end = PlatformMuteEnd(self._player.id, Person(person.platform, person.id), place, until)
                plan_end(self._world, self._player.league, end)
            return chat.mute(place.community, person, until, reason)

        return self._ask(place, mute)

    def _unmute(self, place: Place, until: int) -> MuteOutcome:
        return self._ask(place, lambda chat, person: chat.unmute(place.community, person, until))

    def _ask(
        self, place: Place, call: Callable[[Chat, Person], MuteOutcome], person: Person | None = None
    ) -> MuteOutcome:
        """A passing fault is left to the courier, which tries again. A lasting one is a refusal."""
        chat, account = (
            self._world.chats.get(place.platform),
            direct_to([person] if person else self._player.people, place),
        )
        try:
            return call(chat, account.person) if chat and account else "unsupported"
        except Undeliverable as fault:
            self._world.report(Incident("not delivered", mute_queue(self._player.id), fault.code))
            return "refused"
