from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from questions.courses.models import Course
from questions.practice.api.days import Moment, day_of


@pytest.mark.parametrize("name", ["UTC", "Asia/Kathmandu", "America/St_Johns", "Pacific/Chatham"])
def test_the_day_changes_at_midnight_where_the_class_is(db, name):
    zone = ZoneInfo(name)
    midnight = datetime(2040, 3, 12, tzinfo=zone).astimezone(UTC)
    Course.objects.create()
    for time in (midnight - timedelta(milliseconds=1), midnight):
        Course.objects.update(created_at=time)
        moment = Course.objects.values_list(Moment("created_at"), flat=True).get()
        assert day_of(moment, zone) == time.astimezone(zone).date()
