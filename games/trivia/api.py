"""What a trivia room offers besides its frames."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from ninja import Router, Schema, Status
from ninja.responses import codes_4xx

from accounts.api import AUTH, OPTIONAL_AUTH
from accounts.errors import Error
from accounts.logins import Login
from games import contract
from games.contract import Refusal
from games.live.lookups import open_room_for, watch
from games.quizzes import clips, pictures
from games.quizzes.models import ClipFile
from games.rooms import permissions
from games.rooms.engine.replica import Replica
from games.rooms.models import Room

from .projections import has_shown
from .rules import marking, showing
from .rules.state import State

PICTURE_SHARED_SECONDS = 5

router = Router(tags=["trivia"])
Reply = TypeVar("Reply")


class TypedAnswer(Schema):
    text: str
    count: int
    close: bool
    # Whether it is on every screen, or will be at the reveal.
    shown: bool


class TypedAnswers(Schema):
    turn: int
    answers: list[TypedAnswer]
    accepted: list[TypedAnswer]


class Asked(Schema):
    number: int
    text: str
    void: bool


class Adjustment(Schema):
    player: int
    points: int


class ExtraTime(Schema):
    player: int
    factor: float | None


class Scoresheet(Schema):
    questions: list[Asked] = []
    adjustments: list[Adjustment] = []
    extra_time: list[ExtraTime] = []


@router.get("/rooms/{code}/pictures/{id}", auth=OPTIONAL_AUTH, response={codes_4xx: Error})
def picture(request: HttpRequest, code: str, id: str) -> HttpResponseBase | Status[Any]:
    """The picture of a question that this round has already opened."""
    room = open_room_for(request, code)
    if _has_shown(request, room, id):
        response = pictures.response(id)
        if not room.accounts_only:
            # Anyone with the code may see it now, so one answer serves the whole room's phones.
            response["Cache-Control"] = f"max-age=3600, s-maxage={PICTURE_SHARED_SECONDS}"
        return response
    return Status(404, {"code": "not_found", "message": _("This room shows no such picture.")})


@router.get("/rooms/{code}/clips/{id}", auth=OPTIONAL_AUTH, response={codes_4xx: Error})
def clip(request: HttpRequest, code: str, id: str) -> HttpResponseBase:
    """The sound or video of a question that this round has already shown. It honours `Range`."""
    if not _has_shown(request, open_room_for(request, code), id):
        raise Http404
    return clips.response(request, get_object_or_404(ClipFile, pk=id))


def _has_shown(request: HttpRequest, room: Room, id: str) -> bool:
    def is_shown(replica: Replica, login: Login | None) -> bool:
        return isinstance(replica.state, State) and has_shown(replica.state, id)

    return watch(request, room, is_shown)


@router.get("/rooms/{code}/typed", auth=AUTH, response={200: TypedAnswers, codes_4xx: Error})
def typed_answers(request: HttpRequest, code: str) -> TypedAnswers:
    """For whoever can control, at the reveal: typed answers that are wrong, or were accepted."""

    def listed(state: contract.State) -> TypedAnswers:
        if not isinstance(state, State):
            return TypedAnswers(turn=state.turn, answers=[], accepted=[])
        payload = state.question.payload if state.number else None
        shown = set(map(payload.fold, showing.on_screen(state))) if payload else set()
        answers, accepted = (
            [
                TypedAnswer(
                    text=text,
                    count=count,
                    close=state.question.payload.is_close(text),
                    shown=state.question.payload.fold(text) in shown,
                )
                for text, count in tally
            ]
            for tally in (marking.other_answers(state), marking.accepted_answers(state))
        )
        return TypedAnswers(turn=state.turn, answers=answers, accepted=accepted)

    return _for_the_host(request, code, listed)


@router.get("/rooms/{code}/scoresheet", auth=AUTH, response={200: Scoresheet, codes_4xx: Error})
def scoresheet(request: HttpRequest, code: str) -> Scoresheet:
    """For whoever can control: the questions asked in this round, adjustments and extra time."""
    return _for_the_host(request, code, _scoresheet)


def _scoresheet(state: contract.State) -> Scoresheet:
    if not isinstance(state, State):
        return Scoresheet()
    asked = enumerate(state.round.questions[: state.number], 1)
    return Scoresheet(
        questions=[
            Asked(number=n, text=each.text, void=n in state.round.void) for n, each in asked
        ],
        adjustments=[
            Adjustment(player=id, points=net) for id, net in state.round.adjustments.items()
        ],
        extra_time=[ExtraTime(player=id, factor=factor) for id, factor in state.extra_time.items()],
    )


def _for_the_host(
    request: HttpRequest, code: str, read: Callable[[contract.State], Reply]
) -> Reply:
    def checked(replica: Replica, login: Login | None) -> Reply:
        if not permissions.role_of(replica, login).in_control:
            raise Refusal("forbidden", "host_only")
        return read(replica.state)

    return watch(request, open_room_for(request, code), checked)
