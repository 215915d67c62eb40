"""Mods load spreadsheets, members claim their rows, and mods tighten and loosen their control of characters."""

import re

from tests.faults.ledger import Member
from tests.faults.platforms import ADMIN, NAMES

_CONFIRMATION = re.compile(r"mod import confirm=\w+")
_SETTINGS = (
    *("approve_fighters=on", "approve_fighters=off", "approve_fighters=off"),
    *("dragons kinds_off=mute,throne", "dragons kinds_off=none", "wolves kinds_off=fight", "wolves kinds_off=none"),
)


def confirm_preview(crowd, platform, seen):
    if command := _CONFIRMATION.search(seen.text):
        crowd.plan("sheet confirmed", Member(platform, ADMIN), command[0])
    elif "The spreadsheet is loaded" in seen.text:
        for number in crowd.random.sample(range(60), 4):
            crowd.plan("row claimed", Member(platform, _owner(number)), f"claim Heir {number}")
        crowd.plan("claims approved", Member(platform, ADMIN), "mod approve all")


def send_sheet(crowd):
    rows = "".join(f"Heir {number},{_owner(number)}\n" for number in range(60))
    mod, is_pasted = crowd.anyone()._replace(name=ADMIN), crowd.chance(0.5)
    crowd.type("sheet sent", mod, "mod import dragons", file=f"Name,Player\n{rows}", is_pasted=is_pasted)


def claim(crowd):
    crowd.type("row claimed", crowd.anyone(), f"claim Heir {crowd.random.randrange(12)}")


def approve_all(crowd):
    crowd.type("claims approved", crowd.anyone()._replace(name=ADMIN), "mod approve all")


def control(crowd):
    crowd.type("characters controlled", crowd.anyone()._replace(name=ADMIN), f"mod set {crowd.pick(_SETTINGS)}")


def _owner(number):
    return NAMES[number % len(NAMES)]


WEIGHTS = {send_sheet: 0.4, claim: 1, approve_all: 0.3, control: 0.4}
