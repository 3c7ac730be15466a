"""Staff's view of live rooms. Every action is an ordinary command on the one write path."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import logins
from accounts.models import User
from games.contract import Advance, Command, Refusal

from . import commands
from .engine.queue import act
from .models import Member, Room
from .refusals import explain

NAMES_SHOWN = 8


class LiveAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows are read-only, since saving one would go round the write path."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return obj is None and super().has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """History is stored, so it is in English whatever the staff member reads."""
        with translation.override(None):
            return super().log_change(request, obj, message)

    def carry_out(
        self, request: HttpRequest, subject: Model, room: Room, command: Command, done: Any
    ) -> bool:
        try:
            act(room.code, command, logins.from_request(request))
        except Refusal as refusal:
            self.message_user(request, f"{subject}: {explain(refusal)}", messages.ERROR)
            return False
        self.log_change(request, subject, done)
        self.message_user(request, f"{subject}: {done}", messages.SUCCESS)
        return True


class OpenFilter(admin.SimpleListFilter):
    """Shows open rooms unless asked for the closed ones."""

    title = _("room")
    parameter_name = "closed"
    field = "closed_at"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", gettext("Closed"))]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": gettext("Open")}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{f"{self.field}__isnull": self.value() != "yes"})


class InOpenRoomFilter(OpenFilter):
    field = "room__closed_at"


def room_action(
    name: str, description: Any, done: Any, command: Callable[[Room], Command]
) -> Callable[..., None]:
    def action(self: LiveAdmin, request: HttpRequest, rooms: QuerySet[Room]) -> None:
        for room in list(rooms):
            self.carry_out(request, room, room, command(room), done)

    action.__name__ = name
    return admin.action(action, description=description, permissions=["change"])


@admin.register(Room)
class RoomAdmin(LiveAdmin):
    list_display = [
        *("code", "title", "host", "player_list", "underway", "public", "created_at", "report")
    ]
    list_filter = [OpenFilter, "game", "public", "broken"]
    list_select_related = ["host"]
    search_fields = ["code", "host__username", "host__nickname"]
    ordering = ["-pk"]
    fields = [
        *("code", "title", "host", "player_list", "underway", "paused", "locked", "broken"),
        *("public", "accounts_only", "group", "teaming", "theme", "reactions", "always_open"),
        *("created_at", "closed_at", "report"),
    ]
    actions = [
        room_action(
            "advance",
            _("Advance: reveal the answer, or go to the next question"),
            _("Advanced."),
            lambda room: Advance(room.turn),
        ),
        room_action("restart", _("Restart"), _("Restarted."), lambda room: commands.Restart()),
        room_action("close", _("Close for good"), _("Closed."), lambda room: commands.Close()),
    ]

    @admin.display(description=_("players"), ordering="players")
    def player_list(self, room: Room) -> str:
        playing = room.members.filter(status=Member.Status.PLAYING).order_by("pk")
        names = ", ".join(playing.values_list("name", flat=True)[:NAMES_SHOWN])
        more = "…" if room.players > NAMES_SHOWN else ""
        url = f"{reverse('admin:rooms_member_changelist')}?q={room.code}"
        return format_html('<a href="{}">{}: {}{}</a>', url, room.players, names, more)

    @admin.display(description=_("report"))
    def report(self, room: Room) -> str:
        return format_html('<a href="{}">{}</a>', reverse("report", args=[room.code]), _("Report"))


class KickForm(ActionForm):
    reason = forms.CharField(
        label=_("Reason for a kick, which the player sees:"),
        required=False,
        max_length=commands.MAX_REASON_LENGTH,
    )


@admin.register(Member)
class MemberAdmin(LiveAdmin):
    list_display = ["name", "room", "status", "attendance", "guest", "user"]
    list_filter = [InOpenRoomFilter, "status"]
    list_select_related = ["room", "user"]
    search_fields = ["name", "=room__code", "user__username"]
    ordering = ["-room", "pk"]
    fields = [
        "name",
        "room",
        "status",
        "team",
        "attendance",
        "guest",
        "user",
        "kick_reason",
        "kicked_until",
    ]
    action_form = KickForm
    actions = ["kick", "unkick", "ban"]

    @admin.action(description=_("Kick from the room"), permissions=["change"])
    def kick(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        for member in list(members):
            command = commands.Kick(member.pk, request.POST.get("reason", ""))
            done = format_lazy(_("Kicked from {room}."), room=member.room)
            self.carry_out(request, member, member.room, command, done)

    @admin.action(description=_("Undo the kick"), permissions=["change"])
    def unkick(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        for member in list(members):
            done = format_lazy(_("May join {room} again."), room=member.room)
            self.carry_out(request, member, member.room, commands.Unkick(member.pk), done)

    @admin.action(description=_("Ban from the whole site"), permissions=["ban"])
    def ban(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        user_admin = self.admin_site.get_model_admin(User)
        user_admin.ban(request, User.objects.filter(pk__in=members.values("user")))  # type: ignore[attr-defined]

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return self.admin_site.get_model_admin(User).has_change_permission(request)
