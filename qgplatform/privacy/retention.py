"""Removes what has had its day. The sweep runs this every hour."""

from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from lti import sign_ins
from lti.models import Grade, Login, SignIn, Visit
from qgplatform.privacy.erasure import erase_idle_accounts, in_batches
from questions.accounts.api import ATTEMPT_WINDOW
from questions.accounts.models import SignInAttempt, SignInLink, User
from questions.bank.models import Question
from questions.courses.models import Deed, Event, Invitation, Membership, Role
from questions.jobs.models import UNATTENDED, Job, ModelReport, State
from questions.practice.models import Answer, Run

JOBS_KEPT = timedelta(days=90)
ROUTINE_JOBS_KEPT = timedelta(days=7)
"""For those that nobody watches and that went well, of which there is one for every grade."""
MODEL_REPORTS_KEPT = 50


def remove_what_is_due() -> None:
    now = timezone.now()
    for rows in (*_expired(now), *_old_jobs(now)):
        _delete(rows)
    if settings.RETENTION_DAYS:
        _erase_students_absent_since(now - timedelta(days=settings.RETENTION_DAYS))


def _expired(now: datetime) -> list[QuerySet[Any]]:
    return [
        Session.objects.filter(expire_date__lt=now),
        SignIn.objects.filter(expires_at__lt=now),
        SignInLink.objects.filter(expires_at__lt=now),
        SignInAttempt.objects.filter(made_at__lt=now - ATTEMPT_WINDOW),
        Invitation.objects.filter(expires_at__lt=now),
        Login.objects.filter(created_at__lt=now - Login.LIFETIME),
        Visit.objects.filter(created_at__lt=now - sign_ins.LIFETIME),
        ModelReport.objects.exclude(pk__in=ModelReport.objects.order_by("-pk")[:MODEL_REPORTS_KEPT]),
    ]


def _old_jobs(now: datetime) -> list[QuerySet[Job]]:
    """Pages show the last job of each kind, each quiz's last push and runs by their questions. Those stay."""
    wrote = Question.objects.filter(job_id=OuterRef("pk"))
    later = Job.objects.filter(
        course=OuterRef("course"),
        kind=OuterRef("kind"),
        key=OuterRef("key"),
        finished_at__gt=OuterRef("finished_at"),
    )
    return [
        Job.objects.filter(kind__in=UNATTENDED, state=State.DONE, finished_at__lt=now - ROUTINE_JOBS_KEPT),
        Job.objects.filter(
            Q(kind__in=UNATTENDED) | Exists(later), ~Exists(wrote), finished_at__lt=now - JOBS_KEPT
        ),
    ]


def _erase_students_absent_since(cutoff: datetime) -> None:
    """First their practice in each class that they have left alone, then accounts with no practice left."""
    same_seat = Run.objects.filter(user=OuterRef("user"), course_class=OuterRef("course_class"))
    answered = Answer.objects.filter(
        attempt__run__user=OuterRef("user"),
        attempt__run__course_class=OuterRef("course_class"),
        created_at__gte=cutoff,
    )
    old = Run.objects.filter(started_at__lt=cutoff)
    runs = _delete(old.filter(~Exists(same_seat.filter(started_at__gte=cutoff)), ~Exists(answered)))

    absent = User.objects.filter(Q(last_login__lt=cutoff) | Q(last_login=None), created_at__lt=cutoff)
    absent = absent.filter(~Exists(Run.objects.filter(user=OuterRef("pk"))))
    _delete(Membership.objects.filter(user__in=absent, role=Role.STUDENT, created_at__lt=cutoff))
    _delete(Grade.objects.filter(identity__user__in=absent))
    accounts = erase_idle_accounts(absent)
    if runs or accounts:
        detail = f"Retention removed {runs:,} run(s) of practice and {accounts:,} account(s)."
        Event.objects.create(deed=Deed.ERASE, detail=detail)


def _delete(rows: QuerySet[Any]) -> int:
    return sum(some.delete()[1].get(rows.model._meta.label, 0) for some in in_batches(rows))
