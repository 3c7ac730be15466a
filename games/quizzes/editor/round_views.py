"""A quiz as a night of rounds: their terms, and the host's papers."""

from typing import NamedTuple

from django.contrib import messages
from django.forms import BaseFormSet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.questions import Question

from .. import quota
from ..models import Quiz
from . import changes
from .decorators import AuthorRequest, heavy, owned
from .forms import RoundForm, RoundFormSet
from .responses import go_to, invalid, problem


class Paper(NamedTuple):
    title: str
    # With its slides.
    questions: list[Question]

    @property
    def asked(self) -> list[Question]:
        return [each for each in self.questions if each.payload.field]


@owned
def terms(request: AuthorRequest, quiz: Quiz) -> HttpResponseBase:
    asked = quiz.questions.exclude(payload__kind="slide").reverse()
    firsts = {each["round"]: each for each in asked.values("round", "seconds", "points", "reveal")}
    in_order = dict.fromkeys(asked.reverse().values_list("round", flat=True))
    initial = [firsts[title] | {"was": title} for title in in_order]
    forms = RoundFormSet(request.POST or None, initial=initial)
    if not forms.is_bound:
        return render(request, "quizzes/rounds.html", {"quiz": quiz, "forms": forms})
    for form in forms:
        if not form.is_valid():
            return invalid(request, form)
        if "was" in form.changed_data:
            return problem(request, _("The rounds have changed meanwhile. Reload the page."))
    return _change(request, quiz=quiz, forms=forms)


@heavy
def _change(request: AuthorRequest, quiz: Quiz, forms: "BaseFormSet[RoundForm]") -> HttpResponse:
    changed = {
        form.cleaned_data["was"]: {name: form.cleaned_data[name] for name in form.changed_data}
        for form in forms
        if form.changed_data
    }
    try:
        changes.change_rounds(quiz, changed)
    except quota.Full as error:
        return problem(request, str(error))
    messages.success(request, _("Saved."))
    return go_to(request, request.path)


@owned
@require_safe
@heavy
def paper(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    """The host's script, or with `?blank` the tables' answer sheets."""
    questions, plan = [row.question for row in quiz.questions.all()], quiz.questions.plan()
    listed = [(part.title, part.positions) for part in plan.parts]
    listed += [(_("Tie-break"), plan.tie_breaks)] if plan.tie_breaks else []
    papers = [Paper(title, [questions[at - 1] for at in places]) for title, places in listed]
    template = "quizzes/answer_sheets.html" if "blank" in request.GET else "quizzes/script.html"
    return render(request, template, {"quiz": quiz, "papers": papers or [Paper("", questions)]})
