"""Results can be read here and never changed, because the totals would not follow."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from .models import Participant, Round


class RecordAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    show_full_result_count = False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Round)
class RoundAdmin(RecordAdmin):
    list_display = ["__str__", "room", "finished_at", "players", "ranked"]
    list_filter = ["ranked"]
    search_fields = ["=room__code"]
    exclude = ["quiz_title", "category"]


@admin.register(Participant)
class ParticipantAdmin(RecordAdmin):
    list_display = ["member", "round", "rank", "score", "won"]
    search_fields = ["member__name"]
    exclude = ["team", "adjustment", "stayed", "membership", "counts"]

    def get_queryset(self, request: HttpRequest) -> Any:
        return Participant.objects.placed()
