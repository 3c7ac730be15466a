"""The pages on which a user downloads their data or deletes their account."""

from allauth.account.forms import ReauthenticateForm
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from . import personal_data
from .models import User
from .rate_limits import Quota

DOWNLOADS = Quota("my-data", amount=5, seconds=600)


@never_cache
@login_required
@require_safe
def overview(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/data.html")


@never_cache
@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponseBase:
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
def delete(request: HttpRequest) -> HttpResponse:
    user, sent = request.user, request.POST if request.method == "POST" else None
    assert isinstance(user, User)
    # Wrong passwords count against the same limit as on the login page.
    form = forms.Form(sent) if user.is_guest else ReauthenticateForm(sent, user=user)
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form})
    personal_data.delete_account(user)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("/")
