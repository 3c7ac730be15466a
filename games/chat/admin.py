"""Staff see public messages, and a private one only as the copy in a report."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts import logins
from accounts.models import User
from games.rooms.admin import KickForm, LiveAdmin, SingleRowAdmin
from games.rooms.commands import Kick
from games.rooms.engine import clock
from games.rooms.models import Member

from . import moderation
from .batch import ChatBatch
from .models import Message, Report, WordList


class ModerationAdmin(LiveAdmin):
    """What staff can do about a message, whether they came to it directly or by a report."""

    change_form_template = "chat/admin_actions.html"
    action_form = KickForm
    actions = ["remove", "remove_all", "mute", "kick", "ban", "ban_and_erase"]
    list_select_related = ["chat__room", "sender"]
    search_fields = ["=chat__code", "name", "text"]
    # The field of a row that holds its message's id.
    message_field = "pk"

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        actions = self.get_action_choices(request, default_choices=[])
        banned = not context["original"].sender.is_active
        context["offered"] = [
            each for each in actions if not (banned and each[0].startswith("ban"))
        ]
        context["banned"] = banned
        context["reason"] = KickForm()["reason"]
        return super().render_change_form(request, context, *args, **kwargs)

    def response_action(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().response_action(request, *args, **kwargs)
        # One offence often takes several actions, so stay on its page while it has one.
        row = self.get_object(request, request.POST.get("return_to", ""))
        return redirect(f"admin:chat_{self.opts.model_name}_change", row.pk) if row else response

    @admin.display(description=_("chat"), ordering="chat")
    def place(self, row: Message | Report) -> str:
        room = row.chat.room
        if room and room.closed_at:
            return str(row.chat)
        return format_html(
            '<a href="{}">{}</a>', room.get_absolute_url() if room else "/", row.chat
        )

    @admin.action(description=_("Delete the message from the chat"), permissions=["change"])
    def remove(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        chosen = list(rows)
        ids = [getattr(row, self.message_field) for row in chosen]
        moderation.remove_everywhere(Message.objects.filter(pk__in=ids))
        self.note(request, chosen, _("Deleted from the chat."))

    @admin.action(description=_("Delete all the sender's public messages"), permissions=["change"])
    def remove_all(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        chosen = list(rows)
        public = Message.objects.not_removed().public()
        moderation.remove_everywhere(public.filter(sender__in=[row.sender_id for row in chosen]))
        self.note(request, chosen, _("Deleted all the sender's public messages."))

    @admin.action(description=_("Mute the sender in this chat"), permissions=["change"])
    def mute(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        login, chosen = logins.from_request(request), list(rows)
        assert login is not None
        for row in chosen:
            change = moderation.mute_user(
                ChatBatch(row.chat_id, []), login, row.sender_id, row.name, as_staff=True
            )
            moderation.store(row.chat, change)
        self.note(request, chosen, _("Muted. You can undo it in that chat's settings."))

    @admin.action(description=_("Kick the sender from the room"), permissions=["kick"])
    def kick(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        for row in list(rows):
            if member := Member.objects.filter(room__code=row.chat_id, user=row.sender).first():
                command = Kick(member.pk, request.POST.get("reason", ""))
                done = format_lazy(_("Kicked from {room}."), room=member.room)
                if self.carry_out(request, member, member.room, command, done):
                    self.settle([row])
            else:
                problem = gettext("%(name)s has joined no room here. Mute or ban them instead.")
                self.message_user(request, problem % {"name": row.name}, messages.ERROR)

    @admin.action(description=_("Ban the sender from the whole site"), permissions=["ban"])
    def ban(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        self.user_admin.ban(request, User.objects.filter(pk__in=rows.values("sender")))
        self.settle(list(rows.filter(sender__is_active=False)))

    @admin.action(description=_("Ban, and delete all their messages"), permissions=["erase"])
    def ban_and_erase(self, request: HttpRequest, rows: QuerySet[Any]) -> None:
        chosen = list(rows)
        senders = User.objects.filter(pk__in=[row.sender_id for row in chosen])
        self.user_admin.ban_and_erase(request, senders)
        banned = senders.filter(is_active=False)
        self.settle([row for row in chosen if row.sender in banned])

    def has_kick_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.get_model_admin(Member).has_change_permission(request)

    def note(self, request: HttpRequest, rows: list[Any], done: Any) -> None:
        for row in rows:
            self.log_change(request, row, done)
        self.message_user(request, done)
        self.settle(rows)

    def settle(self, rows: list[Any]) -> None:
        """Whatever was done about a message answers everyone who reported it."""
        ids = [getattr(row, self.message_field) for row in rows]
        Report.objects.filter(message__in=ids, handled_at=None).update(handled_at=clock.wall())


@admin.register(Message)
class MessageAdmin(ModerationAdmin):
    list_display = ["text", "name", "place", "sender", "sent_at"]
    fields = ["place", "sender", "name", "text", "sent_at"]
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Message]:
        return Message.objects.not_removed().public()


class HandledFilter(admin.SimpleListFilter):
    title = pgettext_lazy("complaint to staff", "report")
    parameter_name = "handled"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("no", gettext("Not yet handled")), ("yes", gettext("Handled"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        if self.value() is None:
            return queryset
        return queryset.filter(handled_at__isnull=self.value() != "yes")


@admin.register(Report)
class ReportAdmin(ModerationAdmin):
    list_display = ["text", "name", "place", "reported_at", "private", "reason", "handled"]
    list_filter = [HandledFilter, "private"]
    ordering = [F("handled_at").desc(nulls_first=True), "-pk"]
    fields = [
        *("place", "sender", "name", "text", "private", "sent_at"),
        *("reporter", "reason", "reported_at", "handled_at"),
    ]
    actions = [*ModerationAdmin.actions, "mark_handled"]
    message_field = "message"

    @admin.display(description=_("handled"), boolean=True, ordering="handled_at")
    def handled(self, report: Report) -> bool:
        return report.handled_at is not None

    @admin.action(description=_("Mark as handled"), permissions=["change"])
    def mark_handled(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        self.note(request, list(reports), _("Handled."))


admin.site.register(WordList, SingleRowAdmin)
