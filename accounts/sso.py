"""Single sign-on. allauth speaks OpenID Connect; this decides who gets in, and as whom.

A person is known by the issuer and its id for them, never by their address: the addresses of the
site's own accounts are unverified.
"""

import logging
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NoReturn
from urllib.parse import urlsplit

import requests
from allauth.account.utils import get_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter, get_adapter
from allauth.socialaccount.models import SocialAccount, SocialLogin
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from allauth.socialaccount.providers.openid_connect import views as allauth
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from . import guests
from .models import User
from .names import NAME_COLUMN_LENGTH, check_not_an_address, clean_name, fold, numbered
from .rate_limits import Limit, address_of

Claims = Mapping[str, Any]

PROVIDER = "sso"
# In the cache for some seconds after a timeout, so that a crowd does not wait for one each.
SILENT, SILENT_SECONDS = "sso-is-silent", 10
# In the session: the address for which they have just logged in.
ARRIVING_AT = "arriving_at"

logger = logging.getLogger(__name__)


def login_url(onward: str) -> str:
    return reverse("openid_connect_login", args=[PROVIDER], query={"next": onward})


def is_linked(user: User) -> bool:
    return bool(SocialAccount.objects.filter(user=user, provider=settings.OIDC_URL))


def came_from_this_site(request: HttpRequest) -> bool:
    return request.headers.get("Referer", "").startswith(request.build_absolute_uri("/"))


def is_arriving(request: HttpRequest) -> bool:
    """True once, on the page for which they have just logged in."""
    is_awaited = request.session.get(ARRIVING_AT) == request.path
    return bool(is_awaited and request.session.pop(ARRIVING_AT))


@never_cache
@require_GET
def login(request: HttpRequest, provider_id: str) -> HttpResponse:
    """By GET, because the content policy keeps a form from leading to another site."""
    _check_is_offered(provider_id)
    onward = get_next_redirect_url(request) or "/"
    if Limit("sso", settings.ARRIVALS_PER_MINUTE).hit(address_of(request)):
        return _problem(request, _("Too many logins from here. Try again in a minute."), 429)
    if cache.get(SILENT):
        return _unreachable(request, None, onward)
    # Another site must not be able to have someone link an identity.
    links = "link" in request.GET and came_from_this_site(request)
    process = AuthProcess.CONNECT if links else AuthProcess.LOGIN
    try:
        provider = get_adapter().get_provider(request, PROVIDER)
        response: HttpResponse = provider.redirect(request, process, onward)
    except (requests.RequestException, KeyError) as error:
        return _unreachable(request, error, onward)
    return response


@never_cache
@require_GET
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    _check_is_offered(provider_id)
    guest = guests.guest_of(request)
    try:
        response: HttpResponse = allauth.callback(request, provider_id)
    except requests.RequestException as error:
        return _unreachable(request, error)
    if (onward := response.get("Location")) and _has_account(request):
        request.session[ARRIVING_AT] = urlsplit(onward).path
        return redirect(guests.ask_whether_to_keep(request, guest, onward))
    return response


class SocialAccountAdapter(DefaultSocialAccountAdapter):
    def new_user(self, request: HttpRequest, sociallogin: SocialLogin) -> User:
        return User()

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: Any) -> None:
        """Of all that the provider says, only a name and an address stay."""
        account = sociallogin.account
        token, profile = (account.extra_data.get(each, {}) for each in ("id_token", "userinfo"))
        address = _verified_address(token) or _verified_address(profile)
        # allauth next swaps in the stored user, if there is one, and today's address must decide.
        sociallogin.state["address"] = address
        account.provider, account.extra_data = settings.OIDC_URL, {}
        sociallogin.user.username, sociallogin.user.email = _name_in(token | profile), address

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        """Makes the account here, since allauth would ask for a free username and address."""
        _check_is_let_in(request, sociallogin.state["address"], sociallogin.state.get("next", "/"))
        if sociallogin.state.get("process") == AuthProcess.CONNECT and _has_account(request):
            _link(request, sociallogin.account)
            raise ImmediateHttpResponse(redirect("account_data"))
        sociallogin.state["process"] = AuthProcess.LOGIN
        if not sociallogin.is_existing:
            sociallogin.account = _sign_up(request, sociallogin.account, sociallogin.user)
            sociallogin.user = sociallogin.account.user

    def on_authentication_error(
        self, request: HttpRequest, provider: Any, error: str, exception: Any, extra_context: Any
    ) -> NoReturn:
        state = extra_context.get("state")
        onward = (state or {}).get("next", "/")
        if isinstance(exception, requests.RequestException):
            raise ImmediateHttpResponse(_unreachable(request, exception, onward))
        if state is None and _has_account(request):  # They pressed Back, or reloaded.
            raise ImmediateHttpResponse(redirect("/"))
        if state and error != AuthError.CANCELLED:
            logger.error("Single sign-on failed: %r", exception or request.GET.get("error"))
        message = _("The login with %s was cancelled, took too long or was refused.")
        raise ImmediateHttpResponse(_problem(request, message % settings.OIDC_NAME, 401, onward))

    def get_requests_session(self) -> Any:
        # Games need the connection while this thread waits for the provider.
        connection.close()
        return super().get_requests_session()


