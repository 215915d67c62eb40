"""What has come of a league, as facts that depend on no wording and on no id or seed drawn after the release."""

import json

REDACTED = "Zebulon"
"""The word that the release was asked to remove."""


def bodies(deployed):
    found = {}
    for kind, body in deployed.contents():
        found.setdefault(kind, []).append(json.loads(body))
    return found


class Outcomes:
    def __init__(self, deployed):
        self._deployed = deployed
        old = bodies(deployed)["duel"]
        self._old = {duel["id"] for duel in old}
        self._seeded = {duel["id"] for duel in old if duel.get("seed")}

    def facts(self):
        stored = bodies(self._deployed)
        names = {player["id"]: player["name"] for player in stored["player"]}
        facts = {
            "letters waiting": len(stored.get("letter", ())),
            "redactions under way": len(stored.get("redaction", ())),
            "holds the redacted word": REDACTED.lower() in json.dumps(stored).lower(),
        }
        for duel in stored["duel"]:
            facts |= self._of_a_duel(duel, stored.get("log", ()))
        for purse in stored.get("purse", ()):
            facts[f"{names[purse['player']]}'s {purse['game']} gold"] = purse["gold"]
        for row in stored.get("standing", ()):
            score = [row.get(column, 0) for column in ("wins", "losses", "draws", "forfeits")]
            rating = round(row.get("rating", 1500), 2)
            facts[f"{names[row['player']]}'s {row['game']} rating and score"] = [rating, *score]
        for tournament in stored.get("tournament", ()):
            if seed := tournament.get("winner"):
                facts[f"{tournament['id']} champion"] = names[tournament["entrants"][seed - 1]["player"]]
        return {fact: value for fact, value in facts.items() if value}

    def _of_a_duel(self, duel, log):
        name, players = duel["id"], [seat["name"] for seat in duel["seats"]]
        if name not in self._old:
            name = "-".join([duel["game"], *sorted(players)])
        facts = {"exists": True, "has begun": bool(duel.get("seed"))}
        if ending := duel.get("ending"):
            facts["ending"] = ending["reason"]
            facts["winner"] = None if ending.get("winner") is None else players[ending["winner"]]
        if duel["id"] in self._seeded:
            latest = max((entry for entry in log if entry["duel"] == duel["id"]), key=lambda entry: entry["first"])
            facts |= {"steps": duel.get("steps"), "mark": duel["mark"], "dice": latest["steps"][-1].get("rolls")}
            for player, seat in zip(players, duel["seats"], strict=True):
                facts[f"draft of {player}"] = seat.get("draft")
        return {f"{name} {fact}": value for fact, value in facts.items()}
