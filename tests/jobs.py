from dataclasses import replace
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from questions.core.order import Order
from questions.jobs import api
from questions.jobs.models import Queue, State, Step, Work
from tests.factories import CELLS, instructor_of, make_course, plain_course
from tests.services import wait_for
from workers.tasks import run_next


def run_due_work(*, after=timedelta()):
    """Do in this process all that is due, or would be after so long."""
    Work.objects.update(not_before=F("not_before") - after, lease_ends=F("lease_ends") - after)
    while any(run_next(queue, "test") for queue in Queue.values):
        pass


def ask_for(count, *passages):
    """Start generation on a new course that has a passage for each of these words."""
    texts = [f"Passage {number} is {word}." for number, word in enumerate(passages)]
    course = make_course(content=plain_course(passages=tuple(replace(CELLS, text=text) for text in texts)))
    return api.start_generation(course, instructor_of(course), Order(count))


def sources(job):
    """The number of the passage behind each of the job's questions."""
    texts = job.course.questions.values_list("passage__text", flat=True)
    return sorted(int(text.split()[1]) for text in texts)


def stuck_on(job, *, rows):
    """Wait until workers hold this many of the job's items."""
    wait_for(lambda: job.work.filter(step=Step.ITEM, state=State.RUNNING).count() == rows)


def retry_now(job):
    """Wait until the job's rows are handed back for a retry, with no crash counted, and skip their wait."""
    wait_for(lambda: job.work.filter(retries=1, crashes=0).update(not_before=timezone.now()))


def ended(job):
    """Wait for the job to end, and return its state."""
    wait_for(lambda: job.refresh_from_db() or not job.is_open)
    return job.state
