"""A table's rows as lines of JSON that read the same on SQLite and PostgreSQL.

Django's fixtures will not do: they cut times to milliseconds, decrypt secrets, and know only today's models.
"""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection
from django.db.models import F, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

ROWS_AT_ONCE = 1000


def write_rows(model: type[Model]) -> Iterator[bytes]:
    fields = _stored_fields(model)
    columns = [Cast(each.attname, TextField()) if _is_verbatim(each) else F(each.attname) for each in fields]
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE):
        named = {field.column: value for field, value in zip(fields, row, strict=True)}
        yield json.dumps(named, default=_as_text).encode() + b"\n"


def read_rows(model: type[Model], lines: Iterable[bytes]) -> None:
    """Insert by plain SQL, since saving a model would stamp it with the present time."""
    fields, quote = _stored_fields(model), connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    rows = ([_for_database(field, row[field.column]) for field in fields] for row in map(json.loads, lines))
    with connection.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_ONCE)):
            cursor.executemany(insert, batch)


def _stored_fields(model: type[Model]) -> "list[Field[Any, Any]]":
    return [field for field in model._meta.local_fields if field.concrete and not field.generated]


def _is_verbatim(field: "Field[Any, Any]") -> bool:
    """So that secrets stay encrypted, and JSON's null stays apart from SQL's."""
    return isinstance(field, TextField | JSONField)


def _as_text(value: object) -> str:
    """In the form that the value's field parses."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _for_database(field: "Field[Any, Any]", value: object) -> Any:
    if value is None or _is_verbatim(field):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
