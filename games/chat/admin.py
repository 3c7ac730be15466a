"""Staff see public messages, and a private one only as the copy in a report."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.rooms import clock
from games.rooms.admin import LiveAdmin

from . import moderation
from .models import Message, Report, WordList


class ModerationAdmin(LiveAdmin):
    def note(self, request: HttpRequest, rows: list[Any], done: Any) -> None:
        for row in rows:
            self.log_change(request, row, done)
        self.message_user(request, done)

    @admin.action(description=_("Ban the sender from the whole site"), permissions=["ban"])
    def ban(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        user_admin = self.admin_site.get_model_admin(User)
        user_admin.ban(request, User.objects.filter(pk__in=rows.values("sender")))  # type: ignore[attr-defined]

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.get_model_admin(User).has_change_permission(request)


@admin.register(Message)
class MessageAdmin(ModerationAdmin):
    list_display = ["sent_at", "chat", "name", "sender", "text"]
    fields = ["chat", "sender", "name", "text", "sent_at"]
    list_select_related = ["chat", "sender"]
    search_fields = ["=chat__code", "name", "text"]
    ordering = ["-pk"]
    actions = ["remove", "ban"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return Message.objects.standing().public()

    @admin.action(description=_("Delete from the chat"), permissions=["change"])
    def remove(self, request: HttpRequest, queryset: QuerySet[Message]) -> None:
        messages = list(queryset)
        moderation.remove_everywhere(Message.objects.filter(pk__in=[m.pk for m in messages]))
        self.note(request, messages, _("Deleted from the chat."))


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    list_display = ["reported_at", "chat", "name", "text", "private", "reason", "handled"]
    list_filter = [("handled_at", admin.EmptyFieldListFilter), "private"]
    list_select_related = ["chat"]
    search_fields = ["=chat__code", "name", "text"]
    ordering = ["-pk"]
    fields = [
        *("chat", "sender", "name", "text", "private", "sent_at"),
        *("reporter", "reason", "reported_at", "handled_at"),
    ]
    actions = ["mark_handled", "remove", "ban"]

    @admin.display(description=_("handled"), boolean=True, ordering="handled_at")
    def handled(self, report: Report) -> bool:
        return report.handled_at is not None

    @admin.action(description=_("Mark as handled"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.note(request, list(reports), _("Handled."))
        reports.update(handled_at=clock.wall())

    @admin.action(description=_("Delete the message from the chat"), permissions=["change"])
    def remove(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        moderation.remove_everywhere(Message.objects.filter(pk__in=reports.values("message")))
        self.note(request, list(reports), _("Deleted from the chat."))
        reports.update(handled_at=clock.wall())


@admin.register(WordList)
class WordListAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        words, _created = WordList.objects.get_or_create(pk=1)
        return redirect("admin:chat_wordlist_change", words.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: WordList | None = None) -> bool:
        return False
