"""Staff read the ledger here. Their one way to change it is to add an adjustment."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.rooms.admin import LiveAdmin

from . import ledger
from .models import Account, Entry, Transfer
from .wording import explain

MAX_ADJUSTMENT = 1_000_000_000


class AdjustmentForm(forms.Form):
    user = forms.CharField(label=_("Username"))
    chips = forms.IntegerField(
        label=_("Chips"),
        help_text=_("A negative number takes chips away."),
        min_value=-MAX_ADJUSTMENT,
        max_value=MAX_ADJUSTMENT,
    )
    note = forms.CharField(label=_("Reason"), help_text=_("The user will see it."), max_length=200)

    def clean_user(self) -> User:
        try:
            return User.objects.get_by_natural_key(self.cleaned_data["user"])
        except User.DoesNotExist:
            raise forms.ValidationError(_("No account has that name.")) from None

    def clean_chips(self) -> int:
        if not self.cleaned_data["chips"]:
            raise forms.ValidationError(_("Give or take at least one chip."))
        return int(self.cleaned_data["chips"])


@admin.register(Account)
class AccountAdmin(LiveAdmin):
    list_display = ["kind", "user", "room", "balance"]
    list_filter = ["kind"]
    list_select_related = ["user", "room"]
    ordering = ["-balance"]
    search_fields = ["user__username", "room__code"]


class EntryInline(admin.TabularInline):  # type: ignore[type-arg]
    model = Entry

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return request.user.has_perm("chips.view_transfer")


@admin.register(Transfer)
class TransferAdmin(LiveAdmin):
    inlines = [EntryInline]
    list_display = ["__str__", "created_at", "room", "staff", "note"]
    list_filter = ["reason"]
    list_select_related = ["room", "staff"]
    ordering = ["-pk"]
    search_fields = ["entries__account__user__username", "room__code"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("chips.add_transfer")

    def add_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.has_add_permission(request):
            return super().add_view(request, *args, **kwargs)
        form = AdjustmentForm(request.POST or None)
        if form.is_valid() and self._adjust(request, form):
            return redirect("admin:chips_transfer_changelist")
        context = {"title": _("Adjust a balance"), "form": form, "opts": self.opts}
        return render(request, "chips/adjust.html", self.admin_site.each_context(request) | context)

    def _adjust(self, request: HttpRequest, form: AdjustmentForm) -> bool:
        user, chips, note = (form.cleaned_data[name] for name in ("user", "chips", "note"))
        assert request.user.pk is not None
        try:
            ledger.adjust(user.pk, chips, note=note, staff_id=request.user.pk)
        except ledger.NotAllowed as refusal:
            form.add_error("chips", explain(refusal))
            return False
        self.log_change(request, user, f"Adjusted the balance by {chips:+}.")
        now = {"name": user.name, "chips": ledger.balance(user.pk)}
        self.message_user(request, _("%(name)s now has a balance of %(chips)d.") % now)
        return True
