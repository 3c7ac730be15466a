"""“Not Sam?”: a guest hands a shared tablet to the next person."""

from allauth.account.utils import get_next_redirect_url
from allauth.account.views import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts import guests
from games.rooms.models import Room


@require_POST
def hand_over(request: HttpRequest) -> HttpResponse:
    """A guest cannot log back in, so one stray tap must not cost them a seat or results."""
    guest = guests.guest_of(request)
    if guest and guests.has_belongings(guest):
        hosted = Room.objects.open().filter(host=guest).order_by("pk")
        context = {"rooms": hosted, "next": get_next_redirect_url(request) or "/"}
        return render(request, "accounts/hand_over.html", context)
    response: HttpResponse = logout(request)
    return response
