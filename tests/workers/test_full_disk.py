"""``serve``, with its data folder on a small file system that fills up."""

import subprocess
from contextlib import suppress

import pytest
import requests
from django.db import connection

from questions.accounts import api as accounts
from questions.jobs.api import State
from tests import factories
from tests.jobs import ask_for, ended, retry_now, sources, stuck_on
from tests.services import wait_for
from tests.site import Site


@pytest.fixture
def site(tmp_path, django_db_blocker):
    site = Site(tmp_path)
    site.data.mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", site.data]).returncode:
        pytest.skip("mounting a file system takes root, on Linux")
    try:
        with site, django_db_blocker.unblock(), site.shared_with_this_process():
            yield site
    finally:
        subprocess.run(["umount", "--lazy", site.data], check=True)


def fill(folder):
    # The write-ahead log would otherwise have room in hand.
    wait_for(lambda: not connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
    with suppress(OSError):
        (folder / "ballast").write_bytes(bytes(16 * 1024**2))
    return folder / "ballast"


def test_work_is_refused_or_waits_and_all_goes_on_once_there_is_room(site):
    site.hold.touch()
    job = ask_for(4, "fine", "SLOW", "fine", "fine")
    stuck_on(job, rows=3)
    script, course = requests.Session(), f"{site.url}/api/courses/{job.course.pk}"
    _, token = accounts.create_token(factories.instructor_of(job.course), "Script")
    script.headers["Authorization"] = f"Bearer {token}"
    approval = {"decision": "approve", "versions": [job.course.questions.get().latest_id]}

    ballast = fill(site.data)
    site.hold.unlink()
    wait_for(lambda: f"Job {job.pk} could not use the database" in site.log.read_text())
    upload = script.post(f"{course}/imports/", files={"files": ("notes.txt", b"Words. " * 10_000)})
    assert "disk is full" in upload.json()["detail"]
    assert not [path for path in (site.data / "files").rglob("*") if path.is_file()]
    assert script.post(f"{course}/reviews/", json=approval).status_code == 500
    assert script.get(f"{course}/questions/?status=waiting").json()["count"] == 1
    assert f"FAIL  The disk of {site.data} has 0.0 GiB free" in site.run("doctor").stdout

    ballast.unlink()
    assert script.post(f"{course}/reviews/", json=approval).ok
    retry_now(job)
    assert ended(job) == State.DONE
    assert sources(job) == [0, 1, 2, 3]
    assert job.course.questions.get(status="approved").reviews.count() == 1
    assert connection.cursor().execute("PRAGMA integrity_check").fetchall() == [("ok",)]
