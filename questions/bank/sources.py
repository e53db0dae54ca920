"""How a question's source stands against the course's current text, as database expressions."""

from django.db.models import Case, Exists, Expression, F, OuterRef, Q, Subquery, TextField, Value, When
from django.db.models.functions import Coalesce, StrIndex
from django.db.models.lookups import GreaterThan

from questions.bank.models import Status
from questions.courses.models import Course, Placement, Section


class Sources:
    """Each property applies to rows of ``Question``."""

    def __init__(self, course: Course) -> None:
        snapshot = Course.objects.values_list("current_import", flat=True).get(pk=course.pk)
        self._sections = Section.objects.filter(snapshot=snapshot).order_by()
        self._placements = Placement.objects.filter(snapshot=snapshot).order_by()

    @property
    def home(self) -> Expression:
        """The key of its section. When that was renamed or moved, of the one that now holds its passage."""
        moved_to = self._placements.filter(passage=OuterRef("passage")).values("section")[:1]
        return Case(
            When(section__in=self._sections.values("key"), then=F("section")),
            default=Coalesce(Subquery(moved_to), F("section")),
            output_field=TextField(),
        )

    @property
    def section_digest(self) -> Expression:
        digest = self._sections.filter(key=OuterRef("section")).values("digest")
        return Coalesce(Subquery(digest), Value("removed"))

    @property
    def stale(self) -> Q:
        """The cited passage is gone, its quote has left the section, and nobody has approved it since."""
        quote_remains = self._placements.filter(
            GreaterThan(StrIndex("passage__text", OuterRef("quote")), 0), section=OuterRef("section")
        )
        return (
            Q(passage__isnull=False)
            & ~Q(passage__in=self._placements.values("passage"))
            & ~Q(status=Status.REJECTED)
            & ~Q(confirmed_for=self.section_digest)
            & (Q(quote="") | ~Q(Exists(quote_remains)))
        )

    @property
    def stale_flag(self) -> Expression:
        # Unlike a bare AND among the selected columns, CASE stops at the first test that fails.
        return Case(When(self.stale, then=True), default=False)
