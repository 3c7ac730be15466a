"""Copying questions from the bank, without giving away the answer to one that is being played.

The list shows and searches the questions' wording alone. A copy has the answer, so no copy is
made of a question while a room has it on screen.
"""

import secrets

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from games import questions

from .. import bank, quota
from ..categories import CATEGORIES
from ..credit import CREDIT
from ..models import Question, Quiz, Source
from . import changes
from .decorators import AuthorRequest, owned
from .forms import BankChoiceForm, BankRoundForm, BankSearchForm
from .responses import go_to, invalid, page_of, problem

RANDOM = secrets.SystemRandom()


@owned
def browse(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    if request.method == "POST":
        return _copy(request, quiz)
    form = BankSearchForm(request.GET)
    found = _search(**form.cleaned_data) if form.is_valid() else Question.objects.none()
    page = page_of(request, found.defer("right", "wrong"))
    taken = quiz.questions.filter(text__in=[question.text for question in page])
    context = {
        "quiz": quiz,
        "form": form,
        "page": page,
        "taken": set(taken.values_list("text", flat=True)),
    }
    return render(request, "quizzes/bank.html", context)


@owned
@require_POST
def draw_round(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    """Some of those that the search finds, by chance, under the name of their category."""
    form = BankRoundForm(request.POST)
    if not form.is_valid():
        return invalid(request, form)
    count = form.cleaned_data.pop("count")
    found = _search(**form.cleaned_data).exclude(text__in=quiz.questions.values("text"))
    ids = list(set(found.values_list("pk", flat=True)) - bank.on_screen())
    if len(ids) < count:
        return problem(request, _("The bank has too few such questions left: %d.") % len(ids))
    title = str(CATEGORIES.get(form.cleaned_data["category"], _("Pot luck")))
    drawn = Question.objects.in_bulk(RANDOM.sample(ids, count)).values()
    try:
        first, *_others = changes.add(
            quiz, [replace(_copy_of(each), round=title) for each in drawn]
        )
    except quota.Full as error:
        return problem(request, str(error))
    return go_to(request, reverse("quizzes:edit", args=[quiz.pk, first.pk]))


def _search(words: str, **filters: object) -> QuerySet[Question]:
    found = Question.objects.filter(retired=False, **{k: v for k, v in filters.items() if v})
    for word in words.split():
        found = found.filter(text__icontains=word)
    return found.order_by("pk")


def _copy(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    form = BankChoiceForm(request.POST)
    if not form.is_valid():
        return invalid(request, form)
    chosen, on_screen = form.cleaned_data["questions"], bank.on_screen()
    try:
        added = changes.add(quiz, [_copy_of(each) for each in chosen if each.pk not in on_screen])
    except quota.Full as error:
        return problem(request, str(error))
    if added:
        message = ngettext("Added %d question.", "Added %d questions.", len(added))
        messages.success(request, message % len(added))
    for question in chosen:
        if question.pk in on_screen:
            message = _("“%s” is being played just now, and was not added. Try it again later.")
            messages.warning(request, message % question.text)
    return go_to(request, request.get_full_path())


def _copy_of(question: Question) -> questions.Question:
    credit = CREDIT if question.source == Source.OPENTDB else ""
    return replace(question.dealt(RANDOM), explanation=credit)
