"""Raters and their links."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone

from questions.accounts.models import User
from questions.accounts.secrets import digest_of, new_secret
from questions.core.errors import UserError
from questions.courses.api.access import Right, may
from questions.courses.models.people import TITLE_LENGTH
from questions.studies.models import Rater, Study

LINK_LIFETIME = timedelta(days=90)
MOST_RATERS = 10
SPENT_LINK = "This link has been replaced, withdrawn or has expired. Ask the instructor for a new one."


def raters_of(study: Study) -> QuerySet[Any]:
    """Each with the number of items that they have ``rated``."""
    return study.raters.annotate(rated=Count("ratings")).select_related("user").order_by("pk")


def invite(study: Study, name: str, *, by: User) -> tuple[Rater, str]:
    """Return a new rater and the secret for their link, to be shown once."""
    name = " ".join(name.split())[:TITLE_LENGTH]
    if not name:
        raise UserError("Give the rater’s name.")
    return _add(Rater(study=study, name=name), by)


@transaction.atomic
def join(study: Study, instructor: User) -> str:
    """The secret of a link by which an instructor rates like anyone else."""
    Study.objects.select_for_update().get(pk=study.pk)
    if rater := study.raters.filter(user=instructor).first():
        return _give_link(rater, instructor)
    return _add(Rater(study=study, user=instructor), instructor)[1]


def renew_link(study: Study, rater_id: int, *, by: User) -> tuple[Rater, str]:
    """Their earlier link stops working. Their ratings stay."""
    rater = get_object_or_404(study.raters, pk=rater_id)
    if rater.user:
        raise UserError(f"{rater} is an instructor, and rates from the study’s page.")
    return rater, _give_link(rater, by)


def remove(study: Study, rater_id: int) -> None:
    """Their ratings go with them."""
    get_object_or_404(study.raters, pk=rater_id).delete()


def rater_behind(secret: str) -> Rater:
    """A link lapses when whoever made it stops being an instructor of the course."""
    live = Rater.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    rater = live.select_related("study__course", "user", "link_from").first()
    if not (rater and rater.link_from and may(rater.link_from, Right.MANAGE, rater.study.course)):
        raise UserError(SPENT_LINK)
    return rater


def _add(rater: Rater, by: User) -> tuple[Rater, str]:
    others = list(rater.study.raters.select_related("user"))
    if len(others) >= MOST_RATERS:
        raise UserError(f"A study can have at most {MOST_RATERS} raters.")
    if not rater.user and str(rater) in map(str, others):
        raise UserError(f"{rater} is a rater already. Make them a new link, or give another name.")
    return rater, _give_link(rater, by)


def _give_link(rater: Rater, by: User) -> str:
    secret = new_secret()
    rater.digest, rater.link_from, rater.expires_at = digest_of(secret), by, timezone.now() + LINK_LIFETIME
    rater.save()
    return secret
