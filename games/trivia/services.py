"""Trivia's Django side: it fetches questions, keeps the bank stocked, and keeps history."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from games import contract
from games.chat.word_filter import WordFilter
from games.questions import Question
from games.questions.rounds import Plan
from games.quizzes import bank, dealing, own
from games.quizzes.models import Question as BankQuestion
from games.rooms.engine.queue import visit
from games.rooms.models import Room
from games.rounds.models import Round

from . import extra_time, history
from .rules import events
from .rules.commands import Deal, QuestionChanged, QuizChanged
from .rules.state import Cover, Earlier, Factor, Note, State
from .settings import Settings

RANDOM = secrets.SystemRandom()
NOTES: dict[str | None, Note] = {"difficulty": "widened_difficulty", "category": "widened_category"}
NO_SUCH_QUIZ = _("You have no quiz with that id, or it has no questions yet.")


class Services(contract.Services):
    def deal(self, settings: Settings, count: int, exclude: tuple[int, ...] = ()) -> Deal:
        draw = bank.draw(
            self.room_id,
            count=count,
            category=settings.category,
            difficulty=settings.difficulty,
            random=RANDOM,
            exclude=exclude,
        )
        return Deal(tuple(each.dealt(RANDOM) for each in draw.questions), NOTES.get(draw.widened))

    def current(self, id: int) -> Question | None:
        question = BankQuestion.objects.filter(pk=id, retired=False).first()
        return question.dealt(RANDOM) if question else None

    def cover(self, id: int) -> Cover | None:
        return _cover(own.outline(id, self._host_id()))

    def hold_quiz(self, id: int) -> Cover | None:
        return _cover(dealing.deal(id, self._host_id(), self.room_id))

    def held_plan(self) -> Plan:
        return dealing.plan(self.room_id)

    def held_question(self, position: int) -> Question:
        return dealing.question(self.room_id, position)

    def keep_answer(self, position: int, text: str) -> bool:
        return dealing.keep_answer(self.room_id, position, text)

    def filtered(self, texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(filter(WordFilter.load().find, sorted(texts)))

    def earlier(self) -> Earlier:
        return history.earlier(self.room_id)

    def extra_time(self) -> dict[contract.Player, Factor]:
        return extra_time.granted_in(self.room_id)

    def settings_chosen(self, settings: Settings) -> None:
        if settings.quiz is None:
            bank.order_questions(settings.category, settings.difficulty)
        elif self._is_opening() and self.cover(settings.quiz) is None:
            # This undoes the whole room. A later choice is the rules' to refuse, before the change.
            raise contract.Refusal("invalid", "explained", text=NO_SUCH_QUIZ)

    def record(self, state: State, event: contract.Event) -> None:
        is_over = isinstance(event, contract.RoundFinished) and not state.plan.parts
        if state.round.terms.quiz and (is_over or isinstance(event, events.LobbyOpened)):
            dealing.release(self.room_id)
        match event:
            case events.RoundStarted():
                self.settings_chosen(state.settings)
            case events.QuestionShown() | events.QuestionOpened() if state.question.id is not None:
                bank.mark_seen(self.room_id, state.question.id)
            case contract.RoundFinished():
                history.keep_questions(self.room_id, state)
            case contract.RoundAmended(turn=turn):
                history.keep_questions(self.room_id, state.at_podium(turn))
            case events.Correction(podium=turn) if state.at_podium(turn).finished:
                history.amend(self.room_id, state.at_podium(turn), event)
            case events.TimeExtended(player, factor):
                extra_time.keep(player, factor)

    def match_ended(self) -> None:
        dealing.release(self.room_id)
        # Rounds can finish after their host's deletion, until the room hears of it and closes.
        rounds = Round.objects.filter(room=self.room_id, room__host__deleted_at__isnull=False)
        rounds.update(quiz_title="")

    def _host_id(self) -> int:
        return Room.objects.values_list("host_id", flat=True).get(pk=self.room_id) or 0

    def _is_opening(self) -> bool:
        return Room.objects.filter(pk=self.room_id, match=None).exists()


def revise_running_rounds(question: BankQuestion, **kwargs: Any) -> None:
    visit(Room.objects.filter(game="trivia", underway=True), QuestionChanged(question.pk))


def refresh_lobbies(quiz_id: int, owner_id: int, **kwargs: Any) -> None:
    visit(Room.objects.filter(game="trivia", host=owner_id, underway=False), QuizChanged(quiz_id))


def _cover(outline: own.Outline | None) -> Cover | None:
    cover = Cover(*outline) if outline else None
    return cover if cover and cover.questions else None
