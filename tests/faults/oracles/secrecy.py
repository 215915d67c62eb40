"""Promise 4: a hand, a pick or a dice seed is seen by no opponent, spectator, mod or log before its time."""

import re
from collections import defaultdict

from engine.games.warlords.cards import CARDS
from tests.faults.games import PICKS
from tests.faults.hostile import CANARY
from tests.faults.ledger import Broken, Member, Oracle
from tests.faults.oracles.once import turn_of

_SEED = re.compile("[0-9a-f]{64}")
_CARD = re.compile(rf"\b(?:{'|'.join(CARDS)})\b(?! commands)", re.IGNORECASE)
_PICK = re.compile("|".join(pick for picks in PICKS for pick in picks), re.IGNORECASE)
_HAND_SIZE = 9


class SecretsKept(Oracle):
    """A pick is too short to search for. So while a round is open, nothing about it may name a card to another."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self._live_seeds = set()
        self._holders = {}
        """The league and the player of each hand whose round is open."""
        self._owned = defaultdict(set)
        """Every account that a player has had: a hand that was on its way when they were erased is still theirs."""

    def committed(self, commit):
        for _, _, player in commit.of("player"):
            self._owned[player["league"], player["id"]].update(map(self.platforms.member, player["people"]))
        for _, old, duel in commit.of("duel"):
            if "seed" in duel:
                (self._live_seeds.discard if "ending" in duel else self._live_seeds.add)(duel["seed"])
            for hand in _secret_hands(old):
                self._holders.pop(hand, None)
            self._holders |= _secret_hands(duel)

    def shown(self, platform, seen, posting, command):
        text = "\n".join([seen.text, *seen.buttons.values(), *(file.decode() for file in seen.files.values())])
        self._check_seeds(text, f"{seen.to} on {platform}")
        cards, reader = _cards_in(seen.text), Member(platform, seen.to)
        hands = [hand for at in range(len(cards)) if (hand := cards[at : at + _HAND_SIZE]) in self._holders]
        if hands:
            self._check_hand(reader, seen, hands[0], cards)
        elif cards and command and command.sort == "look":
            self._check_prying(reader, seen, command)
        elif cards and posting and seen.to == "public":
            self._check_round_is_over(seen, posting.commit)

    def logged(self, text):
        self.checked["log lines read"] += 1
        self._check_seeds(text, "the log")
        if CANARY.search(text) or _CARD.search(text) or _PICK.search(text):
            raise Broken(f"promise 4: the log holds what someone typed or was dealt: {text!r}")

    def _check_seeds(self, text, reader):
        if not self._live_seeds.isdisjoint(_SEED.findall(text)):
            raise Broken(f"promise 4: {reader} saw the seed of a running duel: {text!r}")

    def _check_hand(self, reader, seen, hand, cards):
        self.checked["hands seen by their holder"] += 1
        if reader not in self._owned[self._holders[hand]]:
            raise Broken(f"promise 4: {reader.name} on {reader.platform} saw another's hand: {seen.text!r}")
        if not set(cards) <= set(hand) and "odds for" not in seen.text:  # odds list what beats each card
            raise Broken(f"promise 4: a hand came with cards that are not in it: {seen.text!r}")

    def _check_round_is_over(self, seen, commit):
        for _, old, new in commit.of("duel"):
            if _has_cards(new) and "ending" not in new and turn_of(old) in (None, turn_of(new)):
                raise Broken(f"promise 4: cards were named in public in the middle of a round: {seen.text!r}")

    def _check_prying(self, reader, seen, command):
        """A log may tell finished rounds again. No other answer names a card, except to a player about their own."""
        duel = self.ledger.records["duel"].get(command.duel)
        if duel is None or not _has_cards(duel) or "ending" in duel:
            return
        is_player = any(reader in self._owned[duel["league"], seat["player"]] for seat in duel["seats"])
        if is_player and ("eyes only" in seen.text or command.text.startswith("odds")):
            return
        its_queues = f"outbox#{duel['league']}#{duel['id']}#"
        posts = [each for each in self.ledger.postings.values() if each.lane.startswith(its_queues)]
        told = " ".join(str(each.send["message"]["blocks"]) for each in posts if each.lane == posts[0].lane)
        revealed = _cards_in(told) if command.text.startswith("log") else ()
        if " ".join(_cards_in(seen.text)) not in " ".join(revealed):
            raise Broken(f"promise 4: {command} was told of cards that have not been played: {seen.text!r}")


class PicksKept(Oracle):
    """A list of moves names both of a round's picks equally often, so whatever favours one tells of it."""

    def shown(self, platform, seen, posting, command):
        typed = command.text if command and command.sender == Member(platform, seen.to) else ""
        if typed.startswith("draft"):  # its button has a digest in place of the word that they tapped
            typed += seen.text.partition(".")[0]
        about = f"{seen.text} {typed} {posting.send.get('duel') if posting else ''}"
        for duel in self.ledger.open_duels.values():
            if duel["game"] == "plot" and "state" in duel and re.search(rf"\b{duel['id']}\b", about):
                self._check(duel, Member(platform, seen.to), seen.text, typed)

    def _check(self, duel, reader, text, typed):
        sides = zip(duel["seats"], duel["state"]["sides"], strict=True)
        picked = [(seat, side["pick"]["move"]) for seat, side in sides if "pick" in side]
        drafted = [(seat, word) for seat in duel["seats"] for word in seat.get("draft", ())]
        own = [pick for seat, pick in [*picked, *drafted] if reader in map(self.platforms.member, seat["people"])]
        times = {pick: text.lower().count(pick) for pick in PICKS[duel["state"]["round"] - 1]}
        self.checked["messages read while a pick was secret"] += bool(picked)
        for _, pick in picked:
            if times[pick] > min(times.values()) and pick not in own and pick not in typed:
                raise Broken(f"promise 4: {reader.name} on {reader.platform} saw another's pick: {text!r}")


def _has_cards(duel):
    return duel["game"] == "warlords" and "seed" in duel


def _secret_hands(duel):
    if not duel or not _has_cards(duel) or "ending" in duel:
        return {}
    sides = zip(duel["seats"], duel["state"]["sides"], strict=True)
    return {tuple(side["hand"]): (duel["league"], seat["player"]) for seat, side in sides}


def _cards_in(text):
    return tuple(map(str.lower, _CARD.findall(text)))
