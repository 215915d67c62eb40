"""Promise 2: a duel has one result, and its stakes and ratings are applied once, with that result."""

import re
from collections import Counter, defaultdict

from tests.faults.ledger import Broken, Oracle
from tests.faults.oracles.ratings import Ratings, Skill

NO_RESULT = ("declined", "cancelled", "lapsed", "void")
OPENING_GOLD = {"zoids": 1000, "angels": 500, "warlords": 100, "brawl": 100, "plot": 100, "joust": 100}
PRACTICE_FEE = 50
_COUNTS = ("wins", "losses", "draws")
_RATING = ("rating", "deviation", *_COUNTS)


class OneResult(Oracle):
    def __init__(self, simulation):
        super().__init__(simulation)
        self._seasons = {}
        self._endings = []
        """The duels, in the order in which they first ended."""
        self._openings = defaultdict(dict)
        """What mods have typed as each row's opening record."""

    def committed(self, commit):
        decided = set()
        for key, old, new in commit.of("duel"):
            before = (old or {}).get("ending")
            if verdict(before) == verdict(new.get("ending")):
                continue
            if before and not (commit.cause and "mod reverse" in commit.cause.text):
                raise Broken(f"promise 2: the result of {new['id']} went from {before} to {new.get('ending')}")
            league = self.ledger.records["league"][f"league#{new['league']}", "league"]
            self._seasons.setdefault(key, league.get("season", 1))
            self._endings += [] if before else [key]
            self.checked["tournament results reversed"] += bool(before) and "fixture" in new
            self.checked["results entered by hand"] += not before and "is_by_hand" in new
            self.checked["group fights reversed"] += bool(before) and len(new["seats"]) > 2
            decided.update((new["league"], new["game"], seat["player"]) for seat in new["seats"])
        for key, old, new in commit.of("standing"):
            row = new or old
            if commit.cause and commit.cause.sort == "mod opening":
                self._openings[key] |= {name: int(n) for name, n in re.findall(r"(\w+)=(\d+)", commit.cause.text)}
            self.checked["rows put right by a recount"] += bool(commit.of("recount")) and not commit.cause
            has_moved = any((old or {}).get(name) != (new or {}).get(name) for name in _RATING)
            if has_moved and not commit.of("recount") and (row["league"], row["game"], row["player"]) not in decided:
                raise Broken(f"promise 2: {key} changed without a result")

    def finish(self):
        recount, histories = defaultdict(Counter), Counter()
        for key, duel in self.ledger.records["duel"].items():
            if duel["ending"]["reason"] in NO_RESULT or duel.get("kind") == "solo":
                continue
            self.checked["results recounted"] += 1
            winner, players = duel["ending"].get("winner"), [seat["player"] for seat in duel["seats"]]
            histories.update({(duel["league"], player, duel["id"]) for player in players})
            for player, place in zip(players, places_in(duel), strict=True) if duel.get("rated", True) else ():
                outcome = "losses" if place > 1 else "draws" if winner is None else "wins"
                recount[duel["league"], duel["game"], self._seasons[key], player][outcome] += 1
        standings = {
            (row["league"], row["game"], row["season"], row["player"]): {
                name: row[name] for name in _COUNTS if name in row
            }
            for row in self.ledger.records["standing"].values()
        }
        compare("the standings", standings, recount)
        entries = self.ledger.records["appearance"].values()
        compare("the histories", Counter((each["league"], each["player"], each["duel"]) for each in entries), histories)
        self._check_ratings(entries)
        self._recount_ratings()
        self._recount_streaks_and_head_to_head()

    def _recount_ratings(self):
        games = defaultdict(Ratings)
        for key, row in self.ledger.records["standing"].items():
            typed = {name: value for name, value in self._openings[key].items() if value}
            compare(f"the opening record of {key}", row.get("opening", {}), typed)
            games[row["league"], row["game"]].skills[row["season"], row["player"]] = Skill(typed.get("rating", 1500))
        for key in self._endings:
            duel = self.ledger.records["duel"][key]
            was_played = was_fought_out(duel) or ("is_by_hand" in duel and has_result(duel))
            if was_played and duel.get("rated", True) and duel["ending"]["reason"] != "agreed":
                result = (
                    duel["ending"]["at"],
                    [seat["player"] for seat in duel["seats"]],
                    sides_in(duel),
                    places_in(duel),
                )
                is_limited = duel.get("kind") != "tournament"
                games[duel["league"], duel["game"]].enter(self._seasons[key], *result, is_limited=is_limited)
        for row in self.ledger.records["standing"].values():
            self.checked["ratings recounted"] += 1
            skill = games[row["league"], row["game"]].skills[row["season"], row["player"]]
            if abs(row.get("rating", 1500) - skill.rating) > 0.01:
                raise Broken(f"promise 2: a recount gives {skill.rating:.2f} for the rating in {row}")

    def _recount_streaks_and_head_to_head(self):
        streaks, met = Counter(), defaultdict(Counter)
        for key in self._endings:
            duel = self.ledger.records["duel"][key]
            if not (has_result(duel) and duel.get("rated", True)):
                continue
            winner, players = duel["ending"].get("winner"), [seat["player"] for seat in duel["seats"]]
            for player, place in zip(players, places_in(duel), strict=True):
                row = duel["league"], duel["game"], self._seasons[key], player
                step = -1 if place > 1 else 0 if winner is None else 1
                streaks[row] = streaks[row] + step if streaks[row] * step > 0 else step
            if len(players) == 2:
                met[duel["league"], duel["game"], *sorted(players)]["draws" if winner is None else players[winner]] += 1
        rows, pairs = self.ledger.records["standing"].values(), self.ledger.records["rivalry"].values()
        stored = {(row["league"], row["game"], row["season"], row["player"]): row.get("streak") for row in rows}
        compare("the streaks", stored, streaks)
        scores = {
            (pair["league"], pair["game"], pair["first"], pair["second"]): +Counter(
                pair.get("wins", {}), draws=pair.get("draws", 0)
            )
            for pair in pairs
        }
        compare("the head-to-heads", scores, met)

    def _check_ratings(self, entries):
        """A rating is where it started, plus the change that each result in the player's history brought."""
        changes = Counter()
        for each in entries:
            changes[each["league"], each["game"], each["season"], each["player"]] += each.get("change", 0)
        for row in self.ledger.records["standing"].values():
            if (
                round(row.get("rating", 1500))
                != row.get("opening", {}).get("rating", 1500)
                + changes[row["league"], row["game"], row["season"], row["player"]]
            ):
                raise Broken(f"promise 2: the rating in {row} is not the sum of its changes")


