"""The day on which an answer was given, worked out fast enough for a whole class's answers."""

from datetime import date, datetime
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Func, IntegerField

SECONDS = 900
"""In every time zone, a day begins on a quarter of an hour."""


class Moment(Func):
    """A time, as the number of quarter-hours since 1970. Reading it costs a tenth of reading a datetime."""

    output_field = IntegerField()
    template = f"floor(extract(epoch FROM %(expressions)s) / {SECONDS})::integer"

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template=f"strftime('%%%%s', %(expressions)s) / {SECONDS}")


@lru_cache(maxsize=20_000)
def day_of(moment: int, zone: ZoneInfo) -> date:
    return datetime.fromtimestamp(moment * SECONDS, zone).date()
