"""A course's home: the next step, the running jobs and the coverage."""

from dataclasses import dataclass, field

from django.http import HttpResponse

from qgplatform.web.access import UserRequest, course_page
from qgplatform.web.responses import render_in
from questions.bank.api import coverage, quizzes
from questions.bank.api.coverage import Coverage, ObjectiveCoverage, SectionCoverage
from questions.courses.api.access import Right
from questions.courses.models import Course
from questions.formats.render import to_text
from questions.jobs import api as jobs


@dataclass(frozen=True, slots=True)
class Dot:
    """An objective in the coverage picture."""

    key: str
    text: str
    has_text: bool
    standing: str
    """Its best questions' status, or empty if it has none."""
    tally: str


@dataclass(slots=True)
class Row:
    """A unit or a module in the coverage picture."""

    section: SectionCoverage
    is_unit: bool
    objectives: list[Dot] = field(default_factory=list)

    @property
    def covered(self) -> int:
        return sum(bool(dot.standing) for dot in self.objectives)


@course_page(Right.REVIEW)
def home(request: UserRequest, course: Course) -> HttpResponse:
    covered = coverage.coverage(course)
    recent = jobs.recent_jobs(course)
    running = [job for job in recent if job.is_open]
    summaries = quizzes.summaries(course.quizzes.all())
    return render_in(
        course,
        request,
        "web/home/home.html",
        coverage=covered,
        rows=_rows(covered),
        gaps=[module for module in covered.modules if module.gap],
        running=running,
        running_kinds={job.kind for job in running},
        last_job=next((job for job in recent if not job.is_open), None),
        unplaced=quizzes.unplaced_count(course),
        unsent=[each for each in summaries if each.size and not any(copy.current for copy in each.copies)],
    )


def _rows(covered: Coverage) -> list[Row]:
    """The modules, under the units that hold them, without those that have neither text nor questions."""
    rows = {}
    for section in covered.sections:
        heading = section.heading
        if heading.module == heading.key and (section.words or section.counts.kept):
            is_unit = any(child.module != heading.key for child in heading.children)
            rows[heading.key] = Row(section, is_unit)
    for objective in covered.objectives:
        if objective.module in rows:
            rows[objective.module].objectives.append(_dot(objective))
    return list(rows.values())


def _dot(objective: ObjectiveCoverage) -> Dot:
    counts = {"approved": objective.counts.approved, "waiting": objective.counts.waiting}
    present = [status for status, number in counts.items() if number]
    tally = ", ".join(f"{counts[status]} {status}" for status in present)
    return Dot(objective.key, to_text(objective.text), objective.has_text, "".join(present[:1]), tally)
