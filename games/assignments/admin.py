from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.rounds.models import Round

from .models import Assignment


@admin.register(Assignment)
class AssignmentAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Staff can find one and delete it. Its questions and marks stay its teacher's."""

    list_display = ["code", "owner", "created_at", "due", "length"]
    list_select_related = ["owner"]
    search_fields = ["=code", "owner__username"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [*map(str, objs)], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Assignment) -> None:
        obj.round.delete()

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Assignment]) -> None:
        Round.objects.filter(pk__in=queryset.values("round")).delete()
