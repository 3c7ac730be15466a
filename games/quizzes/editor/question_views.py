"""Writing, arranging and previewing a quiz's questions."""

from random import Random

from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec import to_builtins
from msgspec.structs import replace

from games.questions.projections import QuestionView

from .. import pictures, quota
from ..models import Picture, Quiz, QuizQuestion
from . import changes
from .decorators import AuthorRequest, heavy, owned, registered
from .forms import QuestionForm
from .responses import PER_PAGE, go_to, invalid, problem, stale


@owned
def edit(request: AuthorRequest, quiz: Quiz, question_id: int | None = None) -> HttpResponse:
    row = None if question_id is None else get_object_or_404(quiz.questions, pk=question_id)
    if request.method == "POST":
        return _save(request, quiz, row)
    context = {
        "quiz": quiz,
        "question": row,
        "form": QuestionForm(None, request.user, row.question if row else None),
        "max_bytes": settings.MAX_UPLOAD_BYTES,
    }
    return render(request, "quizzes/question.html", context)


@owned
@require_POST
def move(request: AuthorRequest, quiz: Quiz, question_id: int) -> HttpResponse:
    direction = "up" if "up" in request.POST else "down"
    question = changes.move(quiz, question_id, by=-1 if direction == "up" else 1)
    # Focus returns to the same button, so that a keyboard can go on pressing it.
    return redirect(address_in(quiz, question.position, direction))


@owned
@require_POST
def duplicate(request: AuthorRequest, quiz: Quiz, question_id: int) -> HttpResponse:
    try:
        return redirect(address_in(quiz, changes.duplicate(quiz, question_id).position))
    except quota.Full as error:
        return problem(request, str(error))


@owned
@require_POST
def delete(request: AuthorRequest, quiz: Quiz, question_id: int) -> HttpResponse:
    position = changes.remove(quiz, question_id)
    return redirect(address_in(quiz, max(1, position - 1)))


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


@registered
@require_POST
@heavy
def upload_picture(request: AuthorRequest) -> HttpResponse:
    """Stored as soon as it is chosen, so that a draft can keep it through a reload."""
    file = request.FILES.get("file")
    try:
        return JsonResponse({"picture": pictures.store(request.user, file.read() if file else b"")})
    except (pictures.BadPicture, quota.Full) as error:
        return problem(request, str(error))


@registered
@require_safe
def picture(request: AuthorRequest, picture_id: str) -> HttpResponse:
    get_object_or_404(Picture.objects.only("pk"), pk=picture_id, owner=request.user)
    return pictures.response(picture_id)


def address_in(quiz: Quiz, position: int, control: str = "question") -> str:
    return f"{quiz.get_absolute_url()}?page={(position - 1) // PER_PAGE + 1}#{control}-{position}"


def _save(request: AuthorRequest, quiz: Quiz, question: QuizQuestion | None) -> HttpResponse:
    form = QuestionForm(request.POST, request.user)
    if not form.is_valid():
        return invalid(request, form)
    try:
        saved = _write(quiz, question, form)
    except quota.Full as error:
        return problem(request, str(error))
    except changes.Stale as error:
        return stale(request, error)
    if "another" in request.POST:
        messages.success(request, _("Saved question %d.") % saved.position)
        return go_to(request, reverse("quizzes:add", args=[quiz.pk]))
    return go_to(request, address_in(quiz, saved.position))


@transaction.atomic
def _write(quiz: Quiz, question: QuizQuestion | None, form: QuestionForm) -> QuizQuestion:
    if question:
        saved = changes.rewrite(quiz, question.pk, form.question, form.data.get("version", ""))
    else:
        [saved] = changes.add(quiz, [form.question])
    position = form.cleaned_data["position"]
    return changes.move(quiz, saved.pk, to=position) if position else saved
