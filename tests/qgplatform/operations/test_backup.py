"""The backup and restore commands, as real processes, on data that the first release made."""

import json
import stat
from zipfile import ZipFile

import pytest
from cryptography.fernet import Fernet
from django.db import connection

from qgplatform.environment import sole_use_of
from questions.accounts.models import User
from tests import factories
from tests.qgplatform.world import World
from tests.services import new_database
from tests.site import Site
from tests.upgrade import release


def succeed(site, *arguments, **options):
    result = site.run(*arguments, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def refusal(site, *arguments):
    result = site.run(*arguments)
    assert (result.returncode, result.stderr.count("\n")) == (2, 1), result.stderr
    return result.stderr


def comparable(value):
    """PostgreSQL spaces and orders a JSON column in its own way."""
    try:
        return json.loads(value)
    except (TypeError, ValueError):
        return value


def contents(backup):
    with ZipFile(backup) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    return entries | {
        name: [
            {key: comparable(value) for key, value in json.loads(line).items()} for line in text.splitlines()
        ]
        for name, text in entries.items()
        if name.startswith("tables/")
    }


@pytest.fixture
def new_site(tmp_path_factory):
    return lambda **variables: Site(tmp_path_factory.mktemp("site"), **variables)


@pytest.fixture(scope="module")
def old_backup(tmp_path_factory):
    """Taken before migrating, as before an upgrade."""
    site = Site(tmp_path_factory.mktemp("old"))
    release.lay_out(site.data)
    succeed(site, "backup", backup := site.data.parent / "backup.zip")
    return backup


def test_a_backup_is_private_and_keeps_secrets_encrypted(old_backup):
    assert stat.S_IMODE(old_backup.stat().st_mode) == 0o600
    text = str(contents(old_backup))
    assert not any(secret in text for secret in [*release.KNOWN["canvas_tokens"], "PRIVATE KEY"])


def test_from_sqlite_to_postgresql_and_back_nothing_changes(
    old_backup, new_site, postgres_url, tmp_path, django_db_blocker
):
    first, second = tmp_path / "first.zip", tmp_path / "second.zip"
    on_postgres = new_site(DATABASE_URL=new_database(postgres_url))
    succeed(on_postgres, "restore", "-", input=old_backup.read_bytes(), text=False)
    with django_db_blocker.unblock(), on_postgres.shared_with_this_process():
        release.assert_everything_is_found()
        World("new")  # A row in every table, under ids that must not clash with the restored ones.
        tables = set(connection.introspection.table_names()) - {"django_migrations"}
    first.write_bytes(succeed(on_postgres, "backup", "-", text=False))
    assert {f"tables/{table}.jsonl" for table in tables} <= contents(first).keys()

    on_sqlite = new_site()
    succeed(on_sqlite, "restore", first)
    with django_db_blocker.unblock(), on_sqlite.shared_with_this_process(), connection.cursor() as writer:
        # A backup neither waits for a writer nor sees its work.
        writer.execute("BEGIN IMMEDIATE")
        User.objects.update(name="Not committed")
        succeed(on_sqlite, "backup", second)
        writer.execute("ROLLBACK")
        assert contents(second) == contents(first)
        factories.make_user("With a NUL: \0")

    succeed(on_sqlite, "backup", second)
    assert "A row of accounts_user does not fit" in refusal(on_postgres, "restore", second, "--replace")
    succeed(on_postgres, "backup", second)
    assert contents(second) == contents(first)


def test_a_site_is_replaced_only_when_asked_stopped_and_by_a_whole_backup(
    new_site, old_backup, tmp_path, django_db_blocker
):
    site = new_site()
    release.lay_out(site.data)
    (site.data / "encryption.key").write_bytes(own_key := Fernet.generate_key())
    next(site.data.glob("files/*/*/*")).unlink()
    gaps = refusal(site, "backup", tmp_path / "partial.zip")
    assert "lacks 1 of the uploads" in gaps
    assert "encryption key is not the one" in gaps

    before = release.rows_in(site.data)
    assert "--replace" in refusal(site, "restore", old_backup)
    with sole_use_of(site.data):
        assert "already running" in refusal(site, "restore", old_backup, "--replace")
    damaged = bytearray(old_backup.read_bytes())
    damaged[damaged.index(b"tables/bank_version.jsonl") + 200] ^= 0xFF
    (tmp_path / "damaged.zip").write_bytes(damaged)
    assert "damaged.zip is damaged" in refusal(site, "restore", tmp_path / "damaged.zip", "--replace")
    with ZipFile(old_backup) as whole, ZipFile(tmp_path / "edited.zip", "w") as edited:
        for name in whole.namelist():
            edited.writestr(name, "" if "bank_version" in name else whole.read(name))
    assert "bank_version" in refusal(site, "restore", tmp_path / "edited.zip", "--replace")
    assert (release.rows_in(site.data), (site.data / "encryption.key").read_bytes()) == (before, own_key)

    succeed(site, "restore", old_backup, "--replace")
    with django_db_blocker.unblock(), site.shared_with_this_process():
        release.assert_everything_is_found()
    assert (site.data / "encryption.before-restore").read_bytes() == own_key
    assert stat.S_IMODE((site.data / "encryption.key").stat().st_mode) == 0o600


def test_what_could_not_work_is_refused(new_site, old_backup, tmp_path):
    site = new_site(QG_ENCRYPTION_KEY=Fernet.generate_key().decode())
    assert "keys.env" in refusal(site, "restore", old_backup)
    with ZipFile(newer := tmp_path / "newer.zip", "w") as archive:
        archive.writestr("migrations.json", json.dumps([["bank", "9999_from_the_future"]]))
    assert "newer QG Platform" in refusal(site, "restore", newer)
    assert "database is empty" in refusal(site, "backup", tmp_path / "nothing.zip")
    assert not (tmp_path / "nothing.zip").exists()
