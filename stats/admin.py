from functools import partial
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from games.groups.models import Group

from .groups.members import delete_group


@admin.register(Group)
class GroupAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Staff can give a group to another leader, or delete it. They see no pass and no mark."""

    list_display = ["name", "created_at", "archived"]
    list_filter = ["archived"]
    search_fields = ["name", "leaders__username"]
    fields = ["name", "leaders", "archived"]
    autocomplete_fields = ["leaders"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        return [*map(str, objs)], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Group) -> None:
        # Admin's transaction must end before the group's rooms can be closed.
        transaction.on_commit(partial(delete_group, obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Group]) -> None:
        for group in queryset:
            self.delete_model(request, group)
