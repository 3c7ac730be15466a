"""The site, plus the kinds of route that other apps build on this one."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from ninja import NinjaAPI

from accounts import errors, logins
from accounts.api import AUTH, OPTIONAL_AUTH
from accounts.guests import become_guest
from triviasite import urls

handler429 = urls.handler429

api = NinjaAPI(urls_namespace="example")
errors.install(api)


@api.post("/required", auth=AUTH)
def required(request):
    return request.auth.name


@api.get("/optional", auth=OPTIONAL_AUTH)
def optional(request):
    login = logins.from_request(request)
    return login and login.name


@api.get("/denied")
def denied(request):
    raise PermissionDenied


@api.get("/faulty")
def faulty(request):
    raise RuntimeError


def page(request):
    if request.method == "POST":
        try:
            become_guest(request, request.POST["name"])
        except ValidationError as error:
            return HttpResponse(error.code, status=400)
    return render(request, "base.html")


urlpatterns = [
    path("page", page),
    path("api/example/", api.urls),
    *urls.urlpatterns,
]
