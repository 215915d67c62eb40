"""Pilots at a club, for the tests that play by chat."""

import re


def lose(club, loser, winner, how=""):
    """A whole battle, which the loser yields. Returns what its end brought."""
    return club.say(loser, f"yield {club.start(winner, loser, f'zoids {how}')}")


def build(club, pilot, zoid):
    """Returns its registration number."""
    return re.search(r"No\. (\d+)\.", club.say(pilot, f"create zoids {zoid}").text)[1]


def team_up(club, team, captain, *others):
    club.say(captain, f"zoids found {team}")
    for pilot in others:
        club.say(pilot, "help")
        club.say(captain, f"zoids invite @{pilot}")
        club.say(pilot, f"zoids join {team}")


def ranks(club, table):
    """The rows of a rank table, each as one string without its padding."""
    rows = club.say("alice", f"zoids ranks {table}").text.splitlines()
    return [" ".join(row.split()) for row in rows if row[0].isdigit()]