class GoldIsConserved(Oracle):
    """Gold comes from new purses, mods and prizes, and goes to mods, the shop and Angels' fees. A gift makes none."""

    def __init__(self, simulation):
        super().__init__(simulation)
        self._minted = Counter()

    def committed(self, commit):
        if commit.cause and commit.cause.gold and commit.of("purse"):
            game, gold = commit.cause.gold
            self._minted[game] += gold
        if any(purse and purse["gold"] < 0 for _, _, purse in commit.of("purse")):
            raise Broken(f"promise 2: a purse is overdrawn: {commit.of('purse')}")
        sort, moved = commit.cause and commit.cause.sort, gold_moved(commit)
        if sort == "gift" and moved:
            self._check_gift(commit, moved)
        if sort == "mod gold" and len(moved) > 1:
            self.checked["grants to several"] += 1
            if set(moved.values()) != {commit.cause.gold[1] / len(moved)}:
                raise Broken(f"promise 2: {commit.cause} changed the purses by {moved}")
        if prizes := prizes_moved(commit):
            self.checked["prizes moved"] += 1
            compare("the prize's payments", moved, prizes)

    def _check_gift(self, commit, moved):
        self.checked["gifts added up"] += 1
        purses = commit.of("purse")
        before = Counter(item for _, old, _ in purses for item in (old or {}).get("items", ()))
        after = Counter(item for _, _, new in purses for item in new.get("items", ()))
        if len(moved) != 2 or moved.total() or before != after:
            raise Broken(f"promise 2: a gift made or lost something: {purses}")
        for _, _, purse in purses:
            if moved[purse["game"], purse["player"]] < 0 and (duel := self._for_all_of(purse)):
                raise Broken(f"promise 2: {commit.cause} gave away what is at stake in {duel}")

    def _for_all_of(self, purse):
        """An open duel whose winner takes all the loser's gold."""
        for duel in self.ledger.open_duels.values():
            is_for_all = duel.get("kind") in ("sparring", "quest", "feud", "battle") and "wager" not in duel.get(
                "stakes", {}
            )
            if (
                is_for_all
                and duel["game"] == purse["game"]
                and any(seat["player"] == purse["player"] for seat in duel["seats"])
            ):
                return duel["id"]
        return None

    def finish(self):
        expected, held = self._minted.copy(), Counter()
        for purse in self.ledger.records["purse"].values():
            self.checked["purses added up"] += 1
            expected[purse["game"]] += OPENING_GOLD[purse["game"]]
            held[purse["game"]] += purse["gold"]
        for duel in self.ledger.records["duel"].values():
            if duel.get("kind") in ("sanctioned", "unsanctioned") and "winner" in duel["ending"]:
                expected["zoids"] += duel["stakes"]["prize"]
            if duel.get("kind") == "practice" and duel["ending"]["reason"] not in NO_RESULT:
                expected["angels"] -= 2 * PRACTICE_FEE
        for settlement in self.ledger.records["settlement"].values():
            duel = self.ledger.records["duel"][f"duel#{settlement['league']}#{settlement['duel']}", "duel"]
            expected[duel["game"]] += sum(settlement.get("unpaid", {}).values())
        for tournament in self.ledger.records["tournament"].values():
            if "winner" in tournament or "paid_to" in tournament:
                expected[tournament["game"]] += tournament.get("prize_gold", 0)
        compare("the purses", held, expected)


