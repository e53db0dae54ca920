from datetime import timedelta

import pytest
from django.utils import timezone

from questions.jobs import api, scheduling
from questions.jobs.api import ClaimLost, Kind, State
from questions.jobs.models import Queue, Work
from tests.factories import instructor_of, make_course

pytestmark = pytest.mark.django_db


@pytest.fixture
def course():
    return make_course(empty=True)


def claim_next(queue=Queue.MODELS, worker="worker", *, batch=2):
    return scheduling.claim_next(queue, worker, lambda wanted, missing, first: min(batch, missing))


def split_job(course, *, items, wanted=None):
    job = api.start(Kind.GENERATE, course, None, {"items": items})
    claim = claim_next()
    with claim.committing() as current:
        current.wanted = wanted or items
        claim.split(current, [(number, 1) for number in range(items)])
    return job


def finish(claim):
    with claim.committing() as job:
        claim.finish_items(job, added=len(claim.rows))


def end_leases():
    Work.objects.filter(state=State.RUNNING).update(lease_ends=timezone.now() - timedelta(seconds=1))


def payloads(claim):
    return [row.payload for row in claim.rows]


def test_claimed_rows_go_to_nobody_else(course):
    split_job(course, items=3)
    assert [payloads(claim_next()), payloads(claim_next()), claim_next()] == [[0, 1], [2], None]


def test_reserves_are_not_claimed_while_others_may_still_deliver(course):
    split_job(course, items=9, wanted=2)
    assert payloads(claim_next()) == [0, 1]
    assert claim_next() is None


def test_more_workers_join_in_once_most_drafts_turn_out_to_be_dropped(course):
    split_job(course, items=99, wanted=12)
    first = claim_next(batch=12)
    assert claim_next() is None
    with first.committing() as job:
        first.finish_items(job, added=0)
    assert [len(claim_next(batch=12).rows) for _ in range(4)] == [12, 5, 3, 2]


def test_a_worker_whose_lease_passed_on_can_write_nothing(course):
    job = split_job(course, items=2)
    slow = claim_next()
    end_leases()
    finish(claim_next())
    with pytest.raises(ClaimLost):
        finish(slow)
    job.refresh_from_db()
    assert (job.state, job.done) == (State.DONE, 2)


def test_a_worker_that_slept_keeps_a_claim_that_nobody_took(course):
    split_job(course, items=2)
    claim = claim_next()
    end_leases()
    claim.renew()
    assert claim_next() is None


def test_courses_take_turns_however_many_jobs_each_has(course):
    other = make_course(empty=True)
    for number in range(3):
        api.start(Kind.CHECK, course, None, {"number": number})
    api.start(Kind.CHECK, other, None, {})
    assert [claim_next().job.course for _ in range(4)] == [course, other, course, course]


def test_a_small_job_is_not_stuck_behind_a_large_one(course):
    large = split_job(course, items=50)
    small = split_job(make_course(empty=True), items=2)
    assert [claim_next().job for _ in range(3)] == [large, small, large]


def test_each_queue_sees_only_its_own_work(course):
    jobs = [api.start(kind, course, None, {}) for kind in (Kind.GENERATE, Kind.IMPORT, Kind.GRADE)]
    assert [claim_next(queue).job for queue in (Queue.LMS, Queue.IMPORTS, Queue.MODELS)] == jobs[::-1]


def test_a_twin_joins_a_waiting_job_but_follows_a_running_one(course):
    def push():
        return api.start(Kind.PUSH, course, None, {"quiz": 1}, key="push:1")

    first = push()
    assert push() == first
    running = claim_next(Queue.LMS)
    second = push()
    assert second != first
    assert claim_next(Queue.LMS) is None
    running.finish()
    assert claim_next(Queue.LMS).job == second


def test_asking_again_cuts_short_the_backoff_of_the_job_ahead(course):
    first = api.start(Kind.PUSH, course, None, {}, key="push:1")
    claim_next(Queue.LMS).retry_later("Canvas is down.")
    assert claim_next(Queue.LMS) is None
    api.start(Kind.PUSH, course, instructor_of(course), {}, key="push:1")
    assert claim_next(Queue.LMS).job == first


def test_a_row_that_expired_twice_runs_alone_and_then_fails(course):
    job = split_job(course, items=2)
    batches = []
    for _ in range(3):
        batches.append(payloads(claim_next()))
        end_leases()
    assert batches == [[0, 1], [0, 1], [0]]
    assert payloads(claim_next()) == [1]
    assert "stopped three times" in job.work.get(state=State.FAILED).error


def test_stopping_the_site_is_never_held_against_the_work(course):
    split_job(course, items=2)
    for _ in range(5):
        assert payloads(claim_next(worker="ours")) == [0, 1]
        scheduling.take_back("another", crashed=False)
        assert claim_next() is None
        scheduling.take_back("ours", crashed=False)


def test_time_left_follows_the_pace_so_far(course):
    job = split_job(course, items=8)
    claim = claim_next()
    assert claim.job.seconds_left is None
    object.__setattr__(claim, "taken_at", timezone.now() - timedelta(seconds=100))
    finish(claim)
    job.refresh_from_db()
    assert job.seconds_left == pytest.approx(300, abs=15)


def test_a_waiting_job_says_why(course):
    first, second = (api.start(Kind.CHECK, course, None, {"number": number}) for number in range(2))
    assert api.waiting_note(first) == ""
    Work.objects.update(not_before=timezone.now() - timedelta(minutes=1))
    assert "No worker" in api.waiting_note(first)
    claim_next()
    assert api.waiting_note(first) == ""
    assert "its turn" in api.waiting_note(second)
