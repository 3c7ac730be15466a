from typing import Any

from django import forms
from django.core.validators import MaxValueValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from games.groups.models import Group
from games.questions import Kind, Question
from games.questions.kinds.base import NO_KEY
from games.questions.kinds.number import Number
from games.questions.kinds.written import Written
from games.questions.text import invalid
from games.quizzes.models import Quiz
from games.quizzes.templatetags.questions import written

from .models import LATEST_DEADLINE, MAX_ATTEMPTS, MAX_MINUTES, Assignment
from .setting import without_rivals


def deadline_field(**options: Any) -> forms.DateTimeField:
    """`dates.js` shows it in the browser's time zone, and sends it with that zone's offset."""
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%MZ")
    in_range = MaxValueValidator(LATEST_DEADLINE)
    return forms.DateTimeField(label=_("Deadline"), widget=widget, validators=[in_range], **options)


class AssignmentForm(forms.Form):
    quiz = forms.ModelChoiceField(Quiz.objects.none(), label=_("Quiz"), empty_label=None)
    group = forms.ModelChoiceField(
        Group.objects.none(), label=_("For"), empty_label=_("Anyone with the link"), required=False
    )
    due = deadline_field(required=False, help_text=_("In your time zone. It may be left blank."))
    feedback = forms.ChoiceField(
        label=_("Learners see the answers"), choices=Assignment.Feedback.choices
    )
    attempts_allowed = forms.IntegerField(
        label=_("Attempts"),
        min_value=1,
        max_value=MAX_ATTEMPTS,
        initial=1,
        help_text=_("The best one counts."),
    )
    minutes = forms.IntegerField(
        label=_("Minutes for an attempt"),
        min_value=1,
        max_value=MAX_MINUTES,
        required=False,
        help_text=_("Leave it blank for no clock."),
    )
    nearest = forms.TypedChoiceField(
        label=_("A “nearest wins” answer is right"),
        coerce=int,
        choices=[
            (0, _("Only if it is exact")),
            (1, _("Within one part in a hundred")),
            (10, _("Within a tenth")),
            (25, _("Within a quarter")),
        ],
        help_text=_("There are no rivals to be nearer than."),
    )

    def __init__(self, data: QueryDict | None, teacher_id: int, **options: Any) -> None:
        super().__init__(data, **options)
        fields: dict[str, Any] = self.fields
        fields["quiz"].queryset = Quiz.objects.of(teacher_id)
        fields["group"].queryset = Group.objects.led_by(teacher_id).active()


class DeadlineForm(forms.Form):
    learner = forms.TypedChoiceField(label=_("For"), coerce=int, empty_value=None, required=False)
    due = deadline_field()

    def __init__(self, data: QueryDict | None, learners: dict[int, str]) -> None:
        super().__init__(data)
        fields: dict[str, Any] = self.fields
        fields["learner"].choices = [("", _("Everyone")), *learners.items()]


def key_values(payload: Kind[Any]) -> dict[str, str]:
    """For `assignments/key.html`, where a number is shown and read with the teacher's mark."""
    if not isinstance(payload, Number):
        return payload.to_form()
    values = payload.to_form() | {"decimal_mark": "."}
    return {name: written(text) for name, text in values.items()}


def corrected(question: Question, data: QueryDict) -> Kind[Any]:
    """With the key that `assignments/key.html` sent. Its choices stay, as answers point at them."""
    payload = question.payload
    if not payload.has_key:
        return payload
    if payload.secret_choices:
        typed = without_rivals(type(payload).from_form({name: str(data[name]) for name in data}))
        replace(question, payload=typed).check()
        return replace(typed, rulings=payload.rulings) if isinstance(payload, Written) else typed
    offered = {str(index): index for index in range(len(payload.choices))}
    correct = tuple(offered[each] for each in data.getlist("correct") if each in offered)
    if not correct:
        raise invalid(NO_KEY)
    # A key that is a list must be an answer that a learner could give.
    return replace(
        payload, correct=payload.read(correct) if payload.field == "choices" else correct
    )
