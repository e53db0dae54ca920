"""The record of who reviewed and sent what. It can be read here, never changed."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from questions.bank.models import Delivery, Review


class RecordAdmin(admin.ModelAdmin[Any]):
    show_full_result_count = False
    list_display_links = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Review)
class ReviewAdmin(RecordAdmin):
    list_display = ["created_at", "user", "decision", "version", "question__course", "reason", "undone_at"]
    fields = ["user", "decision", "version", "reason", "undone_at"]
    list_filter = ["decision"]
    list_select_related = ["user", "version", "question__course"]
    search_fields = ["user__name", "user__username", "question__course__title"]


@admin.register(Delivery)
class DeliveryAdmin(RecordAdmin):
    list_display = ["sent_at", "sent_by", "title", "label", "quiz__course"]
    list_select_related = ["sent_by", "quiz__course"]
    search_fields = ["sent_by__name", "sent_by__username", "title", "quiz__course__title"]
    ordering = ["-sent_at"]
