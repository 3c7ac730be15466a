"""A banned user is an inactive one. `User.save` spreads the news."""

from collections.abc import Callable
from typing import Any, cast

from allauth.account.admin import EmailAddress  # Registered by the time this import returns.
from allauth.account.decorators import secure_admin_login
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth import admin as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import Permission
from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from .invitations import in_two_weeks
from .models import Invitation, User
from .signals import messages_unwanted

PRIVILEGES = ("is_staff", "is_superuser", "groups", "user_permissions")

_secure_login = secure_admin_login(admin.site.login)


@login_not_required
def admin_login(request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
    """Admin's own form has no rate limits, so staff log in where everyone does."""
    if getattr(request.user, "is_guest", False):
        # Perhaps staff who last played as a guest, whom allauth would answer with 403.
        return redirect_to_login(request.GET.get("next", request.path))
    return cast(HttpResponse, _secure_login(request, extra_context))


admin.site.login = admin_login  # type: ignore[method-assign]
# Addresses are edited on the user, and single sign-on is set up in the environment.
admin.site.unregister([EmailAddress, SocialAccount, SocialApp, SocialToken])


@admin.register(User)
class UserAdmin(auth.UserAdmin):  # type: ignore[type-arg]
    list_display = ["name", "email", "is_guest", "is_staff", "banned", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["username", "nickname", "email"]
    ordering = ["-date_joined"]
    actions = ["ban", "ban_and_erase", "unban", "approve", "disapprove"]
    fieldsets = [
        (None, {"fields": ["username", "email", "password", "is_active"]}),
        (_("Permissions"), {"fields": PRIVILEGES}),
        (_("Important dates"), {"fields": ["last_login", "date_joined"]}),
    ]
    guest_fieldsets = [
        (None, {"fields": ["nickname", "is_active", "merged_into", "last_login", "date_joined"]}),
    ]

    @admin.display(description=_("name"))
    def name(self, user: User) -> str:
        return user.name

    @admin.display(description=_("banned"), boolean=True, ordering="-is_active")
    def banned(self, user: User) -> bool:
        return not user.is_active

    @admin.action(description=_("Ban selected users"), permissions=["change"])
    def ban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = self._apply(ban, request, users.filter(is_active=True), "Banned.")
        self.message_user(request, ngettext("Banned %d user.", "Banned %d users.", count) % count)

    @admin.action(description=_("Ban, and delete all their messages"), permissions=["erase"])
    def ban_and_erase(self, request: HttpRequest, users: QuerySet[User]) -> None:
        chosen = User.objects.filter(pk__in=[user.pk for user in users])
        self.ban(request, chosen)
        for user in chosen.filter(is_active=False):
            messages_unwanted.send(User, user=user)
            self.log_change(request, user, "Deleted their messages.")
            self.message_user(request, _("Deleted the messages of %s.") % user.name)

    @admin.action(description=_("Approve as hosts"), permissions=["approve"])
    def approve(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users.filter(is_guest=False):
            user.user_permissions.add(_to_host())
            self.log_change(request, user, "Approved as a host.")
        self.message_user(request, _("Those with an account may now host."))

    @admin.action(description=_("Withdraw approval as hosts"), permissions=["approve"])
    def disapprove(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            user.user_permissions.remove(_to_host())
            self.log_change(request, user, "No longer approved as a host.")
        self.message_user(request, _("Withdrawn. Superusers and groups keep their permissions."))

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return _staff(request).has_perms(["accounts.change_user", "chat.change_message"])

    def has_approve_permission(self, request: HttpRequest) -> bool:
        return settings.HOSTING == "approved" and self.has_change_permission(request)

    @admin.display(description=_("may host"), boolean=True)
    def may_host(self, user: User) -> bool:
        return not user.is_guest and user.has_perm("accounts.host")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [*self.list_display, *["may_host"] * (settings.HOSTING == "approved")]

    @admin.action(description=_("Unban selected users"), permissions=["change"])
    def unban(self, request: HttpRequest, users: QuerySet[User]) -> None:
        banned = users.filter(is_active=False)
        count = self._apply(unban, request, banned, "Unbanned.")
        done = ngettext("Unbanned %d user.", "Unbanned %d users.", count)
        self.message_user(request, done % count)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        return self.guest_fieldsets if obj and obj.is_guest else super().get_fieldsets(request, obj)

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        fields = ["merged_into", "last_login", "date_joined"]
        if not _staff(request).is_superuser:
            fields += PRIVILEGES
        if obj and not may_ban(_staff(request), obj):
            fields.append("is_active")
        return fields

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Whoever can set a colleague's password can do all that the colleague can.
        within_reach = obj is None or obj == request.user or may_ban(_staff(request), obj)
        return within_reach and super().has_change_permission(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if "email" in form.changed_data:
            # allauth's copy would go on accepting the old address for logins and resets.
            EmailAddress.objects.filter(user=obj).delete()

    def _apply(
        self, change: Callable[[User], None], request: HttpRequest, users: QuerySet[User], log: str
    ) -> int:
        allowed = [user for user in users if may_ban(_staff(request), user)]
        if len(allowed) < len(users):
            refusal = _("You cannot ban yourself, and only a superuser can ban or unban staff.")
            self.message_user(request, refusal, messages.ERROR)
        for user in allowed:
            with transaction.atomic():
                change(user)
                self.log_change(request, user, log)
        return len(allowed)


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    fields = ["note", "places", "expires_at"]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        return {"expires_at": in_two_weeks()}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Invitation]:
        return Invitation.objects.filter(for_first_staff=False)

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        @admin.display(description=_("link to send"))
        def link(invitation: Invitation) -> str:
            site = settings.PUBLIC_URL or request.build_absolute_uri("/")[:-1]
            return format_html("<code>{}{}</code>", site, invitation.path)

        return ["note", link, "places", "expires_at"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return settings.REGISTRATION == "invited" and super().has_module_permission(request)


def _to_host() -> Permission:
    return Permission.objects.get_by_natural_key("host", "accounts", "user")


def _staff(request: HttpRequest) -> User:
    return cast(User, request.user)


def may_ban(actor: User, user: User) -> bool:
    """Whether `actor` may ban or unban `user`: never themselves, and staff only as a superuser."""
    if not actor.is_staff or actor.pk == user.pk:
        return False
    return actor.is_superuser or not (user.is_staff or user.is_superuser)


def ban(user: User) -> None:
    user.is_active = False
    user.save(update_fields=["is_active"])


def unban(user: User) -> None:
    user.is_active = True
    user.save(update_fields=["is_active"])
