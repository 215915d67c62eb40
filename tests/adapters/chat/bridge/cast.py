from engine.text.messages import line, message
from engine.text.people import Person, Place

ALICE, BOBBY, MAUDE = (Person("bridge", f"wings/{name}", name, name) for name in ("alice", "bobby", "maude"))
ANOTHER_ALICE = Person("bridge", "claws/alice", "alice", "alice")
ARENA = Place("bridge", "wings", "arena")
NEWS = message(line("Ember hits."))
