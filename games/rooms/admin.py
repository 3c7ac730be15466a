"""Staff's view of live rooms. Every action is an ordinary command on the one write path."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.html import format_html
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import logins
from accounts.admin import UserAdmin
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

    @property
    def user_admin(self) -> UserAdmin:
        return cast(UserAdmin, self.admin_site.get_model_admin(User))

    def has_ban_permission(self, request: HttpRequest) -> bool:
        return self.user_admin.has_change_permission(request)

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return self.user_admin.has_erase_permission(request)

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


class SingleRowAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """For a model of which the site has one. Its list leads straight to it."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_or_change_permission(request):
            raise PermissionDenied
        row, _created = self.model.objects.get_or_create(pk=1)
        return redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", row.pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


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
    actions = ["kick", "unkick", "ban", "ban_and_erase"]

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
        self.user_admin.ban(request, User.objects.filter(pk__in=members.values("user")))

    @admin.action(description=_("Ban, and delete all their messages"), permissions=["erase"])
    def ban_and_erase(self, request: HttpRequest, members: QuerySet[Member]) -> None:
        self.user_admin.ban_and_erase(request, User.objects.filter(pk__in=members.values("user")))

    @admin.display(description=_("Kick"))
    def kick_button(self, member: Member) -> str:
        if member.kicked or member.user_id is None or member.room.closed_at:
            return ""
        button = '<button class="button" name="kick" value="{0}" aria-label="{1}: {2}">{1}</button>'
        return format_html(button, member.pk, _("Kick"), member.name)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        name, *others = self.list_display
        return [name, *["kick_button"] * self.has_change_permission(request), *others]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.POST.get("kick", "").isdecimal() and self.has_change_permission(request):
            self.kick(request, Member.objects.filter(pk=request.POST["kick"]))
            return redirect(request.get_full_path())
        return super().changelist_view(request, extra_context)
