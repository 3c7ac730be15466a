"""A question as one attempt shows it. Answers are stored as if nothing had been shuffled."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from django.utils.translation import gettext_noop
from msgspec.structs import replace

from games.contract import Refusal
from games.questions import Given, Question
from games.questions.numbers import read_number, value_of
from games.questions.projections import QuestionView
from games.quizzes.models import QuizQuestion
from games.rounds.models import AskedQuestion

from .models import Attempt


class Dealt:
    def __init__(self, attempt: Attempt, copy: QuizQuestion, asked: AskedQuestion | None) -> None:
        """`asked` has the key as the teacher last corrected it. A slide has none."""
        self.number, self.question, self.asked = copy.position, copy.question, asked
        self._of = attempt.assignment.length
        as_set = self.question.payload
        self._shown = as_set.dealt(Random(f"{attempt.seed} {self.number}"), shuffle=True)
        # For each choice on the screen, where it stands in the quiz.
        self._places = [as_set.choices.index(text) for text in self._shown.choices]

    @classmethod
    def among(cls, attempt: Attempt, numbers: range) -> Iterator["Dealt"]:
        round_id = attempt.assignment.round_id
        asked = AskedQuestion.objects.filter(round=round_id, number__in=numbers)
        by_number = {each.number: each for each in asked}
        for copy in QuizQuestion.objects.filter(set_in=round_id, position__in=numbers):
            yield cls(attempt, copy, by_number.get(copy.position))

    def view(self, *, with_key: bool = False) -> QuestionView:
        question = replace(self.question, payload=self._shown)
        view = QuestionView.asking(question, self.number, self._of, seconds=None)
        if with_key or not self.asked:
            view.add_key(self._with_latest_key())
        view.void = bool(self.asked and self.asked.void)
        return view

    def read(self, fields: Mapping[str, Any]) -> Given | None:
        """What a learner sent, as it is stored. Raises Refusal."""
        payload = self.question.payload
        if not payload.field:
            return None
        given = fields.get(payload.field)
        # `number` says which question it is, so a number comes as text.
        if payload.field == "number":
            written = read_number(fields.get("text") or "", ".")
            given = float(value_of(written)) if written else None
        if given is None:
            sentence = gettext_noop("This question takes its answer in “%(field)s”.")
            field = "text" if payload.field == "number" else payload.field
            raise Refusal("invalid", sentence, field=field)
        stored: Given = payload.read(self._unshuffled(self._shown.read(given)))
        return stored

    def _with_latest_key(self) -> Question:
        latest = self.asked.payload if self.asked else self.question.payload
        if not latest.secret_choices and latest.correct:
            correct = tuple(map(self._places.index, latest.correct))
            latest = replace(self._shown, correct=correct)
        return replace(self.question, payload=latest)

    def _unshuffled(self, given: Any) -> Any:
        if self._shown.secret_choices:
            return given
        places = self._places
        return tuple(places[each] for each in given) if isinstance(given, tuple) else places[given]
