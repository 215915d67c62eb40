"""One message in several places, which notifies each player in just one of them."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from engine.text.messages import Block, Line, Mention, Message, Span, UserText
from engine.text.people import Person, Place

Sitter = tuple[Sequence[Person], Place]
"""A player's accounts, and where they sit."""


def copies(message: Message, places: Iterable[Place], sitters: Sequence[Sitter]) -> dict[Place, Message]:
    """Each place's copy, in which a player who is notified in another is only named."""
    everywhere = list(dict.fromkeys(places))

    def span_in(place: Place, span: Span) -> Span:
        if isinstance(span, Mention) and _notified_in(span, everywhere, sitters) != place:
            return UserText(span.name)
        return span

    def block_in(place: Place, block: Block) -> Block:
        if not isinstance(block, Line):
            return block
        return replace(block, spans=tuple(span_in(place, span) for span in block.spans))

    if len(everywhere) == 1:
        return {everywhere[0]: message}
    return {
        place: replace(message, blocks=tuple(block_in(place, block) for block in message.blocks))
        for place in everywhere
    }


def _notified_in(mention: Mention, places: Sequence[Place], sitters: Sequence[Sitter]) -> Place:
    """Where they sit, or else on a platform where they have an account."""
    accounts = {person.account for person in mention.people}
    seats = [seat for people, seat in sitters if accounts & {person.account for person in people}]
    platforms = {person.platform for person in mention.people}
    return max(
        places, key=lambda place: (place in seats, any(map(place.shares_community, seats)), place.platform in platforms)
    )
