"""Assignments for programs, and for the two pages that have scripts."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

import msgspec
from django.db.models import IntegerField, Max
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from ninja import Field, Router, Schema, Status
from ninja.responses import codes_4xx
from pydantic import StrictInt

from accounts.api import AUTH, caller
from accounts.errors import Error
from games.contract import Refusal
from games.groups.models import Group
from games.live.schemas import json_reply
from games.quizzes import clips, pictures
from games.quizzes.marking import Marking
from games.quizzes.models import ClipFile, Quiz
from games.rooms.permissions import check_may_host

from . import attempts, marking, setting
from .models import LATEST_DEADLINE, MAX_ATTEMPTS, MAX_MINUTES, Assignment, Attempt

PROGRESS: dict[str, Any] = {"response": {codes_4xx: Error}, "openapi_extra": json_reply("Progress")}

router = Router(tags=["assignments"], auth=AUTH)


class NewAssignment(Schema):
    quiz: StrictInt
    group: StrictInt | None = None
    due: Annotated[int, Field(ge=0, le=int(LATEST_DEADLINE.timestamp()) * 1000)] | None = None
    attempts: Annotated[StrictInt, Field(ge=1, le=MAX_ATTEMPTS)] = 1
    feedback: Literal["each", "end", "due"] = "each"
    minutes: Annotated[StrictInt, Field(ge=1, le=MAX_MINUTES)] | None = None
    nearest: Annotated[StrictInt, Field(ge=0, le=100)] = 0


class SetAssignment(Schema):
    code: str


class GivenAnswer(Schema):
    number: StrictInt
    choice: StrictInt | None = None
    choices: tuple[StrictInt, ...] | None = None
    text: str | None = None


class Ruling(Schema):
    number: Annotated[StrictInt, Field(ge=1, le=setting.MAX_QUESTIONS)]
    text: str
    share: Annotated[float, Field(ge=0, le=1)]


@router.post("/assignments", response={201: SetAssignment, codes_4xx: Error})
def set_assignment(request: HttpRequest, body: NewAssignment) -> Status[SetAssignment]:
    """Set one of the caller's quizzes, for a group that they lead or for anyone with the code."""
    login = caller(request)
    if login.guest:
        raise Refusal("forbidden", "account_required")
    check_may_host(login)
    group = Group.objects.led_by(login.user_id).active().filter(pk=body.group or 0).first()
    if body.group is not None and not group:
        raise Refusal("forbidden", "not_your_group")
    assignment = setting.set_quiz(
        get_object_or_404(Quiz.objects.of(login.user_id), pk=body.quiz),
        group,
        due=None if body.due is None else datetime.fromtimestamp(body.due / 1000, UTC),
        attempts_allowed=body.attempts,
        **body.dict(include={"feedback", "minutes", "nearest"}),
    )
    return Status(201, SetAssignment(code=assignment.code))


@router.delete("/assignments/{code}", response={204: None, codes_4xx: Error})
def delete_assignment(request: HttpRequest, code: str) -> Status[None]:
    """With all its results."""
    run_by_caller(request, code).round.delete()
    return Status(204, None)


@router.post("/assignments/{code}/attempts", **PROGRESS)
def start_attempt(request: HttpRequest, code: str) -> HttpResponse:
    """Start the caller's attempt, or resume it. With none left, the last comes back, finished."""
    assignment = get_object_or_404(Assignment.objects.typed(code))
    return _json(attempts.progress(attempts.start(assignment, caller(request))))


@router.post("/attempts/{int:id}/answers", **PROGRESS)
def answer(request: HttpRequest, id: int, body: GivenAnswer) -> HttpResponse:
    """Answer question `number`. A number question's answer goes in `text`; a slide takes none."""
    return _json(attempts.answer(id, caller(request), body.number, body.dict()))


@router.post("/attempts/{int:id}/practice", **PROGRESS)
def practise(request: HttpRequest, id: int, body: GivenAnswer) -> HttpResponse:
    """Try an answered question again, once its feedback is due. No mark changes."""
    attempt = get_object_or_404(Attempt.objects.of(caller(request).user_id), pk=id)
    return _json(attempts.practise(attempt, body.number, body.dict()))


@router.get("/assignments/{code}/marking", response={200: Marking, codes_4xx: Error})
def marking_sheet(request: HttpRequest, code: str) -> Marking:
    """For its teacher: the typed and open answers, in groups."""
    questions = marking.to_mark(run_by_caller(request, code))
    return Marking(rounds=[""], round=1, questions=questions, on_paper=[])


@router.post("/assignments/{code}/marks", response={204: None, codes_4xx: Error})
def give_mark(request: HttpRequest, code: str, body: Ruling) -> Status[None]:
    """For its teacher: give everyone who wrote `text` this share of the points."""
    marking.rule(run_by_caller(request, code), body.number, body.text, body.share)
    return Status(204, None)


@router.get("/assignments/{code}/pictures/{id}", response={codes_4xx: Error})
def picture(request: HttpRequest, code: str, id: str) -> HttpResponse:
    """Of a question that the caller has reached."""
    _check_reached(request, code, id)
    return pictures.response(id)


@router.get("/assignments/{code}/clips/{id}", response={codes_4xx: Error})
def clip(request: HttpRequest, code: str, id: str) -> HttpResponseBase:
    """Of a question that the caller has reached. It honours `Range`."""
    _check_reached(request, code, id)
    return clips.response(request, get_object_or_404(ClipFile, pk=id))


def run_by_caller(request: HttpRequest, code: str) -> Assignment:
    assignment = get_object_or_404(Assignment.objects.run_by(caller(request).user_id).typed(code))
    check_may_host(caller(request))
    return assignment


def _check_reached(request: HttpRequest, code: str, id: str) -> None:
    assignment = get_object_or_404(Assignment.objects.typed(code))
    own = Attempt.objects.of(caller(request).user_id).filter(assignment=assignment)
    done = own.aggregate(done=Max("done", default=-1, output_field=IntegerField()))["done"]
    reached = assignment.round.set_questions.filter(position__lte=done + 1)
    if id not in {*reached.values_list("picture", flat=True), *reached.attachments()}:
        raise Http404


def _json(progress: attempts.Progress) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(progress), content_type="application/json")
