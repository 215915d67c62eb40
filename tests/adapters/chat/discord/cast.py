from engine.text.messages import line, message
from engine.text.people import Person, Place
from tests.support.discord import CHANNEL, GUILD, USERS

ALICE, BOBBY, MAUDE = (Person("discord", USERS[name], name, name) for name in ("alice", "bobby", "maude"))
ARENA = Place("discord", GUILD, CHANNEL)
NEWS = message(line("Ember hits."))
