"""Writing, arranging and previewing a quiz's questions."""

from random import Random
from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins
from msgspec.structs import replace

from games.questions import Question
from games.questions.projections import QuestionView

from .. import quota
from ..models import Quiz, QuizQuestion
from . import changes
from .decorators import AuthorRequest, owned
from .forms import QuestionForm, QuizForm
from .responses import PER_PAGE, by_script, first_error, go_to, problem, stale

MEDIA_TYPES = "image/jpeg,image/png,image/gif,image/webp,.mp3,.m4a,.ogg,.opus,.wav,.mp4,.webm,.mov"


@owned
def edit(request: AuthorRequest, quiz: Quiz, question_id: int | None = None) -> HttpResponse:
    row = None if question_id is None else get_object_or_404(quiz.questions, pk=question_id)
    return _save(request, quiz, row) if request.method == "POST" else editor(request, quiz, row)


def editor(request: AuthorRequest, quiz: Quiz, row: QuizQuestion | None) -> HttpResponse:
    """The quiz's one page, with this question open, or else a new one."""
    form = QuestionForm(None, request.user, row.question if row else None)
    if not row and (last := quiz.questions.last()):
        form.go_on_from(last.question)
    context = {
        "form": form,
        "details": QuizForm(instance=quiz),
        "share_link": quiz.share_key
        and request.build_absolute_uri(reverse("quizzes:shared", args=[quiz.share_key])),
        "media_types": MEDIA_TYPES,
        "limits": {"picture": settings.MAX_UPLOAD_BYTES, "clip": settings.MAX_CLIP_BYTES},
    }
    return render(request, "quizzes/quiz.html", context | form.formatted() | _place(quiz, row))


@owned
@require_POST
def move(request: AuthorRequest, quiz: Quiz, question_id: int) -> HttpResponse:
    to = request.POST.get("to", "")[:9]
    changes.move(quiz, question_id, to=int(to) if to.isdecimal() else None)
    return go_to(request, _address(quiz, question_id))


@owned
@require_POST
def duplicate(request: AuthorRequest, quiz: Quiz, question_id: int) -> HttpResponse:
    try:
        return go_to(request, _address(quiz, changes.duplicate(quiz, question_id).pk))
    except quota.Full as error:
        return problem(request, str(error))


@owned
@require_POST
def delete(request: AuthorRequest, quiz: Quiz, question_id: int) -> HttpResponse:
    position = changes.remove(quiz, question_id)
    nearest = quiz.questions.filter(position__lte=position).last()
    return go_to(request, _address(quiz, nearest.pk if nearest else None))


@owned
@require_safe
def preview(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    page = Paginator(quiz.questions.all(), 1).get_page(request.GET.get("page"))
    if not page:
        return redirect(quiz)
    row = page[0]
    dealt = replace(row.question, payload=row.question.payload.dealt(Random(row.pk), shuffle=False))
    view = QuestionView.asking(dealt, page.number, page.paginator.count, row.seconds)
    context = {"quiz": quiz, "page": page, "question": row.question, "view": to_builtins(view)}
    return render(request, "quizzes/preview.html", context)


def _address(quiz: Quiz, question_id: int | None) -> str:
    if question_id is None:
        return reverse("quizzes:add", args=[quiz.pk])
    return reverse("quizzes:edit", args=[quiz.pk, question_id])


def _place(quiz: Quiz, row: QuizQuestion | None) -> dict[str, Any]:
    """Where a question stands in its quiz. A new one comes last."""
    pages = Paginator(quiz.questions.all(), PER_PAGE)
    following = row and quiz.questions.filter(position=row.position + 1).only("pk").first()
    return {
        "quiz": quiz,
        "current": row,
        "page": pages.get_page((row.position - 1) // PER_PAGE + 1 if row else pages.num_pages),
        "address": _address(quiz, row.pk if row else None),
        "next_address": _address(quiz, following.pk if following else None),
    }


def _on_its_rounds_terms(question: Question, quiz: Quiz, row: QuizQuestion | None) -> Question:
    is_still_in_it = row and row.round == question.round
    like = row if is_still_in_it else quiz.questions.filter(round=question.round).last()
    return replace(question, points=like.points, reveal=like.question.reveal) if like else question


def _save(request: AuthorRequest, quiz: Quiz, row: QuizQuestion | None) -> HttpResponse:
    """A script sends the form as it is typed, and gets back the parts of the page that change."""
    form = QuestionForm(request.POST, request.user)
    parts = {"formatted": render_to_string("quizzes/_formatted.html", form.formatted())}
    if not form.is_valid():
        return problem(request, first_error(form), parts=parts)
    question = _on_its_rounds_terms(form.question, quiz, row)
    try:
        if row:
            row = changes.rewrite(quiz, row.pk, question, request.POST.get("version", ""))
        else:
            [row] = changes.add(quiz, [question])
    except quota.Full as error:
        return problem(request, str(error))
    except changes.Stale as error:
        return stale(request, error)
    place = _place(quiz, row)
    if not by_script(request):
        return redirect(place["next_address"])
    for name in ("outline", "tools"):
        parts[name] = render_to_string(f"quizzes/_{name}.html", place, request)
    addresses = {"location": place["address"], "next": place["next_address"]}
    return JsonResponse(addresses | {"version": row.version, "parts": parts})
