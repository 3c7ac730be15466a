"""A user's own quizzes, for programs."""

from pathlib import PurePath
from typing import Any

import msgspec
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from ninja.responses import codes_4xx

from accounts import logins
from accounts.api import AUTH, OPTIONAL_AUTH
from accounts.errors import ApiError, Error
from accounts.models import User
from games.live.lookups import open_room_for, watch
from games.rooms.permissions import check_may_host

from . import formats, importing, own, pictures, quota
from .editor.decorators import HEAVY_WORK
from .editor.forms import OptionsForm
from .models import Picture, Quiz

router = Router(tags=["quizzes"], auth=AUTH)


class Pasted(msgspec.Struct):
    text: str
    title: str = ""
    columns: str = ""
    keys: str = ""
    decimal_mark: str = ""


class Skipped(Schema):
    where: str
    reason: str


class Note(Schema):
    where: str
    text: str


class Imported(Schema):
    id: int
    questions: int
    skipped: list[Skipped]
    notes: list[Note]


class Listed(Schema):
    id: int
    title: str
    questions: int


class QuizQuestion(Schema):
    text: str
    kind: str
    choices: list[str]
    correct: list[int]
    seconds: int | None
    explanation: str
    round: str | None


class WholeQuiz(Schema):
    id: int
    title: str
    questions: list[QuizQuestion]


PASTED = msgspec.json.schema(Pasted)["$defs"]["Pasted"]
UPLOADED = {"type": "object", "properties": {"file": {"type": "string", "format": "binary"}}}
EITHER_BODY = {"application/json": {"schema": PASTED}, "multipart/form-data": {"schema": UPLOADED}}


@router.post(
    "/quizzes",
    response={201: Imported, codes_4xx: Error},
    openapi_extra={"requestBody": {"content": EITHER_BODY, "required": True}},
)
def import_quiz(request: HttpRequest) -> Status[dict[str, Any]]:
    """Make a quiz of pasted text or of a file, as the import page does."""
    owner = _account(request)
    if wait := HEAVY_WORK.hit(owner.pk):
        message = _("That is a lot at once. Try again in %d seconds.") % wait
        raise ApiError(429, "rate_limited", message, wait)
    try:
        reading = _read(request)
        if problem := importing.why_nothing_was_read(reading):
            raise formats.Unreadable(problem)
        importing.prepare_for_owner(reading, owner, seconds=importing.SECONDS_FOR_PICTURES)
        quiz = importing.save(reading, owner)
    except (formats.Unreadable, quota.Full, msgspec.MsgspecError, UnicodeError) as error:
        raise ApiError(400, "invalid", str(error)) from None
    skipped, notes = (
        [each._asdict() for each in kind] for kind in (reading.skipped, reading.notes)
    )
    reply = {"id": quiz.pk, "questions": len(reading.items), "skipped": skipped, "notes": notes}
    return Status(201, reply)


@router.get("/quizzes", response={200: list[Listed], codes_4xx: Error})
def list_quizzes(request: HttpRequest) -> list[dict[str, Any]]:
    """The last changed comes first."""
    quizzes = Quiz.objects.of(_account(request).pk).annotate(size=Count("questions"))
    return [{"id": each.pk, "title": each.title, "questions": each.size} for each in quizzes]


@router.get("/quizzes/{int:id}", response={200: WholeQuiz, codes_4xx: Error})
def get_quiz(request: HttpRequest, id: int) -> dict[str, Any]:
    quiz = get_object_or_404(Quiz.objects.of(_account(request).pk), pk=id)
    return {
        "id": quiz.pk,
        "title": quiz.title,
        "questions": [*map(importing.printed, quiz.items())],
    }


@router.delete("/quizzes/{int:id}", response={204: None, codes_4xx: Error})
def delete_quiz(request: HttpRequest, id: int) -> Status[None]:
    """Running games and past results stay as they are."""
    own.delete(get_object_or_404(Quiz.objects.of(_account(request).pk), pk=id))
    return Status(204, None)


def _account(request: HttpRequest) -> User:
    login = logins.from_request(request)
    if not login or login.guest:
        raise ApiError(401, "login_required", _("You need an account to keep quizzes of your own."))
    check_may_host(login)
    return User.objects.get(pk=login.user_id)


def _read(request: HttpRequest) -> formats.Reading:
    if request.content_type != "multipart/form-data":
        # Not `request.body`, which Django holds to the limit of a plain request.
        fields = msgspec.structs.asdict(msgspec.json.decode(request.read(), type=Pasted))
        reading = formats.read(fields["text"].encode(), OptionsForm.from_flags(fields))
    elif file := request.FILES.get("file"):
        fields = request.POST.dict()
        reading = formats.read_file(file, OptionsForm.from_flags(fields))
        reading.entitle(PurePath(file.name or "").stem)
    else:
        raise formats.Unreadable(_("Choose a file, or paste some questions."))
    own_title, reading.title = reading.title, None
    reading.entitle(fields.get("title", ""))
    reading.entitle(own_title or "")
    return reading


@router.get("/rooms/{code}/decor/{id}", auth=OPTIONAL_AUTH, response={codes_4xx: Error})
def decor(request: HttpRequest, code: str, id: str) -> HttpResponse:
    """The room's logo or background, for whoever may watch it."""
    room = open_room_for(request, code)
    is_worn = watch(request, room, lambda *_seen: id in (room.logo, room.background))
    if not (is_worn and Picture.objects.filter(pk=id, owner=room.host_id).exists()):
        raise Http404
    return pictures.response(id)