def gold_moved(commit):
    """By game and player."""
    moved = Counter()
    for _, old, new in commit.of("purse"):
        purse = new or old
        opening = {"gold": OPENING_GOLD[purse["game"]]}
        moved[purse["game"], purse["player"]] = (new or opening)["gold"] - (old or opening)["gold"]
    return moved


def prizes_moved(commit):
    """What tournaments say that they have paid or taken back, by game and player."""
    moved = Counter()
    for _, old, new in commit.of("tournament"):
        if old and old.get("paid_to") != new.get("paid_to"):
            holder, sign = (old["paid_to"], -1) if "paid_to" in old else (new["winner"], 1)
            moved[new["game"], new["entrants"][holder - 1]["player"]] += sign * new.get("prize_gold", 0)
    return moved


def has_result(duel):
    return duel["ending"]["reason"] not in NO_RESULT


def was_fought_out(duel):
    return "seed" in duel and has_result(duel)


def sides_in(duel):
    return [seat.get("team", number) for number, seat in enumerate(duel["seats"])]


def places_in(duel):
    """Where the ending gives none, the winner's side is first and the rest are second."""
    ending, sides = duel["ending"], sides_in(duel)
    return ending.get("places") or [1 + ("winner" in ending and side != sides[ending["winner"]]) for side in sides]


def verdict(ending):
    return ending and (ending["reason"], ending.get("winner"), ending.get("places"), ending["at"])


def compare(what, stored, recounted):
    for key in sorted(stored.keys() | recounted.keys()):
        if (stored.get(key) or None) != (recounted.get(key) or None):
            raise Broken(
                f"promise 2: {what} have {stored.get(key)} for {key}, and a recount gives {recounted.get(key)}"
            )
