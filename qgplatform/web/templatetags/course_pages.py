"""Tags for the parts that several pages of a course share."""

from datetime import datetime, timedelta
from typing import Any

from django import template
from django.conf import settings
from django.template import RequestContext
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from lti.api import lms_families
from qgplatform.web import wording
from questions.bank.api.coverage import Counts
from questions.courses.api.access import Right, may
from questions.courses.models import Course
from questions.jobs import api as jobs

register = template.Library()
register.filter(wording.time_left)
register.filter(jobs.waiting_note)
register.filter(lms_families)

TABS = (
    ("Home", "web:course", Right.REVIEW),
    ("Review", "web:review", Right.REVIEW),
    ("Questions", "web:questions", Right.REVIEW),
    ("Quizzes", "web:quizzes", Right.REVIEW),
    ("Practice", "practice:overview", Right.REVIEW),
    ("Content", "web:content", Right.REVIEW),
    ("Studies", "studies:list", Right.MANAGE),
    ("People", "web:people", Right.MANAGE),
    ("Settings", "web:settings", Right.MANAGE),
)


@register.inclusion_tag("web/tabs.html", takes_context=True)
def course_tabs(context: RequestContext, course: Course) -> dict[str, Any]:
    """The current tab is the one whose address is the longest beginning of the page's."""
    manages = may(context.request.user, Right.MANAGE, course)
    tabs = {
        reverse(page, args=[course.pk]): label
        for label, page, right in TABS
        if manages or right != Right.MANAGE
    }
    return {"tabs": tabs, "current": max(filter(context.request.path.startswith, tabs), key=len, default="")}


@register.simple_tag
def upload_limit() -> int:
    return settings.MAX_UPLOAD_BYTES


@register.filter
def counted(number: int, forms: str) -> str:
    """``3|counted:"question"``, or with an irregular plural ``3|counted:"quiz,quizzes"``."""
    return wording.counted(number, *forms.split(","))


@register.filter
def when(moment: datetime) -> SafeString:
    """As a time ago, which needs no time zone."""
    ago = (
        "just now" if timezone.now() - moment < timedelta(minutes=1) else f"{timesince(moment, depth=1)} ago"
    )
    return format_html(
        '<time datetime="{}" title="{}">{}</time>', moment.isoformat(), f"{moment:%d %b %Y, %H:%M %Z}", ago
    )


@register.simple_tag
def coverage_bar(counts: Counts, suggested: int) -> SafeString:
    """Approved and waiting questions, as shares of the number that the text could bear."""
    whole = max(suggested, counts.kept, 1)
    return format_html(
        '<svg class="bar" aria-hidden="true"><rect class="waiting" width="{}%" height="100%"/>'
        '<rect class="approved" width="{}%" height="100%"/></svg>',
        100 * counts.kept // whole,
        100 * counts.approved // whole,
    )
