"""A form that is sent twice acts once, and both get the same answer.

A second tap on a slow link makes the browser drop its first request and send another. It never sees
the first one's answer, nor its cookies, so the second must bring them.

Django masks the CSRF token afresh for each page, so the same token with the same fields is the same
form on the same page. That covers every form, admin's and allauth's too, with nothing to add to it.
"""

import time
from collections.abc import Callable
from http import HTTPStatus
from typing import NamedTuple

from django.conf import settings
from django.core.cache import caches
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    JsonResponse,
)
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.crypto import salted_hmac

REMEMBERED_SECONDS = 60
# A repeat holds a thread while it waits, and the first one's process may have died.
PATIENCE_SECONDS = 10
LOOK_AGAIN_SECONDS = 0.05
UNDER_WAY = "under way"


class Answer(NamedTuple):
    response: HttpResponseBase
    # The sender's CSRF cookie before and after. Otherwise another site could make a visitor's
    # browser repeat its own login, and so log them in to its account.
    browsers: set[str | None]


class RepeatedFormMiddleware:
    """It comes before the middleware that sets cookies, so that it sees them."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not browser or not (key := _key_of(request)):
            return self.get_response(request)
        cache, give_up = caches["forms"], time.monotonic() + PATIENCE_SECONDS
        while not cache.add(key, UNDER_WAY, REMEMBERED_SECONDS):
            if isinstance(first := cache.get(key), Answer):
                return first.response if browser in first.browsers else self.get_response(request)
            if time.monotonic() > give_up:
                return _still_working(request)
            time.sleep(LOOK_AGAIN_SECONDS)
        response = self.get_response(request)
        if _was_carried_out(response):
            browsers = {browser, request.META.get("CSRF_COOKIE")}
            cache.set(key, Answer(response, browsers), REMEMBERED_SECONDS)
        else:
            cache.delete(key)
        return response


def _key_of(request: HttpRequest) -> str | None:
    """None for anything but a page's form. An upload only leads to a preview, so it may repeat."""
    if request.path.startswith(("/api/", "/_allauth/")):
        return None
    if len(request.POST.get("csrfmiddlewaretoken", "")) != CSRF_TOKEN_LENGTH or request.FILES:
        return None
    form = f"{request.get_full_path()} {request.POST.urlencode()}"
    # Keyed, because the fields may hold a password.
    return f"form:{salted_hmac(__name__, form, algorithm='sha256').hexdigest()}"


def _still_working(request: HttpRequest) -> HttpResponse:
    # The middleware that chooses the language comes later.
    with translation.override(translation.get_language_from_request(request)):
        return HttpResponse(render_to_string("still_working.html"), status=HTTPStatus.CONFLICT)


def _was_carried_out(response: HttpResponseBase) -> bool:
    """A form that was refused comes back as a page, and can simply be tried again."""
    by_script = isinstance(response, JsonResponse) and response.status_code == HTTPStatus.OK
    return by_script or isinstance(response, HttpResponseRedirect)
