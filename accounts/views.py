"""The account pages: allauth's, where guests or a site without mail need them to differ, and
those on which a user downloads their data or deletes their account.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from allauth.account import views as allauth
from allauth.account.forms import ReauthenticateForm
from allauth.account.utils import get_next_redirect_url
from django import forms
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from . import guests, invitations, personal_data, sso
from .forms import LoginForm, SignupForm
from .models import User
from .rate_limits import RETRY_AFTER, Quota, limit_reached

DOWNLOADS = Quota("my-data", amount=5, seconds=600)


def index(request: HttpRequest) -> HttpResponse:
    return redirect("account_data" if request.user.is_authenticated else "account_login")


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """allauth looks for this as `handler429` in the root URLconf."""
    context = {"limit": limit_reached(request)}
    response = render(request, "accounts/too_many_requests.html", context, status=429)
    response["Retry-After"] = RETRY_AFTER
    return response


def with_passwords(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        return view(request, **arguments) if settings.PASSWORDS else _no_password(request)

    return checked


def _no_password(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/no_password.html", status=403)


class LoginView(allauth.LoginView):
    def form_valid(self, form: LoginForm) -> Any:
        guest = guests.guest_of(self.request)
        response = super().form_valid(form)
        response["Location"] = guests.ask_whether_to_keep(self.request, guest, response.url)
        return response


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def last_guest(request: HttpRequest) -> HttpResponse:
    """After a login on a browser that may be shared: was its guest the same person?"""
    assert isinstance(request.user, User)
    onward = get_next_redirect_url(request) or "/"
    candidates = User.objects.filter(is_guest=True, merged_into=None, deleted_at=None)
    guest = candidates.filter(pk=request.session.get(guests.LAST_GUEST, 0)).first()
    if guest and request.method != "POST":
        return render(request, "accounts/last_guest.html", {"guest": guest, "next": onward})
    if guest and "keep" in request.POST:
        guests.merge(guest, request.user)
    request.session.pop(guests.LAST_GUEST, None)
    return redirect(onward)


class SignupView(allauth.SignupView):
    def get_initial(self) -> dict[str, Any]:
        return {**super().get_initial(), "username": getattr(self.request.user, "nickname", "")}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {
            **super().get_context_data(**kwargs),
            "invitation": invitations.shown_by(self.request),
        }

    def closed(self) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", status=403)

    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error("username", error)
            return self.form_invalid(form)


class PasswordChangeView(allauth.PasswordChangeView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not request.user.logs_in_by_password:
            return redirect("account_signup") if request.user.is_guest else _no_password(request)
        return super().dispatch(request, *args, **kwargs)


class PasswordResetView(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_CONFIGURED:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)


@never_cache
@login_required
@require_safe
def my_data(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    return render(request, "accounts/data.html", {"linked": sso.is_linked(request.user)})


@never_cache
@login_required
@require_safe
def download_data(request: HttpRequest) -> HttpResponseBase:
    assert isinstance(request.user, User)
    if wait := DOWNLOADS.hit(request.user.pk):
        message = _("You can download your data %(count)d times in %(minutes)d minutes.")
        limit = message % {"count": DOWNLOADS.amount, "minutes": DOWNLOADS.seconds // 60}
        response = render(request, "accounts/too_many_requests.html", {"limit": limit}, status=429)
        response["Retry-After"] = wait
        return response
    return StreamingHttpResponse(
        personal_data.as_json(request.user),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="triviasite-data.json"'},
    )


@never_cache
@login_required
@sensitive_post_parameters()
@require_http_methods(["GET", "HEAD", "POST"])
def delete_account(request: HttpRequest) -> HttpResponse:
    user, sent = request.user, request.POST if request.method == "POST" else None
    assert isinstance(user, User)
    if user.pass_key:
        messages.info(request, _("Ask your group’s leader to remove you, and your marks."))
        return redirect("account_data")
    # Wrong passwords count against the same limit as on the login page.
    form = ReauthenticateForm(sent, user=user) if user.logs_in_by_password else forms.Form(sent)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    personal_data.delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")
