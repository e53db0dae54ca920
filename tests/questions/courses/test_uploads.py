import shutil
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.core.errors import UserError
from questions.courses.api import content, courses, uploads
from tests.factories import instructor_of, make_course, make_user, plain_course

pytestmark = pytest.mark.django_db
CUT_OFF = SimpleUploadedFile("cut.zip", b"PK\x03\x04 and no more")


def notes(name):
    return SimpleUploadedFile(
        name, f"{name} tells how the cells of a leaf turn light into sugar. ".encode() * 10
    )


@pytest.fixture
def package(tmp_path):
    """The sample course, which is an OLI package, as a zip."""
    return Path(shutil.make_archive(tmp_path / "course", "zip", uploads.SAMPLE)).read_bytes()


def save(course, *files):
    return [upload.pk for upload in uploads.save_uploads(course, files, by=instructor_of(course))]


def upload(course, *files, **options):
    return uploads.import_uploads(course, save(course, *files), **options)


def stored_files(settings):
    return [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()]


def test_the_sample_course_is_ready_to_generate_from():
    read = content.current_course(uploads.create_sample_course(make_user()))
    assert all([read.title, read.passages, read.objectives])


def test_several_files_are_one_import_and_a_bad_one_costs_only_itself(settings):
    course = make_course(empty=True)
    upload(course, notes("one.txt"), CUT_OFF, notes("two.txt"))
    read = content.current_course(course)
    assert [passage.text[:7] for passage in read.passages] == ["one.txt", "two.txt"]
    assert [skipped.file for skipped in read.skipped] == ["cut.zip"]
    assert stored_files(settings) == []


@pytest.mark.parametrize(("others", "replace"), [([], False), ([notes("one.txt")], True)])
def test_bad_input_names_the_file_and_changes_nothing(settings, others, replace):
    course = make_course()
    with pytest.raises(UserError, match=r"cut\.zip"):
        upload(course, *others, CUT_OFF, replace=replace)
    assert content.current_course(course) == plain_course()
    assert (course.imports.count(), course.uploads.count(), stored_files(settings)) == (1, 0, [])


def test_a_file_past_the_limit_is_refused_before_any_is_kept(settings):
    settings.MAX_UPLOAD_BYTES = 100
    with pytest.raises(UserError, match=r"big\.txt is larger"):
        save(make_course(), CUT_OFF, notes("big.txt"))
    assert stored_files(settings) == []


def test_importing_the_same_uploads_twice_is_one_import():
    course = make_course()
    ids = save(course, notes("one.txt"))
    assert uploads.import_uploads(course, ids) == uploads.import_uploads(course, ids)


def test_an_import_cut_off_after_storing_leaves_no_file_to_pass_for_a_package(settings, monkeypatch):
    course = make_course()
    ids = save(course, notes("one.txt"))
    with monkeypatch.context() as patch:
        patch.setattr(uploads, "_discard", lambda superseded: None)
        snapshot = uploads.import_uploads(course, ids)
    assert uploads.import_uploads(course, ids) == snapshot
    assert (uploads.oli_package(course), stored_files(settings)) == (None, [])


def test_a_worker_that_cannot_see_the_file_says_so_and_keeps_the_upload(settings, tmp_path):
    course = make_course()
    ids = save(course, notes("one.txt"))
    shared, settings.MEDIA_ROOT = settings.MEDIA_ROOT, tmp_path
    with pytest.raises(UserError, match="same files folder"):
        uploads.import_uploads(course, ids)
    settings.MEDIA_ROOT = shared
    assert uploads.import_uploads(course, ids)


def test_only_the_newest_oli_package_is_kept_and_it_goes_with_the_course(settings, package):
    course = make_course(empty=True)
    for name in ("old.zip", "new.zip"):
        upload(course, SimpleUploadedFile(name, package))
    upload(course, notes("extra.txt"))
    assert uploads.oli_package(course).name == "new.zip"
    assert [path.read_bytes() for path in stored_files(settings)] == [package]
    courses.delete_course(course)
    assert stored_files(settings) == []


def test_replacing_an_oli_course_drops_its_package(package):
    course = make_course(empty=True)
    upload(course, SimpleUploadedFile("course.zip", package))
    upload(course, notes("one.txt"), replace=True)
    assert uploads.oli_package(course) is None
