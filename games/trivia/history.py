"""Keeps a finished round's questions and answers beside its standings, and adds rounds up."""

from collections.abc import Iterable

from django.db.models import Sum
from msgspec import to_builtins

from games.contract import Player
from games.rounds import answers
from games.rounds.models import Participant, Round, TeamResult

from .rules.events import Correction, Marked, QuestionReplaced, Voided
from .rules.state import Earlier, State


def keep_questions(room_id: int, state: State) -> None:
    """A round in which nobody took part has no row, until the host gives someone points."""
    round = Round.objects.filter(room=room_id, turn=state.round.last_turn, questions=None).first()
    if round is None:
        return
    questions, category = state.round.questions, state.round.terms.category
    # A bank that runs short fills a round from other categories, and a quiz's questions have none.
    round.category = category if all(each.category == category for each in questions) else None
    titles = (state.round.title, state.round.part.title if state.round.part else "")
    round.quiz_title = " · ".join(filter(None, titles))
    round.hidden = state.round.terms.scores != "all"
    round.save(update_fields=["category", "quiz_title", "hidden"])
    answers.ask(round, questions, state.round.void)
    answers.save(round, _marks(state, enumerate(state.round.responses, 1)))


def amend(room_id: int, state: State, event: Correction) -> None:
    if not (round := Round.objects.filter(room=room_id, turn=state.round.last_turn).first()):
        return
    match event:
        case QuestionReplaced(number, question) if question.payload.open_to_appeal:
            payload = to_builtins(question.payload)
            round.questions.filter(number=number).update(stored_payload=payload)
        case Marked(responses, int(number)):
            answers.remark(round, _marks(state, [(number, responses)]))
        case Voided(number, void, points):
            round.questions.filter(number=number).update(void=void)
            changed = points | {number: state.round.responses[number - 1]}
            answers.remark(round, _marks(state, changed.items()))


def earlier(room_id: int) -> Earlier:
    rounds = Round.objects.filter(room=room_id, game="trivia")
    if not (count := rounds.count()):
        return Earlier()
    players = Participant.objects.placed().filter(round__in=rounds).values_list("member")
    teams = TeamResult.objects.filter(round__in=rounds, rank__isnull=False).values_list("team")
    return Earlier(count, dict(players.annotate(Sum("score"))), dict(teams.annotate(Sum("score"))))


def _marks(state: State, who: Iterable[tuple[int, Iterable[Player]]]) -> Iterable[answers.Mark]:
    """The answers of these players to the questions with these numbers."""
    for number, players in who:
        responses, is_void = state.round.responses[number - 1], number in state.round.void
        for player in players:
            each = responses[player]
            right = None if is_void else each.right
            yield answers.Mark(number, player, each.given, right, each.points, each.elapsed)
