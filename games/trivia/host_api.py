"""What only those who run a room may know. None of it is in a frame, which may be on the wall."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from django.http import HttpRequest
from ninja import Router, Schema
from ninja.responses import codes_4xx

from accounts.api import AUTH
from accounts.errors import Error
from accounts.logins import Login
from games.contract import Person, Player, Points, Refusal, Role
from games.live.lookups import open_room_for, watch
from games.questions import Question
from games.quizzes import dealing
from games.quizzes.marking import (
    Group,
    Marking,
    PaperScore,
    ToMark,
    TypedAnswer,
    html_of,
    in_groups,
)
from games.rooms import permissions
from games.rooms.engine.replica import Replica

from .rules import corrections, marking, showing
from .rules.state import State, initial
from .settings import PRESETS

router = Router(tags=["trivia"])
Reply = TypeVar("Reply")


class Viewer(NamedTuple):
    state: State
    people: Mapping[Player, Person]
    # A key that is still secret is for the host and co-hosts, and only while they do not play.
    may_see_keys: bool


class TypedAnswers(Schema):
    turn: int
    answers: list[TypedAnswer]


class Cue(Schema):
    html: str
    key: str
    notes: str


class Script(Schema):
    now: Cue | None = None
    next: Cue | None = None


class Asked(Schema):
    number: int
    text: str
    void: bool


class Adjustment(Schema):
    player: int
    points: Points


class ExtraTime(Schema):
    player: int
    factor: float | None


class Scoresheet(Schema):
    questions: list[Asked]
    adjustments: list[Adjustment]
    extra_time: list[ExtraTime]


@router.get("/rooms/{code}/typed", auth=AUTH, response={200: TypedAnswers, codes_4xx: Error})
def typed_answers(request: HttpRequest, code: str) -> TypedAnswers:
    """For whoever can control, at the reveal: the typed answers that are not accepted."""

    def listed(viewer: Viewer) -> TypedAnswers:
        state = viewer.state
        groups = groups_of(viewer, state, state.number) if marking.takes_appeals(state) else []
        return TypedAnswers(turn=state.turn, answers=[each for each in groups if each.share != 1])

    return _for_the_host(request, code, listed)


@router.get("/rooms/{code}/marking", auth=AUTH, response={200: Marking, codes_4xx: Error})
def marking_sheet(request: HttpRequest, code: str, round: int | None = None) -> Marking:
    """For whoever can control: a round's typed answers in groups, and its tables on paper."""
    return _for_the_host(request, code, lambda viewer: _marking(viewer, round))


@router.get("/rooms/{code}/script", auth=AUTH, response={200: Script, codes_4xx: Error})
def script(request: HttpRequest, code: str) -> Script:
    """For a host or co-host who does not play: this question's answer and notes, and the next."""
    room = open_room_for(request, code)

    def cues(viewer: Viewer) -> tuple[Question | None, Question | int | None]:
        state = viewer.state
        # A public round from the bank is ranked, and its host could play on a second phone.
        if not viewer.may_see_keys or (room.public and state.round.terms.quiz is None):
            return None, None
        is_asking = state.shows_a_question
        now = state.tie_break.question if state.tie_break else state.question if is_asking else None
        return now, _coming(state)

    now, coming = _for_the_host(request, code, cues)
    coming = dealing.peek(room.pk, coming) if isinstance(coming, int) else coming
    return Script(now=_cue(now) if now else None, next=_cue(coming) if coming else None)


@router.get("/rooms/{code}/scoresheet", auth=AUTH, response={200: Scoresheet, codes_4xx: Error})
def scoresheet(request: HttpRequest, code: str) -> Scoresheet:
    """For whoever can control: the questions asked in this round, adjustments and extra time."""
    return _for_the_host(request, code, lambda viewer: _scoresheet(viewer.state))


def _for_the_host(request: HttpRequest, code: str, read: Callable[[Viewer], Reply]) -> Reply:
    def checked(replica: Replica, login: Login | None) -> Reply:
        role = permissions.role_of(replica, login)
        if not login or not role.in_control:
            raise Refusal("forbidden", "host_only")
        state = replica.state
        if not isinstance(state, State):
            state = initial(PRESETS["classic"])
            state.turn = replica.state.turn
        helps = role in (Role.HOST, Role.COHOST) and not replica.roster.player_of(login.user_id)
        return read(Viewer(state, replica.roster.by_id, helps and state.settings.style.host_paced))

    return watch(request, open_room_for(request, code), checked)


def _marking(viewer: Viewer, which: int | None) -> Marking:
    state = viewer.state
    podium = corrections.podium_of(state, which)
    numbers = marking.markable(podium, is_playing=not viewer.may_see_keys)
    if podium is state and marking.takes_strikes(state) and state.number not in numbers:
        numbers.append(state.number)
    return Marking(
        rounds=[each.part.title if each.part else "" for each in (*state.past, state.round)],
        round=which or len(state.past) + 1,
        questions=[
            ToMark(
                number=number,
                kind=(question := podium.round.questions[number - 1]).kind,
                html=html_of(question.text, question),
                key=_cue(question).key,
                markable=question.payload.open_to_appeal,
                answers=groups_of(viewer, podium, number),
            )
            for number in numbers
        ],
        on_paper=[
            PaperScore(
                player=player,
                name=viewer.people[player].name,
                points=podium.round.written.get(player),
                joker=podium.side_of(player) in podium.round.jokers,
            )
            for player in sorted(state.on_paper)
            if not podium.sheets_are_open
        ],
    )


def groups_of(viewer: Viewer, state: State, number: int) -> list[Group]:
    responses = state.round.responses[number - 1].items()
    answers = [(viewer.people[player].name, response.given) for player, response in responses]
    is_on_screen = number == state.number and not state.finished
    shown = showing.on_screen(state) if is_on_screen else ()
    return in_groups(state.round.questions[number - 1].payload, answers, shown)


def _coming(state: State) -> Question | int | None:
    """The next question, or its position in the quiz if it has yet to be dealt."""
    round, parts = state.round, state.plan.parts
    later = [each for each in round.questions[state.number :] if each.payload.field]
    if state.phase == "marking":
        later = [each for each in round.questions if each.payload.field]
    if later or round.undealt:
        return later[0] if later else round.position(state.asked + 1)
    if state.underway and state.rounds_left:
        return parts[len(state.past) + 1].positions[0]
    return None


def _cue(question: Question) -> Cue:
    return Cue(
        html=html_of(question.text, question),
        key=html_of(question.payload.key_in_words() or question.explanation, question),
        notes=question.notes,
    )


def _scoresheet(state: State) -> Scoresheet:
    round = state.round
    asked = enumerate(round.questions[: state.asked], 1)
    return Scoresheet(
        questions=[Asked(number=n, text=each.text, void=n in round.void) for n, each in asked],
        adjustments=[Adjustment(player=id, points=net) for id, net in round.adjustments.items()],
        extra_time=[ExtraTime(player=id, factor=factor) for id, factor in state.extra_time.items()],
    )
