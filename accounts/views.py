"""allauth's pages, where guests or a site without mail need them to differ."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from .arrivals import RETRY_AFTER, limit_reached
from .forms import SignupForm


def index(request: HttpRequest) -> HttpResponse:
    return redirect("account_change_password" if request.user.is_authenticated else "account_login")


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """allauth looks for this as `handler429` in the root URLconf."""
    context = {"limit": limit_reached(request)}
    response = render(request, "accounts/too_many_requests.html", context, status=429)
    response["Retry-After"] = RETRY_AFTER
    return response


class SignupView(allauth.SignupView):
    def get_initial(self) -> dict[str, Any]:
        return {**super().get_initial(), "username": getattr(self.request.user, "nickname", "")}

    def form_valid(self, form: SignupForm) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error("username", error)
            return self.form_invalid(form)


class PasswordChangeView(allauth.PasswordChangeView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if request.user.is_authenticated and not request.user.has_usable_password():
            return redirect("account_signup")
        return super().dispatch(request, *args, **kwargs)


class PasswordResetView(allauth.PasswordResetView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not settings.MAIL_CONFIGURED:
            return render(request, "accounts/no_mail.html")
        return super().dispatch(request, *args, **kwargs)
