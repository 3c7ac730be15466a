"""From a file, through its preview, to a quiz or a room."""

from pathlib import PurePath

import msgspec
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from .. import files, own, own_import, quota
from ..models import Quiz, QuizQuestion, Upload
from .access import AuthorRequest, heavy, registered
from .forms import QuizForm
from .quiz_pages import room_for
from .replies import go_to, invalid, page_of, problem

UPLOADS_KEPT = 5
# A small archive can hold thousands of pictures that each take a second to decode.
SECONDS_FOR_PICTURES = 30


@registered
@require_safe
def offer(request: AuthorRequest) -> HttpResponse:
    return render(request, "quizzes/import.html", {"max_bytes": settings.MAX_UPLOAD_BYTES})


@registered
@require_POST
@heavy
def upload(request: AuthorRequest) -> HttpResponse:
    """Pasted text arrives as a file too: Django holds a field to the limit of a plain request."""
    if not (file := request.FILES.get("file")):
        return problem(request, _("Choose a file, or paste some questions."))
    try:
        reading = files.read(file.read())
        own_import.prepare(reading, request.user, seconds=SECONDS_FOR_PICTURES)
    except (files.Unreadable, quota.Full) as error:
        return problem(request, str(error))
    reading.entitle(PurePath(file.name or "").stem)
    uploads = request.user.uploads
    kept = uploads.create(reading=msgspec.json.encode(reading))
    uploads.exclude(pk__in=uploads.order_by("-pk")[:UPLOADS_KEPT]).delete()
    return go_to(request, reverse("quizzes:import-preview", args=[kept.pk]))


@registered
def preview(request: AuthorRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(request.user.uploads, pk=upload_id)
    reading = msgspec.json.decode(upload.reading, type=files.Reading)
    if request.method == "POST":
        return _save(request, upload, reading)
    if upload.saved_as:
        return redirect(upload.saved_as)
    page = page_of(request, list(zip(reading.origins, reading.items, strict=True)))
    context = {
        "reading": reading,
        "form": QuizForm(initial={"title": reading.title, "shuffle": reading.plays_shuffled}),
        "page": page,
        "questions": [(origin.where, QuizQuestion.holding(item)) for origin, item in page],
        "skipped": page_of(request, reading.skipped, "skipped"),
        "notes": page_of(request, reading.notes, "notes"),
    }
    return render(request, "quizzes/import_preview.html", context)


def _save(request: AuthorRequest, upload: Upload, reading: files.Reading) -> HttpResponse:
    form = QuizForm(request.POST)
    if not form.is_valid():
        return invalid(request, form)
    if not reading.items:
        return problem(request, _("The file has no question that can be imported."))
    try:
        quiz = upload.saved_as or _save_once(
            upload, own.create(request.user, items=reading.items, **form.cleaned_data)
        )
    except quota.Full as error:
        return problem(request, str(error))
    hosting = "host" in request.POST
    return go_to(request, room_for(request, quiz) if hosting else quiz.get_absolute_url())


def _save_once(upload: Upload, quiz: Quiz) -> Quiz:
    """Two presses at once make two quizzes. The later gives way."""
    Upload.objects.filter(pk=upload.pk, saved_as=None).update(saved_as=quiz)
    first = Quiz.objects.filter(pk__in=Upload.objects.filter(pk=upload.pk).values("saved_as"))
    if other := first.exclude(pk=quiz.pk).first():
        quiz.delete()
    return other or quiz
