"""Keeps finished rounds, in a few queries however large the room, and adds them up."""

from django.db import connection
from django.db.models import Sum

from accounts import sql

from .models import AskedQuestion, FinishedRound, GivenAnswer, Score, TeamScore
from .rules import results
from .rules.events import Voided
from .rules.kinds import kind_of
from .rules.state import Earlier, Response, State

ANSWER_COLUMNS = ("question_id", "member_id", "text", "elapsed", "right", "points")
SCORE_COLUMNS = (
    *("room_id", "turn", "member_id", "team_id"),
    *("points", "adjustment", "took_part", "stayed"),
)
# In place, because an answer's text may have been erased since.
REMARK = """
    UPDATE trivia_givenanswer SET "right" = %s, points = %s
    WHERE member_id = %s AND question_id = %s
"""


def keep_round(room_id: int, state: State) -> None:
    """Only for those who get a result: it is the way to an answer, to show it or to erase it."""
    if state.scores.keys() & state.placed.keys():
        _keep_finished_round(room_id, state)
        _keep_answers(room_id, state)
        _keep_scores(room_id, state)


def amend_answers(room_id: int, state: State, event: Voided) -> None:
    asked = AskedQuestion.objects.filter(room=room_id, turn=state.turn)
    asked.filter(number=event.number).update(void=event.void)
    changed = event.points | {event.number: state.responses[event.number - 1]}
    rows = [
        (*_mark(state, number, state.responses[number - 1][player]), player, id)
        for id, number in asked.values_list("pk", "number")
        for player in changed.get(number, ())
    ]
    with connection.cursor() as cursor:
        cursor.executemany(REMARK, rows)


def amend_scores(room_id: int, state: State) -> None:
    TeamScore.objects.filter(room=room_id, turn=state.turn).delete()
    was_kept, _ = Score.objects.filter(room=room_id, turn=state.turn).delete()
    (_keep_scores if was_kept else keep_round)(room_id, state)


def earlier(room_id: int) -> Earlier:
    rounds = FinishedRound.objects.filter(room=room_id).count()
    if not rounds:
        return Earlier()
    scores = Score.objects.filter(room=room_id, took_part=True)
    team_scores = TeamScore.objects.filter(room=room_id, rank__isnull=False)
    players = scores.values_list("member").annotate(Sum("points"))
    teams = team_scores.values_list("team").annotate(Sum("points"))
    return Earlier(rounds, dict(players), dict(teams))


def _keep_finished_round(room_id: int, state: State) -> None:
    # A bank that runs short fills a round from other categories, and a quiz's questions have none.
    category = state.terms.category
    kept_to_it = all(question.category == category for question in state.questions)
    FinishedRound.objects.create(
        room_id=room_id,
        turn=state.turn,
        quiz_title=state.title,
        preset=state.terms.preset,
        category=category if kept_to_it else None,
    )


def _keep_answers(room_id: int, state: State) -> None:
    asked = AskedQuestion.objects.bulk_create(
        AskedQuestion(
            room_id=room_id,
            turn=state.turn,
            number=number,
            kind=question.kind,
            text=question.text,
            choices=question.choices,
            correct=question.correct,
            spread=_spread(state, number),
            right_answer=kind_of(question).key_in_words(),
            category=question.category,
            source=question.source,
            void=number in state.void,
        )
        for number, question in enumerate(state.questions, 1)
    )
    kinds = map(kind_of, state.questions)
    answers = (
        (row.pk, player, kind.in_words(each.given), each.elapsed, *_mark(state, row.number, each))
        for row, kind, responses in zip(asked, kinds, state.responses, strict=True)
        for player, each in responses.items()
        if player in state.placed
    )
    sql.insert(GivenAnswer, ANSWER_COLUMNS, answers)


def _spread(state: State, number: int) -> list[int]:
    responses = state.responses[number - 1].items()
    kept = [each.given for player, each in responses if player in state.placed]
    return kind_of(state.questions[number - 1]).spread(kept)


def _mark(state: State, number: int, response: Response) -> tuple[bool | None, int]:
    return None if number in state.void else response.right, response.points


def _keep_scores(room_id: int, state: State) -> None:
    rows = (
        (
            *(room_id, state.turn, each.player, state.placed[each.player], each.score),
            *(
                state.adjustments.get(each.player, 0),
                each.took_part,
                each.player in state.finalists,
            ),
        )
        for each in results.standings(state)
    )
    sql.insert(Score, SCORE_COLUMNS, rows)
    TeamScore.objects.bulk_create(
        TeamScore(
            room_id=room_id,
            turn=state.turn,
            team_id=each.team,
            points=each.score,
            rank=each.rank if each.took_part else None,
            won=each.won,
        )
        for each in results.team_standings(state)
    )
