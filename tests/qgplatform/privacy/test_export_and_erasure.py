import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.core.files.storage import default_storage
from django.db.models import CharField, FileField, JSONField, TextField
from django.urls import reverse

from lti.models import Identity
from qgplatform.privacy import erasure, export, holdings
from questions.accounts import api as accounts
from questions.accounts.models import User
from questions.bank.models import Review
from questions.core.errors import UserError
from questions.courses.api import people
from questions.courses.models import Deed, Event, Upload
from questions.practice.api import links
from questions.practice.models import Answer
from tests.qgplatform.world import SECRET

OF_THE_SITE = {
    *("auth.Group", "auth.Permission", "contenttypes.ContentType", "jobs.ModelReport"),
    *("lti.Registration", "lti.Deployment", "lti.ToolKey", "canvas.ApiKey"),
}
SHORT_LIVED = {"sessions.Session", "accounts.SignInAttempt", "lti.Login"}
"""They belong to nobody yet, or hold only an id, and retention removes them."""


@pytest.fixture
def administrator(worlds):
    return accounts.site_owner()


def tables_holding(text):
    def words(model):
        fields = [
            each.name for each in model._meta.fields if isinstance(each, CharField | TextField | JSONField)
        ]
        return str(list(model._default_manager.values_list(*fields)))

    return {model._meta.label for model in apps.get_models() if text in words(model)}


def unpacked(file):
    with file, ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def lines(text):
    return [json.loads(line) for line in text.splitlines()]


def test_every_model_is_a_persons_or_a_courses_or_known_to_be_neither(worlds):
    """A new model needs a cascading key to a course or a user, and a row in tests/qgplatform/world.py."""
    ours, _ = worlds
    LogEntry.objects.log_actions(ours.instructor.pk, [ours.course], ADDITION)
    held = [
        *holdings.of_course(ours.course),
        *holdings.of_person(ours.pupil),
        *holdings.of_person(ours.instructor),
    ]
    covered = {rows.model._meta.label for rows in held if rows.exists()}
    assert {model._meta.label for model in apps.get_models()} - covered == OF_THE_SITE | SHORT_LIVED


def test_the_only_files_are_those_that_deleting_a_course_removes():
    with_files = [
        model for model in apps.get_models() for f in model._meta.fields if isinstance(f, FileField)
    ]
    assert with_files == [Upload]


def test_a_students_export_has_their_answers_in_words_and_nobody_elses(worlds, administrator):
    ours, theirs = worlds
    files = unpacked(export.export_person(ours.pupil, by=administrator))
    first, second = lines(files["answers.jsonl"])
    assert (first["answer"], first["correct"]) == (f"ATP{ours.mark}", True)
    assert (second["answer"], second["correct"]) == (f"sugar{ours.mark}", False)
    assert second["question"].startswith("Mitochondria make")
    assert [each["name"] for each in lines(files["tables/accounts.user.jsonl"])] == [ours.pupil.name]
    assert lines(files["tables/lti.grade.jsonl"])[0]["score"] == 0.5
    assert "Too vague" in files["tables/practice.report.jsonl"]
    for absent in (theirs.mark, "no idea", "Lovelace", links.code_of(ours.pupil), '"seed"'):
        assert absent not in "".join(files.values())
    assert Event.objects.get(deed=Deed.EXPORT).subject == ours.pupil


def test_matching_is_exported_in_words(worlds, administrator):
    ours, _ = worlds
    answers = lines(unpacked(export.export_person(ours.classmate.user, by=administrator))["answers.jsonl"])
    assert f"Ribosome{ours.mark}: DNA; Nucleus: Protein{ours.mark}" in [each["answer"] for each in answers]


def test_a_courses_export_has_every_table_and_file_and_no_secret(worlds, administrator):
    ours, theirs = worlds
    expected = {f"tables/{label.lower()}.jsonl" for label in tables_holding(ours.mark)}
    files = unpacked(export.export_course(ours.course, by=administrator))
    # These are their people's own, and not the course's.
    assert {Path(name).stem for name in expected - files.keys()} == {
        "accounts.apitoken",
        "lti.identity",
        "lti.signin",
        "lti.visit",
    }
    assert files[ours.upload.file.name] == ours.mark
    everything = "".join(files.values())
    for absent in (
        theirs.mark,
        SECRET,
        ours.token,
        ours.course.invitations.get().digest,
        ours.instructor.password,
    ):
        assert absent not in everything


def test_an_erased_student_is_nowhere_and_the_class_goes_on(worlds, administrator, client):
    ours, _ = worlds
    client.force_login(administrator)
    client.post(
        reverse("admin:courses_membership_delete", args=[ours.pupil.memberships.get().pk]), {"post": "yes"}
    )
    LogEntry.objects.log_actions(administrator.pk, [ours.pupil], ADDITION)
    others = Answer.objects.exclude(attempt__run__user=ours.pupil).count()

    client.post(reverse("admin:accounts_user_delete", args=[ours.pupil.pk]), {"post": "yes"})

    for trace in (ours.pupil.name, f"sub-alan{ours.mark}", f"sugar{ours.mark}", f"Too vague.{ours.mark}"):
        assert tables_holding(trace) == set()
    assert not ours.course.jobs.filter(kind="grade", payload__user=ours.pupil.pk)
    assert Answer.objects.count() == others
    assert Event.objects.get(deed=Deed.ERASE).user == administrator


def test_an_erased_instructors_work_stays_without_their_name(worlds, administrator):
    ours, _ = worlds
    before = (ours.course.questions.count(), Review.objects.count(), ours.course.events.count())
    erasure.erase_person(ours.instructor, by=administrator)
    assert tables_holding(f"Ada Lovelace{ours.mark}") == set()
    assert (ours.course.questions.count(), Review.objects.count(), ours.course.events.count()) == before


def test_an_administrator_cannot_erase_themselves(administrator):
    with pytest.raises(UserError, match="your own account"):
        erasure.erase_person(administrator, by=administrator)


def test_an_erased_course_leaves_only_its_teachers_accounts_and_a_line_on_the_record(worlds, client):
    ours, theirs = worlds
    untouched = tables_holding(theirs.mark)
    client.force_login(ours.instructor)
    client.post(reverse("web:delete-course", args=[ours.course.pk]), {"understood": "on"})

    assert tables_holding(ours.mark) == {"accounts.User", "accounts.ApiToken", "courses.Event"}
    assert list(User.objects.filter(name__contains=ours.mark)) == [ours.instructor]
    assert Event.objects.get(detail__contains=ours.mark).deed == Deed.ERASE
    assert not default_storage.exists(ours.upload.file.name)
    assert tables_holding(theirs.mark) == untouched


def test_a_student_who_has_anything_elsewhere_outlives_the_course(worlds, administrator):
    ours, theirs = worlds
    people.enrol(ours.classmate.user, theirs.course_class)
    # This one has left the other class, where their answers still are.
    people.enrol(theirs.pupil, ours.course_class)
    theirs.pupil.memberships.filter(course=theirs.course).delete()
    erasure.erase_course(ours.course, by=administrator)
    assert User.objects.contains(ours.classmate.user)
    assert Answer.objects.filter(attempt__run__user=theirs.pupil).count() == 2


def test_an_erased_class_takes_its_students_and_leaves_the_bank(worlds, administrator):
    ours, theirs = worlds
    questions = ours.course.questions.count()
    erasure.erase_class(ours.course_class, by=administrator)
    assert list(Identity.objects.values_list("user", flat=True)) == [theirs.pupil.pk]
    assert tables_holding(ours.pupil.name) == set()
    assert ours.course.questions.count() == questions
