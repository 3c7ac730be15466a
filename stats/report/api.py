"""A report's files."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from ninja import Router, Status
from ninja.responses import codes_4xx

from accounts.api import AUTH, caller
from accounts.errors import ApiError, Error
from accounts.rate_limits import Limit
from games.rooms.deletion import close_and_delete

from . import files, tables
from .report import Report
from .views import room_to_delete, subject_of

View = Callable[..., HttpResponse]

CSV = "text/csv; charset=utf-8"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# About what Excel can open.
MAX_CSV_ANSWERS = 1_000_000
LARGE_FILES = Limit("report-files", per_minute=10)

router = Router(tags=["report"], auth=AUTH)


def serving(media_type: str) -> dict[str, Any]:
    """What a route that answers with a file says of itself."""
    found = {"responses": {200: {"description": "OK", "content": {media_type: {}}}}}
    return {"response": {codes_4xx: Error}, "openapi_extra": found}


def _file(name: str, media_type: str) -> Callable[[View], View]:
    """Of a room, and of an assignment."""

    def register(view: View) -> View:
        router.get(f"/rooms/{{code}}/{name}", **serving(media_type))(view)
        id = f"assignment_{view.__name__}"
        router.get(
            f"/assignments/{{code}}/{name}", operation_id=id, url_name=id, **serving(media_type)
        )(view)
        return view

    return register


@_file("report.csv", CSV)
def players_csv(request: HttpRequest, code: str) -> HttpResponse:
    """For the host: a row a player, over the room's finished trivia rounds."""
    report = Report(subject_of(request, code))
    return _download(report, "report.csv", CSV, files.as_csv(tables.players(report)))


@_file("report.xlsx", XLSX)
def workbook(request: HttpRequest, code: str) -> HttpResponse:
    """For the host: players, teams, questions, their spread, and every answer."""
    report = Report(subject_of(request, code))
    limit_large_files(request)
    return _download(report, "report.xlsx", XLSX, files.as_workbook(tables.workbook(report)))


@_file("answers.csv", CSV)
def answers_csv(request: HttpRequest, code: str, round: int | None = None) -> HttpResponse:
    """For the host: a row an answer, of every round in the report or of one."""
    report = Report(subject_of(request, code))
    if round is not None and not 1 <= round <= report.round_count:
        raise ApiError(404, "not_found", _("This room has finished no round with that number."))
    questions = report.questions if round is None else report.questions_of(round)
    if questions.answer_count > MAX_CSV_ANSWERS:
        message = _("A file lists at most %(limit)d answers. Ask for one round, with ?round=1.")
        raise ApiError(400, "too_many_answers", message % {"limit": MAX_CSV_ANSWERS})
    limit_large_files(request)
    return _download(report, "answers.csv", CSV, files.as_csv(tables.answers(report, questions)))


@router.delete("/rooms/{code}/report", response={204: None, codes_4xx: Error})
def delete_report(request: HttpRequest, code: str) -> Status[None]:
    """For the host: closes the room and deletes it, with all its results."""
    close_and_delete(room_to_delete(request, code), caller(request))
    return Status(204, None)


def limit_large_files(request: HttpRequest) -> None:
    """For a file that can take seconds of processor time."""
    login = caller(request)
    if wait := LARGE_FILES.hit(login.user_id):
        message = _("At most %(limit)d such files a minute. Try again in %(wait)d s.")
        details = {"limit": LARGE_FILES.per_minute, "wait": wait}
        raise ApiError(429, "rate_limited", message % details, retry_after=wait)


def _download(report: Report, name: str, media_type: str, content: bytes) -> HttpResponse:
    return download(f"{report.subject.code}-{name}", media_type, content)


def download(name: str, media_type: str, content: bytes) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    headers = {"Content-Disposition": disposition, "Cache-Control": "no-store"}
    return HttpResponse(content, content_type=media_type, headers=headers)
