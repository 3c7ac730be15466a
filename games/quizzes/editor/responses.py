"""Forms that hold typed work are sent by script, so that a refusal leaves the page as it is."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from .changes import Stale

PER_PAGE = 50


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    return JsonResponse({"location": address}) if by_script(request) else redirect(address)


def problem(request: HttpRequest, message: str, status: int = 400, **more: Any) -> HttpResponse:
    if by_script(request):
        return JsonResponse({"message": message, **more}, status=status)
    return render(request, "quizzes/problem.html", {"message": message}, status=status)


def stale(request: HttpRequest, error: Stale) -> HttpResponse:
    """The form takes the new version, so that sending it again is a choice."""
    return problem(request, str(error), status=409, version=error.version)


def invalid(request: HttpRequest, form: BaseForm) -> HttpResponse:
    return problem(request, first_error(form))


def first_error(form: BaseForm) -> str:
    name, errors = next(iter(form.errors.items()))
    label = f"{form[name].label}: " if name in form.fields else ""
    return f"{label}{errors[0]}"


def page_of(request: HttpRequest, rows: Any, parameter: str = "page") -> Page[Any]:
    return Paginator(rows, PER_PAGE).get_page(request.GET.get(parameter))


def by_script(request: HttpRequest) -> bool:
    return not request.accepts("text/html")
