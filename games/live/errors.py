"""How HTTP says no."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.contract import Refusal
from games.rooms.refusals import explain

STATUSES = {
    "login_required": 401,
    "login_ended": 401,
    "forbidden": 403,
    "kicked": 403,
    "banned": 403,
    "no_such_room": 404,
    "room_closed": 404,
    "name_taken": 409,
    "too_many_rooms": 429,
    "rate_limited": 429,
    "server_error": 500,
    "retry": 503,
}


def refusing(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    """Give a response that explains a refusal the status that goes with it."""
    response.status_code = STATUSES.get(refusal.code, 400)
    if response.status_code == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    if wait := refusal.details.get("retry_after", refusal.code == "retry" and 1):
        response["Retry-After"] = str(wait)
    if refusal.reason == "wrong_codes":
        # The page asks again just as the count starts afresh, before a script can use it up.
        response["Refresh"] = str(wait)
    return response


def refusal_page(
    request: HttpRequest, refusal: Refusal, template: str = "rooms/refused.html"
) -> HttpResponse:
    context = {
        "code": refusal.code,
        "reason": refusal.reason,
        "explanation": explain(refusal),
        "seeking": refusal.details.get("seeking"),
    }
    return refusing(render(request, template, context), refusal)
