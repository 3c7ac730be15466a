"""The page that steps through a finished game. It outlives its room."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import logins
from accounts.rate_limits import address_of
from games.contract import Refusal
from games.live.errors import refusal_page
from games.live.lookups import find_room
from games.rooms import permissions
from games.rooms.models import Member


@never_cache
@require_safe
def replay(request: HttpRequest, code: str, turn: int) -> HttpResponse:
    login = logins.from_request(request)
    try:
        room = find_room(code, login, address_of(request))
        member = room.members.filter(user=login.user_id).first() if login else None
        permissions.check_welcome(room, login, member)
    except Refusal as refusal:
        return refusal_page(request, refusal)
    games = room.sos_games.filter(permissions.may_look_back(login))
    game = get_object_or_404(games, turn=turn)
    names = {game.opener: game.opener_name, game.opponent: game.opponent_name}
    players = sorted(names, key=lambda member: member.pk)
    context = {
        "game": game,
        "earlier": games.filter(turn__lt=turn).last(),
        "later": games.filter(turn__gt=turn).first(),
        "record": {
            "size": game.size,
            "players": [
                {"player": m.pk, "name": "" if _is_removed(m) else names[m]} for m in players
            ],
            "moves": game.moves,
            "winners": [game.winner_id] if game.winner_id else [],
            "ending": game.ending,
        },
    }
    return render(request, "sos/replay.html", context)


def _is_removed(member: Member) -> bool:
    return member.kicked or (member.user is not None and not member.user.is_active)
