"""Writes the whole site into one zip file, while it runs. ``restore.py`` reads it."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from django.conf import settings
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.models import Model

from qgplatform.operations import schema, stored, tables
from questions.core.errors import UserError

MIGRATIONS = "migrations.json"
KEYS = "keys.env"


def table_entry(model: type[Model]) -> str:
    return f"tables/{model._meta.db_table}.jsonl"


def file_entry(name: str) -> str:
    return f"files/{name}"


def write_backup(target: BinaryIO) -> list[str]:
    """Returns a sentence for each thing that the rows need and the backup lacks."""
    with _one_moment(), ZipFile(target, "w", ZIP_DEFLATED) as archive:
        migrations = schema.applied_migrations()
        if not migrations:
            raise UserError("The database is empty; check QG_DATA_DIR and DATABASE_URL.")
        if schema.is_from_a_newer_version(migrations):
            raise UserError("The database belongs to a newer QG Platform; back it up with that version.")
        models = schema.models_after(migrations)
        archive.writestr(
            KEYS, f"QG_SECRET_KEY={settings.SECRET_KEY}\nQG_ENCRYPTION_KEY={settings.ENCRYPTION_KEY}\n"
        )
        # Files come first, since a worker deletes an upload as soon as it has read it.
        lacking = {name for name in sorted(stored.file_names(models)) if not _add_file(archive, name)}
        for model in models:
            with archive.open(table_entry(model), "w", force_zip64=True) as entry:
                entry.writelines(tables.write_rows(model))
        # Last, so that a backup that failed half-way cannot be restored.
        archive.writestr(MIGRATIONS, json.dumps(sorted(migrations)))
    gaps = []
    if lost := lacking & stored.file_names(models):
        gaps.append(f"It lacks {len(lost)} of the uploads, which are not in {settings.MEDIA_ROOT}.")
    if not stored.key_opens_secrets(models):
        gaps.append("Its encryption key is not the one that the secrets were stored with.")
    return gaps


def _add_file(archive: ZipFile, name: str) -> bool:
    # A bare ZipInfo is not compressed, and most uploads are zip files already.
    with (
        suppress(FileNotFoundError),
        default_storage.open(name) as source,
        archive.open(ZipInfo(file_entry(name)), "w", force_zip64=True) as entry,
    ):
        shutil.copyfileobj(source, entry)
        return True
    return False


@contextmanager
def _one_moment() -> Iterator[None]:
    """Every query sees the database as it was at the first one, and no writer has to wait."""
    if connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    else:
        # Django's transactions here take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
