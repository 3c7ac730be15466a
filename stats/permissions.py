"""Whose results a viewer may see. Ids can be guessed, so only public play is open to all."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.logins import Login
from games.rooms import permissions
from games.rooms.models import public_play
from games.rounds.models import Participant, Round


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
