"""allauth's routes and tokens for programs, adapted to guests and to a site without mail.

allauth has no public hook for these, so this module alone uses its internals. `requirements.txt`
bounds its version for that reason.
"""

import json
from http import HTTPStatus
from types import SimpleNamespace
from typing import Any

# allauth's tokens use this without importing it, which works only if Daphne happens to have.
import cryptography.hazmat.primitives.ciphers  # noqa: F401
import jwt
from allauth.account.adapter import get_adapter
from allauth.headless.account import views as allauth
from allauth.headless.base.response import ForbiddenResponse, UnauthorizedResponse
from allauth.headless.base.views import APIView, ConfigView
from allauth.headless.constants import Client
from allauth.headless.internal.restkit.response import ErrorResponse
from allauth.headless.tokens import views as allauth_tokens
from allauth.headless.tokens.strategies.jwt import internal as allauth_jwt
from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import path
from django.utils.translation import gettext as _

from .rate_limits import RETRY_AFTER, limit_reached

# After the clock is put back, PyJWT would refuse every recent token as issued in the future.
# allauth has no setting for that, so its own tokens, and no others, get a decoder of their own.
# Their expiry is still checked.
_decode = jwt.PyJWT({"verify_iat": False}).decode
allauth_jwt.jwt = SimpleNamespace(**vars(jwt) | {"decode": _decode})


def session_key_in(access_token: str) -> str | None:
    """allauth's public check of a token cannot tell a ban from a logout."""
    claims = allauth_jwt.decode_token(access_token, "access")
    return allauth_jwt.session_key_from_sid(claims["sid"]) if claims else None


class Route(APIView):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response = super().dispatch(request, *args, **kwargs)
        if response.status_code == HTTPStatus.TOO_MANY_REQUESTS:
            error = ValidationError(limit_reached(request), code="rate_limited")
            response = ErrorResponse(request, error, status=HTTPStatus.TOO_MANY_REQUESTS)
            response["Retry-After"] = RETRY_AFTER
        return response

    def handle_input(self, data: object) -> Any:
        try:
            json.dumps(data, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            # JSON can spell half a surrogate pair, which no database or hasher takes.
            error = ValidationError(_("The body is not valid Unicode."), code="invalid")
            return ErrorResponse(self.request, error)
        return super().handle_input(data)

    def treat_guest_as_anonymous(self) -> None:
        """allauth answers 409 to anyone logged in. The adapter finds the guest by their session."""
        if getattr(self.request.user, "is_guest", False):
            self.request.user = AnonymousUser()

    def reply_with_new_tokens(self) -> None:
        """allauth issues tokens only for a change of user, but a new password ends the old ones."""
        self.request.allauth.headless._pre_user = AnonymousUser()


class LoginView(Route, allauth.LoginView):
    def post(self, request: HttpRequest) -> Any:
        self.treat_guest_as_anonymous()
        return super().post(request)


class SignupView(Route, allauth.SignupView):
    def post(self, request: HttpRequest) -> Any:
        if "Authorization" in request.headers and not request.user.is_authenticated:
            # Carrying on would part a guest whose token has expired from their history.
            return UnauthorizedResponse(request)
        self.treat_guest_as_anonymous()
        if not request.user.is_authenticated:
            self.reply_with_new_tokens()
        try:
            return super().post(request)
        except ValidationError as error:
            return ErrorResponse(request, error)


class ChangePasswordView(Route, allauth.ChangePasswordView):
    def handle(self, request: HttpRequest) -> Any:
        if not getattr(request.user, "logs_in_by_password", True):
            return ForbiddenResponse(request)
        return super().handle(request)

    def post(self, request: HttpRequest) -> Any:
        self.reply_with_new_tokens()
        return super().post(request)


class PasswordRoute(Route):
    def handle(self, request: HttpRequest) -> Any:
        return super().handle(request) if settings.PASSWORDS else ForbiddenResponse(request)


class RequestPasswordResetView(PasswordRoute, allauth.RequestPasswordResetView):
    def post(self, request: HttpRequest) -> Any:
        if not settings.MAIL_CONFIGURED:
            error = get_adapter().validation_error("mail_unavailable")
            return ErrorResponse(request, error, status=HTTPStatus.CONFLICT)
        return super().post(request)


class ResetPasswordView(PasswordRoute, allauth.ResetPasswordView):
    pass


class RefreshTokenView(Route, allauth_tokens.RefreshTokenView):
    pass


urlpatterns = [
    path(route, view.as_api_view(client=Client.APP))
    for route, view in {
        "config": ConfigView,
        "auth/signup": SignupView,
        "auth/login": LoginView,
        "auth/session": allauth.SessionView,
        "auth/password/request": RequestPasswordResetView,
        "auth/password/reset": ResetPasswordView,
        "account/password/change": ChangePasswordView,
        "tokens/refresh": RefreshTokenView,
    }.items()
]
