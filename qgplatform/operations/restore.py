"""Reads a backup into either kind of database. A restore that fails leaves the database as it was."""

import json
import os
import shutil
import zlib
from collections.abc import Collection, Sequence
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from qgplatform import environment
from qgplatform.operations import schema, stored, tables
from qgplatform.operations.backup import KEYS, MIGRATIONS, file_entry, table_entry
from questions.core.errors import UserError
from questions.formats.output import replacing

FILLED_BY_MIGRATING = {"contenttypes", "auth"}


def restore_backup(source: IO[bytes], *, name: str, replace: bool) -> None:
    try:
        with ZipFile(source) as archive:
            if MIGRATIONS not in archive.namelist():
                raise UserError(f"{name} is not a finished backup of QG Platform.")
            if entry := archive.testzip():
                raise BadZipFile(f"{entry} fails its checksum")
            _restore(archive, replace=replace)
    except (BadZipFile, zlib.error, EOFError) as error:
        raise UserError(f"{name} is damaged, or is not a backup ({error}). Nothing was restored.") from error
    except (OSError, IntegrityError) as error:
        raise UserError(f"{name} could not be restored: {str(error).splitlines()[0]}") from error
    call_command("migrate", interactive=False, verbosity=0)


def _restore(archive: ZipFile, *, replace: bool) -> None:
    migrations = [(app, name) for app, name in json.loads(archive.read(MIGRATIONS))]
    present = schema.applied_migrations()
    if schema.is_from_a_newer_version([*migrations, *present]):
        raise UserError(
            "The backup or the database belongs to a newer QG Platform; restore with that version."
        )
    keys = dict(line.split("=", 1) for line in archive.read(KEYS).decode().splitlines())
    if os.environ.get("QG_ENCRYPTION_KEY") and keys["QG_ENCRYPTION_KEY"] != settings.ENCRYPTION_KEY:
        raise UserError(
            f"QG_ENCRYPTION_KEY would not open the backup's secrets; take it from the backup's {KEYS}."
        )
    old_models, models = schema.models_after(present), schema.models_after(migrations)
    if not replace and _holds_data(old_models):
        raise UserError("The database is not empty; add --replace to delete all that it holds.")
    old_files = stored.file_names(old_models)

    # SQLite can change its schema within a transaction only if its checks were switched off beforehand.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables(old_models)
        schema.migrate_to(migrations)
        _load_tables(archive, models)
        files = stored.file_names(models)
        _unpack_files(archive, files)
        _adopt_keys(keys)
    for name in old_files - files:
        default_storage.delete(name)


def _holds_data(models: Sequence[type[Model]]) -> bool:
    return any(
        each._base_manager.exists() for each in models if each._meta.app_label not in FILLED_BY_MIGRATING
    )


def _drop_tables(models: Sequence[type[Model]]) -> None:
    with connection.schema_editor() as editor:
        for model in models:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(model._meta.db_table)})
    recorder = MigrationRecorder(connection)
    if recorder.has_table():
        recorder.flush()


def _load_tables(archive: ZipFile, models: Sequence[type[Model]]) -> None:
    # A migration may have added rows, which the backup has too.
    names = [model._meta.db_table for model in models]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
    if connection.vendor == "postgresql":  # Migrations switch on the check of each key that they add.
        connection.cursor().execute("SET CONSTRAINTS ALL DEFERRED")
    for model in models:
        try:
            with archive.open(table_entry(model)) as lines:
                tables.read_rows(model, lines)
        except DataError as error:
            # SQLite takes a NUL character, or text past a column's length. PostgreSQL does not.
            table, reason = model._meta.db_table, str(error).splitlines()[0]
            raise UserError(
                f"A row of {table} does not fit this database ({reason}). Nothing was restored."
            ) from error
    connection.check_constraints()
    connection.ops.execute_sql_flush(connection.ops.sequence_reset_sql(no_style(), models))


def _unpack_files(archive: ZipFile, names: Collection[str]) -> None:
    sizes = {entry.filename: entry.file_size for entry in archive.infolist()}
    for name in names:
        size = sizes.get(file_entry(name))
        # A name is never used for a second file, so one of the right size is this very file.
        if size is not None and not (default_storage.exists(name) and default_storage.size(name) == size):
            default_storage.delete(name)
            with archive.open(file_entry(name)) as content:
                default_storage.save(name, File(content))


def _adopt_keys(keys: dict[str, str]) -> None:
    for variable, name in environment.KEY_FILES.items():
        file = settings.DATA_DIR / name
        if not os.environ.get(variable) and file.read_text().strip() != keys[variable]:
            # Another database that uses this data folder may still need it.
            shutil.copy(file, file.with_suffix(".before-restore"))
            with replacing(file) as draft:
                os.fchmod(draft.fileno(), 0o600)
                draft.write(keys[variable].encode())
    # The migrations that follow may read secrets.
    settings.ENCRYPTION_KEY = keys["QG_ENCRYPTION_KEY"]
