"""Charts of practice, and the tags through which other pages show what students have raised."""

from uuid import UUID

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from questions.courses.models import Course
from questions.practice.api import complaints, openings, seats, watching
from questions.practice.models import Flag

register = template.Library()
register.filter(seats.classes_of)
register.filter(openings.kept_waiting)
register.simple_tag(complaints.count_waiting)


@register.simple_tag
def share_bar(part: float, whole: float = 1, tone: str = "") -> SafeString:
    """Decoration: the figure stands beside it in words."""
    return format_html(
        '<svg class="share {}" aria-hidden="true"><rect width="{}%" height="100%"/></svg>',
        tone,
        round(100 * part / whole) if whole else 0,
    )


@register.simple_tag
def plot_point(difficulty: float, discrimination: float) -> SafeString:
    """In a square 100 wide, with discrimination from -1 at the foot to 1 at the top."""
    return format_html(
        '<circle class="{}" cx="{}%" cy="{}%" r="4"/>',
        "poor" if discrimination < 0 else "",
        round(100 * difficulty),
        round(50 - 50 * discrimination),
    )


@register.simple_tag(takes_context=True)
def flags_on(context: template.RequestContext, course: Course, question_id: UUID) -> list[Flag]:
    # A page of many cards asks the database once.
    kept = vars(context.request)
    if "practice_flags" not in kept:
        kept["practice_flags"] = list(watching.sent_back(course))
    return [flag for flag in kept["practice_flags"] if flag.version.question.uuid == question_id]
