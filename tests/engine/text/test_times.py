"""Times as people type them, read on Friday 15 January 2027 at 08:00 UTC."""

from datetime import UTC, datetime

import pytest

from engine.text.refusals import Unreadable
from engine.text.times import read_moment, read_zone
from tests.support.club import START


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("in 2 days", "2027-01-17 08:00"),
        ("1h30m", "2027-01-15 09:30"),
        ("2027-01-20 18:00 UTC", "2027-01-20 18:00"),
        ("2027-01-20T18:00+02:00", "2027-01-20 16:00"),
        ("Friday at 6pm new york", "2027-01-15 23:00"),
        ("fri 7:59 UTC", "2027-01-22 07:59"),
        ("12am UTC-5:30", "2027-01-16 05:30"),
        ("tomorrow 12:15 pm Europe/Berlin", "2027-01-16 11:15"),
        ("July 4th, 6 PM EST", "2027-07-04 22:00"),
        ("2 jan 18:00 gmt", "2028-01-02 18:00"),
    ],
)
def test_a_moment_is_a_delay_or_the_next_such_day_and_time_in_its_zone(typed, meant):
    assert f"{datetime.fromtimestamp(read_moment(typed, START), UTC):%Y-%m-%d %H:%M}" == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Friday 18:00", "a time zone"),
        ("2027-01-20", "a time zone"),
        ("25:00 UTC", "not a time of day"),
        ("13pm UTC", "not a time of day"),
        ("30 February 18:00 UTC", "not a day"),
        ("01/02/2027 18:00 UTC", "not a day"),
        ("18:00 Narnia", "the time zone"),
        ("18:00 UTC+25", "the time zone"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_moment(typed, START)


@pytest.mark.parametrize("typed", ["utc", "GMT-3:30", "+2", "tokyo", "PST"])
def test_a_zone_can_be_stored_by_its_name(typed):
    assert read_zone(str(read_zone(typed))) == read_zone(typed)
