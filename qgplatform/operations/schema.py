"""The database's tables as they stand, which may be older or newer than this code's models."""

from collections.abc import Collection
from functools import cache

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

Migration = tuple[str, str]
"""An app's label, and the migration's name."""


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


def applied_migrations() -> set[Migration]:
    return set(MigrationRecorder(connection).applied_migrations())


def missing_migrations() -> set[Migration]:
    return set(_loader().graph.nodes) - applied_migrations()


def is_from_a_newer_version(migrations: Collection[Migration]) -> bool:
    return not _loader().graph.nodes.keys() >= set(migrations)


def migrate_to(migrations: Collection[Migration]) -> None:
    """Apply just these to an empty database."""
    nodes = _loader().graph.node_map
    last = [each for each in migrations if not any(child.key in migrations for child in nodes[each].children)]
    MigrationExecutor(connection).migrate(last)


def models_after(migrations: Collection[Migration]) -> list[type[Model]]:
    """A model for each table that these migrations make, the links of many-to-many fields included."""
    apps = _loader().project_state(list(migrations)).apps
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if model._meta.managed and not model._meta.proxy]
