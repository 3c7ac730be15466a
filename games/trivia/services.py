"""Trivia's Django side: it fetches questions, keeps the bank stocked, and keeps history."""

import secrets
from typing import Any, cast

from django.utils.translation import gettext_lazy as _

from games import contract
from games.quizzes import bank, dealing, own
from games.quizzes.items import Item
from games.quizzes.models import Question as BankQuestion
from games.rooms.engine.queue import visit
from games.rooms.models import Room

from . import extra_time, history, quiz_titles
from .rules import events
from .rules.commands import Deal, QuestionChanged
from .rules.state import Cover, Earlier, Factor, Note, Question, State
from .settings import Difficulty, Settings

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
        return Deal(tuple(map(_for_play, draw.questions)), NOTES.get(draw.widened))

    def current(self, id: int) -> Question | None:
        question = BankQuestion.objects.filter(pk=id, retired=False).first()
        return _for_play(question) if question else None

    def cover(self, id: int) -> Cover | None:
        return _cover(own.outline(id, self._host_id()))

    def hold_quiz(self, id: int) -> Cover | None:
        return _cover(dealing.deal(id, self._host_id(), self.room_id))

    def held_item(self, number: int) -> Item:
        return dealing.item(self.room_id, number)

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
        if state.terms.quiz and isinstance(event, contract.RoundFinished | events.LobbyOpened):
            dealing.release(self.room_id)
        match event:
            case events.RoundStarted():
                self.settings_chosen(state.settings)
            case events.QuestionShown() | events.QuestionOpened() if state.question.id is not None:
                bank.mark_seen(self.room_id, state.question.id)
            case contract.RoundFinished():
                history.keep_round(self.room_id, state)
            case events.Voided() if state.phase == "finished":
                history.amend_answers(self.room_id, state, event)
            case contract.RoundAmended():
                history.amend_scores(self.room_id, state)
            case events.TimeExtended(player, factor):
                extra_time.keep(player, factor)

    def match_ended(self) -> None:
        dealing.release(self.room_id)
        quiz_titles.forget_if_host_is_deleted(self.room_id)

    def _host_id(self) -> int:
        return Room.objects.values_list("host_id", flat=True).get(pk=self.room_id) or 0

    def _is_opening(self) -> bool:
        return Room.objects.filter(pk=self.room_id, match=None).exists()


def revise_running_rounds(question: BankQuestion, **kwargs: Any) -> None:
    visit(Room.objects.filter(game="trivia", underway=True), QuestionChanged(question.pk))


def _cover(outline: tuple[str, int, bool] | None) -> Cover | None:
    cover = Cover(*outline) if outline else None
    return cover if cover and cover.questions else None


def _for_play(question: BankQuestion) -> Question:
    choices, right = question.shuffled_choices(RANDOM)
    return Question(
        id=question.pk,
        text=question.text,
        choices=tuple(choices),
        correct=(right,),
        category=question.category,
        difficulty=cast(Difficulty, question.difficulty),
        source=question.source,
    )
