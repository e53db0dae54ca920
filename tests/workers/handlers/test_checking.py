import pytest

from questions.core.question import Scores
from questions.jobs import api
from questions.jobs.api import State
from tests.factories import instructor_of, make_course, make_question
from tests.jobs import run_due_work

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_pipeline")]


def check(*stems):
    """Check a bank of one scored question, and unscored ones with these stems."""
    course = make_course()
    make_question(course, quality=0.9)
    for stem in stems:
        make_question(course, stem=stem, scores=Scores())
    job = api.start_check(course, instructor_of(course))
    run_due_work()
    job.refresh_from_db()
    return job, list(course.questions.filter(rank__gt=0).order_by("pk").values_list("rank", flat=True))


@pytest.mark.parametrize("count", [0, 5])
def test_only_unscored_questions_are_checked(count):
    job, qualities = check(*[f"Question {number}?" for number in range(count)])
    assert (job.state, job.done, qualities) == (State.DONE, count, [0.9] + [0.6] * count)


def test_a_question_that_cannot_be_checked_is_counted_and_the_rest_are_scored():
    job, qualities = check("One?", "FAULTY?", "Three?")
    assert (job.state, qualities) == (State.FAILED, [0.9, 0.6, 0.6])
    assert job.message.startswith("1 of 3 could not be checked.")
