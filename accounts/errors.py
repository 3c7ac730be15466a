"""Every refusal from the JSON API is `{"code", "message"}` with a 4xx status."""

from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, ValidationError
from django.http import Http404, HttpRequest, HttpResponseBase, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Schema
from ninja import errors as ninja

from .logins import Banned

CODES = {401: "unauthorized", 403: "forbidden", 404: "not_found", 429: "rate_limited"}
STATUSES = {"forbidden": 403, "banned": 403, "name_taken": 409, "rate_limited": 429}


class Error(Schema):
    code: str
    message: str


class ApiError(Exception):
    def __init__(
        self, status: int, code: str, message: str, retry_after: int | None = None
    ) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.message = message
        self.retry_after = retry_after

    def response(self) -> JsonResponse:
        response = JsonResponse({"code": self.code, "message": self.message}, status=self.status)
        if self.retry_after is not None:
            response["Retry-After"] = self.retry_after
        if self.status == HTTPStatus.UNAUTHORIZED:
            response["WWW-Authenticate"] = "Bearer"
        return response


def install(api: NinjaAPI) -> None:
    for refusal in (
        ApiError,
        Banned,
        Http404,
        PermissionDenied,
        RequestDataTooBig,
        ValidationError,
        ninja.HttpError,
        ninja.ValidationError,
    ):
        api.add_exception_handler(refusal, lambda request, error: _explain(error).response())


class ApiRoutingErrorMiddleware(MiddlewareMixin):
    """An unknown path or method never reaches ninja's exception handlers, and a bug passes them."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not request.path.startswith("/api/") or isinstance(response, JsonResponse):
            return response
        if response.status_code == HTTPStatus.NOT_FOUND:
            return _explain(Http404()).response()
        if response.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            message = _("This route takes only %s.") % response["Allow"]
            refusal = ApiError(405, "method_not_allowed", message).response()
            refusal["Allow"] = response["Allow"]
            return refusal
        if response.status_code == HTTPStatus.INTERNAL_SERVER_ERROR and not settings.DEBUG:
            fault = ApiError(500, "server_error", _("Something went wrong")).response()
            # Django has logged the traceback, and would log a new response as a second fault.
            response.content = fault.content  # type: ignore[attr-defined]
            response["Content-Type"] = fault["Content-Type"]
        return response


def _explain(error: object) -> ApiError:
    match error:
        case ApiError():
            return error
        case Banned():
            return ApiError(403, "banned", _("You are banned from this site."))
        case Http404():
            return ApiError(404, "not_found", _("There is nothing at this address."))
        case RequestDataTooBig():
            message = _("A request body can have at most %d bytes.")
            return ApiError(413, "too_large", message % settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        case ValidationError():
            code = getattr(error, "code", None) or "invalid"
            retry_after = getattr(error, "retry_after", None)
            return ApiError(STATUSES.get(code, 400), code, " ".join(error.messages), retry_after)
        case ninja.AuthenticationError():
            return ApiError(401, "unauthorized", _("Log in, or send a valid access token."))
        case ninja.HttpError():
            code = CODES.get(error.status_code, "invalid")
            return ApiError(error.status_code, code, error.message)
        case ninja.ValidationError():
            faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors)
            return ApiError(400, "invalid", "; ".join(faults))
        case _:
            return ApiError(403, "forbidden", _("You are not allowed to do that."))
