"""A spreadsheet on every platform: from the mod's file to a player's fighter."""

import re

from tests.engine.spreadsheets.test_in_chat import workbook


def test_an_attached_workbook_becomes_a_players_fighter(venue):
    book = workbook(Dragons=[["Name", "Player"], ["Cinder", "alice"]])
    preview = venue.deliver(venue.stand_in.say("maude", "mod import", file=("dragons.xlsx", book)))
    assert "is loaded" in venue.say("maude", re.search(r"mod import confirm=\w+", preview.text)[0])
    venue.say("alice", "claim Cinder")
    assert "approved 1 claim" in venue.say("maude", "mod approve all")
    assert "Cinder" in venue.say("alice", "sheet")


def test_rows_can_be_pasted(venue):
    assert "Cinder" in venue.deliver(venue.stand_in.paste("maude", "mod import", "Name,Player\nCinder,alice\n"))
