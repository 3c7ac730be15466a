"""Whose results a viewer may see. Ids can be guessed, so only public play is open to all."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop

from accounts import logins, policy
from accounts.logins import Login
from games.contract import Refusal
from games.live.errors import refusal_page
from games.rooms import permissions
from games.rooms.models import public_play
from games.rounds.models import Participant, Round


def check_may_see_others(login: Login | None) -> None:
    if policy.may_see_others(login):
        return
    if settings.STATISTICS == "members":
        raise Refusal("login_required", gettext_noop("Statistics are for people with an account."))
    raise Refusal("forbidden", gettext_noop("On this site, each sees only their own statistics."))


def about_others(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a page of anyone's statistics. One that takes a `user_id` is open to that user."""

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            if arguments.get("user_id", 0) != request.user.pk:
                check_may_see_others(logins.from_request(request))
        except Refusal as refusal:
            return refusal_page(request, refusal)
        return view(request, **arguments)

    return checked


def sees_whole(round: Round, login: Login | None) -> bool:
    """Whether someone who may open a round gets every line of it, or only their own."""
    if settings.STATISTICS != "private":
        return True
    return round.room is not None and permissions.may_report(round.room, login)


def known_to(login: Login | None) -> QuerySet[Round]:
    """To this viewer, any other round does not exist."""
    allowed = permissions.may_look_back(login)
    if login:
        allowed |= Q(Exists(Participant.objects.filter(round=OuterRef("pk"), user=login.user_id)))
    return Round.objects.select_related("room").filter(allowed, hidden=False, group=None)


def results_of(user_id: int, viewer_id: int | None) -> QuerySet[Participant]:
    """What a profile is made of: everything for its owner, and public play for anyone else."""
    results = Participant.objects.filter(user=user_id, round__hidden=False, round__group=None)
    return results if user_id == viewer_id else results.filter(public_play("round__room__"))


def openable(round_ids: list[int], login: Login | None) -> set[int]:
    rounds = known_to(login).filter(pk__in=round_ids)
    return {round.pk for round in rounds if not needs_login(round, login)}


def needs_login(round: Round, login: Login | None) -> bool:
    return round.room is not None and permissions.lacks_account(round.room, login)
