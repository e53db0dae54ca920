import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.bank.api import exports, own, quizzes, review
from questions.bank.models import Decision
from questions.core.errors import UserError
from questions.core.question import Kind
from questions.courses.api import content, uploads
from tests.factories import instructor_of, make_course, make_question, make_quiz

pytestmark = pytest.mark.django_db


def read(download):
    with download.file:
        return download.file.read()


def upload(course, data):
    [saved] = uploads.save_uploads(course, [SimpleUploadedFile("upload.zip", data)], by=instructor_of(course))
    uploads.import_uploads(course, [saved.pk])


def test_a_download_holds_only_what_is_approved():
    course = make_course()
    kept, rejected = make_question(course, approved=True), make_question(course, approved=True)
    quiz = make_quiz(course, [kept, rejected], title='Week "3"/4')
    review.decide(course, instructor_of(course), [rejected.version_id], Decision.REJECT)
    download = exports.export_quiz(quiz, "csv", by=instructor_of(course))
    text = read(download).decode()
    assert (kept.question.stem in text, rejected.question.stem in text) == (True, False)
    assert download.name == "week-34-csv.csv"


def test_a_refused_download_is_not_recorded():
    quiz = make_quiz(make_course(), [])
    with pytest.raises(UserError, match="no questions"):
        exports.export_quiz(quiz, "qti", by=instructor_of(quiz.course))
    assert not quiz.deliveries.exists()


def test_a_quiz_that_the_target_cannot_hold_is_named_and_costs_only_itself():
    course = make_course()
    fitting = make_quiz(course, [make_question(course, approved=True)])
    matching = make_quiz(course, [make_question(course, Kind.MATCHING, approved=True)], title="Pairs")
    assert exports.left_out(matching)["torus"]
    download = exports.export_all(course, "torus", by=instructor_of(course))
    assert ZipFile(BytesIO(read(download))).namelist() == ["01-practice-cells-torus.csv", "notes.txt"]
    assert download.report.notes[-1].startswith("Pairs: ")
    assert [len(summary.copies) for summary in quizzes.summaries([fitting, matching])] == [1, 0]


def test_an_exported_quiz_is_recognised_when_it_is_imported():
    course = make_course()
    upload(course, read(exports.export_quiz(make_quiz(course), "qti", by=instructor_of(course))))
    assert own.count(course) == own.OwnQuestions(apart=0, brought_in=0, recognised=len(Kind))


def test_the_oli_package_comes_back_once_with_every_quiz_and_imports_as_unchanged(tmp_path):
    course = make_course(empty=True)
    package = Path(shutil.make_archive(tmp_path / "course", "zip", uploads.SAMPLE))
    upload(course, package.read_bytes())
    before, authors = content.current_course(course), own.count(course).apart
    for passage in (before.passages[0], before.passages[-1]):
        make_question(course, passage=passage, approved=True)
    assert len(quizzes.make_module_quizzes(course)) == 2

    returned = read(exports.export_all(course, "oli", by=instructor_of(course)))
    originals = {name for name in ZipFile(package).namelist() if not name.endswith("/")}
    assert originals < set(ZipFile(BytesIO(returned)).namelist())
    upload(course, returned)
    assert content.current_course(course).passages == before.passages
    assert own.count(course) == own.OwnQuestions(apart=authors, brought_in=0, recognised=2)
