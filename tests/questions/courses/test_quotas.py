from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F

from questions.core.errors import UserError
from questions.core.order import Order
from questions.courses.api import quotas
from questions.courses.models import Quota
from questions.jobs import api as jobs
from tests.factories import instructor_of, make_course
from tests.jobs import ask_for, run_due_work

pytestmark = pytest.mark.django_db


def generate(course, count):
    return jobs.start_generation(course, instructor_of(course), Order(count, seed=course.jobs.count()))


def test_a_courses_own_quota_replaces_the_sites():
    limited, free = make_course(), make_course()
    assert quotas.quota_of(limited).questions is None
    Quota.objects.create(questions=5)
    Quota.objects.create(course=free)
    assert (quotas.quota_of(limited).questions, quotas.quota_of(free).questions) == (5, None)


def test_a_run_counts_its_questions_and_its_time(fake_pipeline):
    course = ask_for(2, "fine", "fine", "fine").course
    run_due_work()
    usage = quotas.usage_of(course)
    assert usage.questions == course.questions.count() == 2
    assert usage.model_seconds > 0


def test_questions_written_and_promised_count_against_the_quota():
    course = make_course()
    Quota.objects.create(course=course, questions=10)
    quotas.count_use(course, questions=3)
    first = generate(course, 4)
    with pytest.raises(UserError, match=r"3 of its 10 questions left .* still being written. Ask for 3 at"):
        generate(course, 4)
    assert course.jobs.count() == 1

    jobs.cancel(first, instructor_of(course))
    generate(course, 4)
    with pytest.raises(UserError, match="3 of its 10"):
        jobs.retry(first, instructor_of(course))


def test_a_double_click_is_one_order():
    course = make_course()
    Quota.objects.create(questions=4)
    assert len({jobs.start_generation(course, instructor_of(course), Order(4)) for _ in range(2)}) == 1


def test_spent_minutes_stop_only_the_models_work_and_only_until_next_month():
    course = make_course()
    instructor = instructor_of(course)
    Quota.objects.create(model_minutes=2)
    quotas.count_use(course, model_seconds=120)
    with pytest.raises(UserError, match="used its 2 minutes"):
        jobs.start_check(course, instructor)
    assert jobs.start_import(course, instructor, [SimpleUploadedFile("notes.md", b"Text.")]).is_open
    course.usage.update(month=F("month") - timedelta(days=31))
    assert jobs.start_check(course, instructor).is_open


def test_an_import_over_the_quota_stores_nothing():
    course = make_course()
    Quota.objects.create(upload_mb=1)
    files = [SimpleUploadedFile(name, b"x" * 600_000) for name in ("a.md", "b.md")]
    with pytest.raises(UserError, match="That is 2 MB, and this course may import 1 MB"):
        jobs.start_import(course, instructor_of(course), files)
    assert not course.uploads.exists()
