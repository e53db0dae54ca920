"""Starting, watching and stopping jobs, and the names that a handler needs."""

import json
from collections.abc import Mapping, Sequence
from datetime import timedelta
from hashlib import sha256
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.files import File
from django.db import IntegrityError, transaction
from django.db.models import F, Sum
from django.http import Http404
from django.utils import timezone
from pydantic import TypeAdapter

from questions.accounts.models import User
from questions.core.errors import UserError
from questions.core.order import Order, check_order
from questions.courses.api import access, objectives, quotas, uploads
from questions.courses.models import Course
from questions.jobs import bell, transitions
from questions.jobs.claims import Claim
from questions.jobs.errors import ClaimLost, NotReady, TryLater
from questions.jobs.models import OPEN, QUEUES, UNATTENDED, Job, Kind, Queue, State, Step, Work

# Passed on for handlers, beside the functions below.
__all__ = ["Claim", "ClaimLost", "Job", "Kind", "NotReady", "State", "TryLater"]

ORDER = TypeAdapter(Order)
PATIENCE = timedelta(seconds=30)
"""How long work may wait beside an idle queue before we conclude that no worker is there."""


def start(
    kind: Kind, course: Course, user: User | None, payload: Mapping[str, object], *, key: str = ""
) -> Job:
    """Queue a job for a caller that has checked the user's rights.

    Jobs with one key run one at a time, in order. The twin of a job that has not begun is that job.
    """
    if QUEUES[kind] == Queue.MODELS:
        quotas.require_model_time(course)
    request = json.dumps([kind, str(course.pk), key, payload], sort_keys=True)
    with transaction.atomic():
        # The lock keeps a twin from beginning before the caller's changes are committed.
        job, created = Job.objects.select_for_update().get_or_create(
            fingerprint=sha256(request.encode()).hexdigest(),
            state=State.QUEUED,
            defaults={
                "kind": kind,
                "queue": QUEUES[kind],
                "course": course,
                "requested_by": user,
                "payload": payload,
                "key": key,
            },
        )
        if created:
            job.work.create()
        if key and user:
            # Someone who asks again should not wait out the backoff of the job ahead.
            Work.objects.filter(job__key=key, state=State.QUEUED).update(not_before=timezone.now())
        bell.ring(job.queue)
    return job


def start_import(course: Course, user: User, files: Sequence["File[bytes]"], *, replace: bool = False) -> Job:
    _require_manager(user, course)
    upload_ids = [upload.pk for upload in uploads.save_uploads(course, files, by=user)]
    return start(
        Kind.IMPORT, course, user, {"uploads": upload_ids, "replace": replace}, key=f"import:{course.pk}"
    )


def start_generation(course: Course, user: User, order: Order) -> Job:
    _require_manager(user, course)
    check_order(order)
    with transaction.atomic():
        job = start(Kind.GENERATE, course, user, ORDER.dump_python(order, mode="json"))
        job.wanted = order.count
        job.save(update_fields=["wanted"])
        _keep_to_question_quota(job)
    return job


def start_check(course: Course, user: User) -> Job:
    """Have the model check the bank's questions that it has not seen."""
    _require_manager(user, course)
    return start(Kind.CHECK, course, user, {}, key=f"check:{course.pk}")


def start_proposing(course: Course, user: User) -> Job:
    """Have the model propose objectives for the modules that have none."""
    _require_manager(user, course)
    if not objectives.modules_without(course):
        raise UserError("No module has switched-on text and lacks objectives.")
    return start(Kind.OBJECTIVES, course, user, {}, key=f"objectives:{course.pk}")


def get_job(course: Course, job_id: UUID) -> Job:
    if job := course.jobs.filter(pk=job_id).first():
        return job
    raise Http404("This course has no such job.")


def recent_jobs(course: Course, *, kind: Kind | None = None, limit: int = 20) -> list[Job]:
    """The open jobs, then the last to finish."""
    watched = course.jobs.filter(kind=kind) if kind else course.jobs.exclude(kind__in=UNATTENDED)
    return list(watched.order_by(F("finished_at").desc(nulls_first=True), "created_at")[:limit])


def waiting_note(job: Job) -> str:
    """Say why nobody is working on an open job. Empty if someone is, or is about to."""
    if not job.is_open:
        return ""
    now = timezone.now()
    busy = Work.objects.filter(state=State.RUNNING, job__queue=job.queue, lease_ends__gt=now)
    served = set(busy.order_by().values_list("job", flat=True).distinct())
    if job.pk in served:
        return ""
    if served:
        return "Waiting for its turn behind other work."
    overdue = job.work.filter(state__in=OPEN, not_before__lt=now - PATIENCE)
    if overdue.exists():
        return "No worker has taken this up. If that lasts, ask an administrator to check the workers."
    return ""


def cancel(job: Job, user: User) -> None:
    """Stop the job. What it has finished is kept."""
    _require_manager(user, job.course, or_administrator=True)
    with transitions.locked(job.pk) as current:
        if current.is_open:
            transitions.end(current, State.CANCELLED)
    job.refresh_from_db()


def retry(job: Job, user: User) -> None:
    """Take up a failed or cancelled job where it stopped."""
    _require_manager(user, job.course, or_administrator=True)
    try:
        with transitions.locked(job.pk) as current:
            if current.state not in (State.FAILED, State.CANCELLED):
                raise UserError("Only a job that failed or was cancelled can be tried again.")
            if current.queue == Queue.MODELS:
                quotas.require_model_time(job.course)
            if current.kind == Kind.GENERATE:
                _keep_to_question_quota(current)
            current.state, current.message, current.finished_at = State.QUEUED, "", None
            unfinished = current.work.exclude(state=State.DONE)
            if unfinished.filter(step=Step.ITEM).exists():
                unfinished.filter(step=Step.CLOSING).delete()
            transitions.requeue(current, unfinished, retries=0, crashes=0, error="")
    except IntegrityError as error:
        raise UserError("The same job is already waiting to run.") from error
    job.refresh_from_db()


def _keep_to_question_quota(job: Job) -> None:
    """Inside the transaction that queues it. The course's lock keeps two requests from sharing one rest."""
    course = Course.objects.select_for_update(no_key=True).get(pk=job.course_id)
    others = course.jobs.filter(kind=Kind.GENERATE, state__in=OPEN).exclude(pk=job.pk)
    promised = others.aggregate(left=Sum(F("wanted") - F("done"), default=0))["left"]
    quotas.require_questions(course, job.wanted - job.done, promised=promised)


def _require_manager(user: User, course: Course, *, or_administrator: bool = False) -> None:
    if or_administrator and user.has_perm("jobs.change_job"):
        return
    if not access.may(user, access.Right.MANAGE, course):
        raise PermissionDenied("Only the course's instructors can start and stop its jobs.")
