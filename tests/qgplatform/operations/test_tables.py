from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest
from django.db import connection, models
from django.test.utils import isolate_apps

from qgplatform.operations import tables

VALUES = [
    (models.BinaryField(), b"\0\xff"),
    (models.BooleanField(), False),
    (models.CharField(max_length=9), "null"),
    (models.DateField(), date(2024, 2, 29)),
    (models.DateTimeField(auto_now=True), datetime(2020, 1, 2, 3, 4, 5, 678901, UTC)),
    (models.DecimalField(max_digits=5, decimal_places=2), Decimal("0.10")),
    (models.DurationField(), timedelta(days=-1, microseconds=1)),
    (models.FloatField(), 0.1 + 0.2),
    (models.JSONField(), {"é": [None, "\u2028", 1.5]}),
    (models.JSONField(), "a bare string"),
    (models.JSONField(null=True), None),
    (models.TextField(), "two\r\nlines, 100%s 🧬"),
    (models.TimeField(), time(23, 59, 59, 1)),
    (models.UUIDField(), UUID(int=1)),
]


@pytest.mark.django_db(transaction=True)
@isolate_apps("questions.bank")
def test_every_kind_of_field_comes_back_as_it_was():
    fields = {f"field_{number}": field for number, (field, _) in enumerate(VALUES)}
    row = {f"field_{number}": value for number, (_, value) in enumerate(VALUES)}
    model = type("Future", (models.Model,), {"__module__": "questions.bank.models", **fields})
    with connection.schema_editor() as editor:
        editor.create_model(model)
        model.objects.create(**row)
        model.objects.update(**row)
        lines = list(tables.write_rows(model))
        model.objects.all().delete()
        tables.read_rows(model, lines)
        assert list(model.objects.values(*row)) == [row]
        editor.delete_model(model)