def _verified_address(claims: Claims) -> str:
    address = str(claims.get("email") or "")
    # Microsoft has a claim of its own. Some providers send a boolean as text.
    is_verified = str(claims.get("email_verified", claims.get("xms_edov"))).lower() in ("true", "1")
    # A private Google account can be opened with a work address, and outlives the job.
    if settings.OIDC_IS_GOOGLE and not (claims.get("hd") or address.endswith("@gmail.com")):
        return ""
    return address if is_verified and "@" in address and len(address) <= 254 else ""


def _check_is_let_in(request: HttpRequest, address: str, onward: str) -> None:
    if settings.OIDC_DOMAINS and address.rpartition("@")[2].lower() not in settings.OIDC_DOMAINS:
        message = (
            _("This site is for addresses at %(domains)s, and yours is %(address)s.")
            if address
            else _("%(name)s did not confirm that you have an address at %(domains)s.")
        )
        domains = ", ".join(sorted(settings.OIDC_DOMAINS))
        details = {"name": settings.OIDC_NAME, "domains": domains, "address": address}
        raise ImmediateHttpResponse(_problem(request, message % details, 403, onward))


def _name_in(claims: Claims) -> str:
    for name in _names_in(claims):
        with suppress(ValidationError):
            check_not_an_address(name)
            return clean_name(name, NAME_COLUMN_LENGTH)
    return _("Player")


def _names_in(claims: Claims) -> Iterator[str]:
    yield str(claims.get("name") or "")
    yield " ".join(str(claims.get(part) or "") for part in ("given_name", "family_name"))
    for handle in ("preferred_username", "email"):
        yield str(claims.get(handle) or "").partition("@")[0]


@transaction.atomic
def _sign_up(request: HttpRequest, account: SocialAccount, person: User) -> SocialAccount:
    """A guest's own row becomes the account, as when they register."""
    for name in numbered(person.username):
        # Another tab of theirs may have been quicker.
        if first := SocialAccount.objects.filter(
            provider=account.provider, uid=account.uid
        ).first():
            return first
        if not User.objects.filter(folded_username=fold(name)).exists():
            user = guests.guest_of(request) or person
            user.username, user.email, user.is_guest, user.nickname = name, person.email, False, ""
            if guests.register(user):
                break
    account.user = user
    account.save()
    return account


@transaction.atomic
def _link(request: HttpRequest, account: SocialAccount) -> None:
    if account.pk and account.user != request.user:
        message = _("That login already has an account here, %s. Delete that one first.")
        messages.error(request, message % account.user.name)
        return
    SocialAccount.objects.filter(user=request.user).exclude(pk=account.pk).delete()
    account.user = request.user
    account.save()
    messages.success(request, _("You can now log in with %s.") % settings.OIDC_NAME)


def _has_account(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.is_guest


def _check_is_offered(provider_id: str) -> None:
    if provider_id != PROVIDER or not settings.OIDC_URL:
        raise Http404


def _unreachable(request: HttpRequest, error: Exception | None, onward: str = "/") -> HttpResponse:
    if error:
        logger.error("Cannot use the provider of single sign-on: %r", error)
    if isinstance(error, requests.Timeout):
        cache.set(SILENT, True, SILENT_SECONDS)
    message = _("%s is not answering. Try again in a moment. Games under way are not affected.")
    return _problem(request, message % settings.OIDC_NAME, 503, onward)


def _problem(request: HttpRequest, message: str, status: int, onward: str = "/") -> HttpResponse:
    context = {"message": message, "again": login_url(onward)}
    return render(request, "accounts/sso_problem.html", context, status=status)
