"""Saying which member each player of a past game was."""

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.names import outline_of
from games.groups.models import Group
from games.quizzes.editor.decorators import AuthorRequest
from games.rooms.models import Member, Room
from games.rounds.models import Participant, Round

from ..report.views import with_titles
from .views import led

ROOMS_LISTED = 50


@led
def choose_game(request: AuthorRequest, group: Group) -> HttpResponse:
    rooms = with_titles(_rooms(request, group).order_by("-pk")[:ROOMS_LISTED])
    return render(request, "groups/games.html", {"group": group, "rooms": rooms})


@led
def match_players(request: AuthorRequest, group: Group, code: str) -> HttpResponse:
    room = get_object_or_404(_rooms(request, group), code=code)
    results = Participant.objects.placed().filter(round__in=room.rounds.with_questions())
    seats = Member.objects.filter(pk__in=results.values("member"), computer=False).order_by(
        "folded_name"
    )
    listed = list(group.memberships.all())
    if request.method == "POST":
        by_id = {str(member.pk): member for member in listed}
        with transaction.atomic():
            for seat in seats:
                results.filter(member=seat).update(
                    membership=by_id.get(request.POST.get(str(seat.pk), ""))
                )
            has_any = results.filter(membership__isnull=False).exists()
            room.rounds.with_questions().update(group=group if has_any else room.group)
        messages.success(request, _("Saved."))
        return redirect(group)
    matched = dict(results.filter(membership__isnull=False).values_list("member", "membership"))
    by_user = {member.user_id: member.pk for member in listed}
    by_name = {member.outline: member.pk for member in listed}
    guesses = [
        (
            seat,
            matched.get(seat.pk)
            or by_user.get(seat.user_id or 0)
            or by_name.get(outline_of(seat.name)),
        )
        for seat in seats
    ]
    return render(
        request, "groups/match.html", {"group": group, "guesses": guesses, "members": listed}
    )


def _rooms(request: AuthorRequest, group: Group) -> QuerySet[Room]:
    """The group's own, and the leader's private ones that no other group has."""
    rounds = Round.objects.with_questions().filter(room=OuterRef("pk"))
    is_anothers = Exists(rounds.filter(group__isnull=False).exclude(group=group))
    is_matched = Exists(rounds.filter(group=group))
    own = Q(group=group) | Q(is_matched) | Q(host=request.user, public=False, group=None)
    return Room.objects.filter(own, Exists(rounds)).exclude(is_anothers)
