from functools import cached_property

from django.conf import settings
from django.http import HttpRequest

from accounts import logins, policy
from games.rooms.offers import offered_games


class Site:
    """What templates ask, so as to offer no link that would be refused."""

    def __init__(self, request: HttpRequest) -> None:
        self._request = request
        self.games = offered_games()
        self.sso = settings.OIDC_URL and settings.OIDC_NAME
        self.passwords = settings.PASSWORDS
        self.takes_registrations = policy.takes_registrations()
        self.statistics = settings.STATISTICS

    @cached_property
    def may_host(self) -> bool:
        return policy.may_host(logins.from_request(self._request))

    @cached_property
    def shows_rankings(self) -> bool:
        return policy.may_see_others(logins.from_request(self._request))


def site(request: HttpRequest) -> dict[str, Site]:
    """Not as "site", which allauth's pages take for their own."""
    return {"here": Site(request)}
