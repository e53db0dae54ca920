"""The record of who approved, sent and changed what. It can be read here, never changed."""

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.utils.html import format_html, format_html_join
from django.utils.text import Truncator

from qgplatform.admin.base import ReadOnlyAdmin
from qgplatform.admin.home import site
from questions.bank.models import Review, Version
from questions.courses.models import Event


def _wordings(versions: list[Version]) -> str:
    """Each question as it stood then, with its key."""
    lines = ((each.stem, each.number, _key(each)) for each in versions)
    return format_html("<ol>{}</ol>", format_html_join("", "<li>{} (version {})<br>Key: {}</li>", lines))


def _key(version: Version) -> str:
    right = [option["text"] for option in version.options if option["correct"]]
    return "; ".join(right or [f"{term}: {meaning}" for term, meaning in version.pairs] or [version.answer])


@admin.register(Review, site=site)
class ReviewAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "user", "decision", "question_asked", "course", "undone_at"]
    fields = ["created_at", "user", "decision", "course", "wording", "reason", "undone_at"]
    list_filter = ["decision", "created_at"]
    list_select_related = ["user", "version", "question__course"]
    search_fields = ["user__name", "question__course__title", "version__stem"]
    search_help_text = "By person, course or the question's words."
    linked_by = ["question__course"]

    def course(self, review: Review) -> str:
        return str(review.question.course)

    @admin.display(description="Question")
    def question_asked(self, review: Review) -> str:
        return Truncator(review.version.stem).chars(80)

    def wording(self, review: Review) -> str:
        return _wordings([review.version])


@admin.register(Event, site=site)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "user", "deed", "course", "subject", "detail"]
    fields = ["created_at", "user", "deed", "course", "subject", "detail", "questions_sent"]
    list_filter = ["deed", "created_at"]
    list_select_related = ["user", "course", "subject"]
    search_fields = ["user__name", "subject__name", "course__title", "detail"]
    search_help_text = "By person, course or quiz."

    def questions_sent(self, event: Event) -> str:
        found = Version.objects.in_bulk(event.versions)
        return _wordings([found[each] for each in event.versions if each in found]) if found else "-"


@admin.register(LogEntry, site=site)
class ChangeAdmin(ReadOnlyAdmin):
    list_display = fields = ("action_time", "user", "action_flag", "content_type", "object_repr", "change")
    list_display_links = None
    list_select_related = ["user", "content_type"]
    search_fields = ["user__name", "object_repr"]

    def change(self, entry: LogEntry) -> str:
        return entry.get_change_message()
