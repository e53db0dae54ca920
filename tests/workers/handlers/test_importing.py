import shutil
from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from questions.courses.api import content, imports
from questions.courses.api.uploads import SAMPLE
from questions.formats.reading import read_course
from questions.jobs import api
from questions.jobs.api import State
from tests.factories import instructor_of, make_course
from tests.jobs import run_due_work

pytestmark = pytest.mark.django_db


@pytest.fixture
def sample_zip(tmp_path):
    return Path(shutil.make_archive(tmp_path / "sample", "zip", SAMPLE)).read_bytes()


def upload(course, data, *more_files, replace=True):
    files = [ContentFile(data, name="my course.zip"), *more_files]
    job = api.start_import(course, instructor_of(course), files, replace=replace)
    run_due_work()
    job.refresh_from_db()
    job.course.refresh_from_db()
    return job


def test_an_upload_becomes_the_courses_content(sample_zip):
    job = upload(make_course(empty=True), sample_zip)
    assert (job.state, job.result) == (State.DONE, {"import": imports.latest_import(job.course).pk})
    assert job.message == ""
    assert content.whole_course(job.course).passages == read_course(SAMPLE).passages


@pytest.mark.parametrize("kept", [0, 0.5], ids=["empty", "cut off"])
def test_a_bad_upload_is_named_and_changes_nothing(sample_zip, kept, settings):
    course = make_course()
    before = content.whole_course(course)
    job = upload(course, sample_zip[: int(len(sample_zip) * kept)])
    assert job.state == State.FAILED
    assert "my course.zip" in job.message
    assert content.whole_course(course) == before
    assert not [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_one_bad_file_of_several_is_named_when_the_rest_are_read(sample_zip):
    job = upload(make_course(empty=True), sample_zip, ContentFile(b"", name="slides.pdf"), replace=False)
    assert job.state == State.DONE
    assert "slides.pdf" in job.message
    assert "my course.zip" not in job.message


def test_an_import_cancelled_while_it_reads_changes_nothing(sample_zip, monkeypatch):
    course = make_course()
    before = content.whole_course(course)

    def cancel_then_read(path, name):
        api.cancel(course.jobs.get(), instructor_of(course))
        return read_course(path, name=name)

    monkeypatch.setattr("questions.courses.api.uploads.read_course", cancel_then_read)
    assert upload(course, sample_zip).state == State.CANCELLED
    assert content.whole_course(course) == before
