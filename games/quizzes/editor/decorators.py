"""Who may use the editor, and how often."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts import logins, policy
from accounts.models import User
from accounts.rate_limits import Limit
from games.contract import Refusal
from games.live.errors import refusal_page
from games.rooms.permissions import check_may_host

from ..models import Quiz
from .responses import problem

View = Callable[..., HttpResponseBase]

HEAVY_WORK = Limit("quiz-work", per_minute=30)


class AuthorRequest(HttpRequest):
    user: User


def registered(view: View) -> View:
    """Sends a guest or a stranger to get an account, and then back."""

    @wraps(view)
    @never_cache
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not request.user.is_guest:
            return view(request, **arguments)
        messages.info(request, _("You need an account for that."))
        back = request.get_full_path() if request.method == "GET" else reverse("quizzes:list")
        door = "account_signup" if policy.takes_registrations() else "account_login"
        return redirect_to_login(back, reverse(door))

    return checked


def for_hosts(view: View) -> View:
    @wraps(view)
    @registered
    def checked(request: AuthorRequest, **arguments: Any) -> HttpResponseBase:
        try:
            check_may_host(logins.from_request(request))
        except Refusal as refusal:
            return refusal_page(request, refusal)
        return view(request, **arguments)

    return checked


def owned(view: View) -> View:
    """Hands the view the quiz in its address. For anyone but the owner, there is none."""

    @wraps(view)
    @for_hosts
    def checked(request: AuthorRequest, quiz_id: int, **arguments: Any) -> HttpResponseBase:
        quiz = get_object_or_404(Quiz.objects.of(request.user.pk), pk=quiz_id)
        return view(request, quiz=quiz, **arguments)

    return checked


def heavy(view: View) -> View:
    """For a view that can take seconds of processor time."""

    @wraps(view)
    def limited(request: AuthorRequest, **arguments: Any) -> HttpResponseBase:
        if wait := HEAVY_WORK.hit(request.user.pk):
            message = _("That is a lot at once. Try again in %d seconds.") % wait
            response = problem(request, message, status=429)
            response["Retry-After"] = wait
            return response
        return view(request, **arguments)

    return limited
