"""Defaults are left out of what is stored, so changing one changes every old item as surely as a rename does."""

import pytest
from msgspec import defstruct

from engine.storage.record_types import record_type, record_types
from engine.storage.records import FORMAT
from tests.engine.storage import shapes


def test_what_is_stored_is_read_as_it_was_written():
    layout, pinned = shapes.pinned()
    found = list(shapes.breaches(pinned, shapes.current())) if layout == FORMAT else []
    assert found == [], "Undo that, or raise FORMAT in engine/storage/records.py and convert older items in from_item."


def test_every_stored_field_is_pinned():
    layout, pinned = shapes.pinned()
    unpinned = sorted(shapes.current().keys() - pinned.keys())
    assert (layout, unpinned) == (FORMAT, []), "Run: python -m tests.engine.storage.shapes"


@pytest.mark.parametrize(
    ("fields", "breach"),
    [
        ([("name", str)], "removed or renamed"),
        ([("name", str), ("coins", int, 0)], "removed or renamed"),
        ([("name", str), ("gold", int, 5)], "was int, default 0, and is int, default 5"),
        ([("name", int), ("gold", int, 0)], "was str, required, and is int, required"),
        ([("name", str), ("rank", int), ("gold", int, 0)], "is new, and has no default"),
        ([("name", str), ("gold", int, 0), ("rank", int, 0)], None),
    ],
)
def test_only_a_new_field_with_a_default_passes_the_pin(fields, breach):
    def shape(fields):
        return shapes.shape_of({"player": defstruct("Player", [("purses", list[defstruct("Purse", fields)])])})

    found = list(shapes.breaches(shape([("name", str), ("gold", int, 0)]), shape(fields)))
    assert [breach in told for told in found] == [True] * bool(breach)


def test_a_kind_of_record_is_found_by_its_stored_name():
    assert all(record_type(name) is kind for name, kind in record_types().items())
    assert {"duel", "receipt", "dragons.throne"} <= record_types().keys()
    with pytest.raises(LookupError, match="no record is stored as nothing"):
        record_type("nothing")
