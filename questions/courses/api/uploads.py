"""Files that instructors upload: keeping them, reading them, and giving an OLI package back."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace as with_fields
from functools import reduce
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files import File
from django.db import transaction

from questions.accounts.models import User
from questions.core import course as plain
from questions.core.errors import DISK_FULL, UserError, is_disk_full
from questions.courses.api.courses import create_course
from questions.courses.api.imports import store_import
from questions.courses.api.quotas import require_upload_room
from questions.courses.merging import merge
from questions.courses.models import Course, Import, Upload
from questions.courses.models.content import upload_path
from questions.formats.copies import without_copies
from questions.formats.reading import read_course

SAMPLE = Path(__file__).parents[1] / "sample"
OLI = "oli"


def save_uploads(course: Course, files: Sequence["File[bytes]"], *, by: User) -> list[Upload]:
    if not files:
        raise UserError("Choose a file to upload.")
    # Windows rules split on both kinds of slash.
    names = [PureWindowsPath(file.name or "upload").name for file in files]
    for name, file in zip(names, files, strict=True):
        if file.size > settings.MAX_UPLOAD_BYTES:
            raise UserError(f"{name} is larger than the limit of {settings.MAX_UPLOAD_BYTES / 1024**3:g} GB.")
    require_upload_room(course, sum(file.size for file in files))
    uploads = [Upload(course=course, name=name, uploaded_by=by) for name in names]
    try:
        for upload, file in zip(uploads, files, strict=True):
            # Named first, so that half a file can be found and removed.
            upload.file.name = upload_path(upload, upload.name)
            upload.file.storage.save(upload.file.name, file)
        return Upload.objects.bulk_create(uploads)
    except Exception as error:
        for upload in uploads:
            upload.file.delete(save=False)
        if is_disk_full(error):
            raise UserError(DISK_FULL) from error
        raise


def import_uploads(
    course: Course,
    upload_ids: Sequence[int],
    *,
    replace: bool = False,
    before_storing: Callable[[], None] = lambda: None,
) -> Import:
    """Store the files as one import. Safe to run twice. One bad file of several costs one file.

    Reading can take minutes, so ``before_storing`` is the caller's chance to stop by raising.
    """
    uploads = list(course.uploads.filter(pk__in=upload_ids).order_by("pk"))
    if not uploads:
        raise UserError("These files are no longer here. Upload them again.")
    readings, refusals = _read([upload for upload in uploads if upload.file])

    # An earlier run may have stored them, and been cut off before it had discarded the files.
    snapshot = uploads[0].imported_in
    if snapshot is None:
        # Replacing with only some of the files would remove text that the instructor meant to keep.
        if refusals and (replace or not readings):
            _forget(uploads)
            raise UserError(refusals[0].reason)
        skipped = [*refusals, *(each for reading in readings.values() for each in reading.skipped)]
        read = with_fields(without_copies(reduce(merge, readings.values())), skipped=tuple(skipped))
        before_storing()
        snapshot = store_import(course, read, replace=replace, uploads=uploads)

    packages = [upload for upload, reading in readings.items() if reading.format == OLI]
    superseded = course.uploads.filter(imported_in__lte=snapshot.pk) if packages or replace else uploads
    _discard([upload for upload in superseded if upload not in packages[-1:]])
    return snapshot


def create_sample_course(instructor: User) -> Course:
    """Small enough to read within the request."""
    read = read_course(SAMPLE)
    with transaction.atomic():
        course = create_course(instructor=instructor)
        store_import(course, read)
    return course


def oli_package(course: Course) -> Upload | None:
    """The OLI package last imported, which the OLI export gives back with the questions in it."""
    return course.uploads.exclude(imported_in=None).exclude(file="").order_by("pk").last()


@contextmanager
def local_copy(upload: Upload) -> Iterator[Path]:
    """Readers need a path, and a storage need not have one."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "upload"
        with upload.file.open("rb") as source, path.open("wb") as target:
            shutil.copyfileobj(source, target)
        yield path


def _read(uploads: Iterable[Upload]) -> tuple[dict[Upload, plain.Course], list[plain.Skipped]]:
    readings, refusals = {}, []
    for upload in uploads:
        if not upload.file.storage.exists(upload.file.name):
            raise UserError(
                f"{upload.name} is no longer on the server. Upload it again; if that fails too, "
                "ask an administrator to give the web server and its workers the same files folder."
            )
        try:
            with local_copy(upload) as path:
                readings[upload] = read_course(path, name=upload.name)
        except UserError as error:
            refusals.append(plain.Skipped(upload.name, str(error)))
    return readings, refusals


def _forget(uploads: Iterable[Upload]) -> None:
    for upload in uploads:
        upload.file.delete(save=False)
        upload.delete()


def _discard(uploads: Sequence[Upload]) -> None:
    """The row stays, to tell a job that runs twice that its work is done."""
    # Rows first, so that none is ever left pointing at nothing.
    Upload.objects.filter(pk__in=[upload.pk for upload in uploads]).update(file="")
    for upload in uploads:
        upload.file.delete(save=False)
