"""Queries whose SQL is written once.

Django takes several times longer to turn a small queryset into SQL than the database takes to answer it.
That matters only on the paths that a whole class takes every few seconds, so use this nowhere else.
"""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet, Value

Values = ParamSpec("Values")
Row = TypeVar("Row")


class _Gap(Expression):
    """Stands for an argument in the queryset, and then among the parameters of its SQL."""

    def __init__(self, position: int, example: object) -> None:
        super().__init__(Value(example).output_field)
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def prepared(build: Callable[Values, QuerySet[Any, Row]]) -> Callable[Values, list[Row]]:
    """Make a function that returns a queryset into one that returns its rows, always fresh.

    It is called only once, so it may only filter by its arguments, and the time must be one of them.
    Give them by position, as plain values such as ids, and never None.
    """
    statements: dict[str, _Statement] = {}

    @wraps(build)
    def rows(*values: Any) -> list[Row]:
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor not in statements:
            gaps: Any = [_Gap(*each) for each in enumerate(values)]
            statements[connection.vendor] = _Statement(build(*gaps), connection)  # type: ignore[call-arg]
        return statements[connection.vendor].run(values, connection)

    return rows  # type: ignore[return-value]


class _Statement:
    """Django runs the SQL and builds the rows as ever, but with a compiler whose work is already done."""

    def __init__(self, queryset: QuerySet[Any, Any], connection: Any) -> None:
        self._queryset = queryset
        self._compiler: Any = queryset.query.get_compiler(connection.alias)
        self._sql, self._parameters = self._compiler.as_sql()
        converters = self._compiler.get_converters([column for column, _, _ in self._compiler.select])
        self._compiler.get_converters = lambda _: converters

    def run(self, values: tuple[Any, ...], connection: Any) -> list[Any]:
        parameters = [
            each.output_field.get_db_prep_value(values[each.position], connection)
            if isinstance(each, _Gap)
            else each
            for each in self._parameters
        ]
        compiler = copy(self._compiler)
        compiler.connection, compiler.as_sql = connection, lambda: (self._sql, parameters)
        queryset: Any = self._queryset.all()
        queryset.query.get_compiler = lambda using: compiler
        return list(queryset)
