"""The checks of the server. Those of registrations are in tests/lti, and a healthy site in tests/deploy."""

import pytest
from cryptography.fernet import Fernet
from django.core.files.base import ContentFile
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from qgplatform import cli
from qgplatform.operations import checkup
from questions.courses.api import uploads
from questions.practice.api import links
from tests import factories
from tests.jobs import ask_for
from tests.site import Site


def never_migrated(settings, port):
    MigrationRecorder(connection).record_unapplied("bank", "0001_initial")


def migrated_by_newer_code(settings, port):
    MigrationRecorder(connection).record_applied("bank", "9999_from_the_future")


def key_changed(settings, port):
    links.join(factories.make_class(factories.make_course()))
    settings.ENCRYPTION_KEY = Fernet.generate_key()


def files_not_shared(settings, port):
    course = factories.make_course()
    uploads.save_uploads(
        course, [ContentFile(b"Notes", name="notes.txt")], by=factories.instructor_of(course)
    )
    settings.MEDIA_ROOT = settings.MEDIA_ROOT / "elsewhere"


def broker_away(settings, port):
    settings.BROKER_URL = f"redis://:hunter2@127.0.0.1:{port}/0"


def no_worker(settings, port):
    ask_for(1, "fine")


def debugging_in_public(settings, port):
    settings.DEBUG, settings.BASE_URL = True, f"https://localhost:{port}"


@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        (never_migrated, "qgplatform migrate"),
        (migrated_by_newer_code, "upgrade this one"),
        (key_changed, "put back encryption.key"),
        (files_not_shared, "the same folder"),
        (broker_away, "Start Redis"),
        (no_worker, "qgplatform worker models"),
        (debugging_in_public, "unset QG_DEBUG"),
    ],
)
def test_each_fault_is_one_failure_with_its_remedy(
    db, settings, monkeypatch, capsys, closed_port, spoil, advice
):
    monkeypatch.setattr(checkup, "SECONDS_TO_ANSWER", 0.1)
    monkeypatch.setattr(checkup, "LEAST_FREE_BYTES", 0)
    spoil(settings, closed_port)
    with pytest.raises(SystemExit):
        cli.main(["doctor"])
    [failure] = [line for line in capsys.readouterr().out.splitlines() if "FAIL" in line]
    assert advice in failure
    assert "hunter2" not in failure


@pytest.mark.parametrize("command", [["doctor"], ["migrate"]])
def test_a_database_that_is_away_is_named_without_a_traceback(tmp_path, closed_port, command):
    result = Site(tmp_path, DATABASE_URL=f"postgres://qg:hunter2@127.0.0.1:{closed_port}/qg").run(*command)
    said = result.stdout + result.stderr
    assert result.returncode
    assert "database cannot be used" in said
    assert "Traceback" not in said
    assert "hunter2" not in said
