"""From a file, through its preview, to a quiz or a room."""

from pathlib import PurePath

import msgspec
from django.conf import settings
from django.db.models.functions import Length
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from .. import formats, importing, own, quota
from ..models import Quiz, Upload
from ..text import digest
from .decorators import AuthorRequest, for_hosts, heavy
from .forms import OptionsForm, QuizForm
from .quiz_views import room_for
from .responses import go_to, invalid, page_of, problem

UPLOADS_KEPT = 5


@for_hosts
@require_safe
def offer(request: AuthorRequest) -> HttpResponse:
    limits = {"max_bytes": settings.MAX_UPLOAD_BYTES, "max_zip_bytes": settings.MAX_ZIP_BYTES}
    return render(request, "quizzes/import.html", limits)


@for_hosts
@require_POST
@heavy
def upload(request: AuthorRequest) -> HttpResponse:
    """Pasted text arrives as a file too: Django holds a field to the limit of a plain request."""
    if not (file := request.FILES.get("file")):
        return problem(request, _("Choose a file, or paste some questions."))
    try:
        reading = formats.read_file(file)
        # A file that is several times as large as an ordinary upload gets several times as long.
        seconds = importing.SECONDS_FOR_PICTURES * max(
            1, (file.size or 0) / settings.MAX_UPLOAD_BYTES
        )
        importing.prepare_for_owner(reading, request.user, seconds=seconds)
    except (formats.Unreadable, quota.Full) as error:
        return problem(request, str(error))
    reading.entitle(PurePath(file.name or "").stem)
    file.seek(0)
    sheet = file.read() if reading.sample and (file.size or 0) <= settings.MAX_UPLOAD_BYTES else b""
    kept = request.user.uploads.create(reading=msgspec.json.encode(reading), file=sheet)
    _drop_older_previews(kept)
    return go_to(request, _address_of(kept))


@for_hosts
def preview(request: AuthorRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(request.user.uploads, pk=upload_id)
    if request.method == "POST":
        return _save(request, upload)
    if upload.saved_as:
        return redirect(upload.saved_as)
    reading = _reading(upload)
    entries, only_skipped = list(enumerate(reading.entries)), "skipped" in request.GET
    page = page_of(request, [each for each in entries if not (only_skipped and each[1].item)])
    context = {
        "upload": upload,
        "reading": reading,
        "ready": len(reading.items),
        "form": QuizForm(initial={"title": reading.title, "shuffle": reading.plays_shuffled}),
        "options": reading.sample and upload.file and OptionsForm(None, reading.sample.options),
        "page": page,
        "entries": [
            (index, entry, entry.item and entry.item.question(), formats.source_of(entry))
            for index, entry in page
        ],
        "only_skipped": only_skipped,
        "notes": page_of(request, reading.notes, "notes"),
    }
    return render(request, "quizzes/import_preview.html", context)


@for_hosts
@require_POST
@heavy
def read_again(request: AuthorRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(request.user.uploads, pk=upload_id)
    old = _reading(upload)
    if not (old.sample and upload.file):
        raise Http404
    form = OptionsForm(request.POST, old.sample.options)
    if not form.is_valid():
        return invalid(request, form)
    try:
        reading = formats.read(bytes(upload.file), form.options())
        importing.prepare_for_owner(reading, request.user)
    except (formats.Unreadable, quota.Full) as error:
        return problem(request, str(error))
    reading.entitle(old.title or "")
    _keep(upload, reading)
    return go_to(request, _address_of(upload))


@for_hosts
@require_POST
def mend(request: AuthorRequest, upload_id: int, index: int) -> HttpResponse:
    upload = get_object_or_404(request.user.uploads, pk=upload_id)
    reading = _reading(upload)
    # Mending can add entries or take one away, and another tab would then count differently.
    shown = [digest(formats.source_of(entry)) for entry in reading.entries[index : index + 1]]
    try:
        text = "" if "drop" in request.POST else request.POST.get("text", "")
        if is_current := shown == [request.POST.get("was")]:
            formats.mend(reading, index, text.replace("\r\n", "\n"))
    except formats.Unreadable as error:
        return problem(request, str(error))
    if not (is_current and _keep(upload, reading)):
        return problem(request, _("The preview has changed in another tab. Reload the page."), 409)
    return go_to(
        request, f"{_address_of(upload)}?{request.GET.urlencode()}".rstrip("?") + f"#entry-{index}"
    )


def _address_of(upload: Upload) -> str:
    return reverse("quizzes:import-preview", args=[upload.pk])


def _keep(upload: Upload, reading: formats.Reading) -> bool:
    """False if it has been changed or saved since it was loaded."""
    unchanged = Upload.objects.filter(pk=upload.pk, reading=upload.reading)
    return bool(unchanged.update(reading=msgspec.json.encode(reading)))


def _drop_older_previews(latest: Upload) -> None:
    """Previews are text too, so together they may hold no more than the quota for it."""
    older = Upload.objects.filter(owner=latest.owner_id, pk__lt=latest.pk).order_by("-pk")
    total = len(latest.reading) + len(latest.file)
    for count, (pk, size) in enumerate(
        older.values_list("pk", Length("reading") + Length("file")), 2
    ):
        total += size
        if count > UPLOADS_KEPT or total > settings.MAX_OWNER_TEXT_BYTES:
            older.filter(pk__lte=pk).only("pk").delete()
            return


def _reading(upload: Upload) -> formats.Reading:
    """Once it has been saved, the quiz alone has the text. If that is deleted, nothing has."""
    if not upload.reading:
        raise Http404
    return msgspec.json.decode(upload.reading, type=formats.Reading)


def _save(request: AuthorRequest, upload: Upload) -> HttpResponse:
    form = QuizForm(request.POST)
    if not form.is_valid():
        return invalid(request, form)
    questions = [] if upload.saved_as else _reading(upload).questions()
    if not (questions or upload.saved_as):
        return problem(request, _("The file has no question that can be imported."))
    try:
        quiz = upload.saved_as or _save_once(
            upload, own.create(request.user, questions=questions, **form.cleaned_data)
        )
    except quota.Full as error:
        return problem(request, str(error))
    if "homework" in request.POST:
        return go_to(request, reverse("assignments:new", query={"quiz": quiz.pk}))
    hosting = "host" in request.POST
    return go_to(request, room_for(request, quiz) if hosting else quiz.get_absolute_url())


def _save_once(upload: Upload, quiz: Quiz) -> Quiz:
    """Two presses at once make two quizzes. The later gives way."""
    Upload.objects.filter(pk=upload.pk, saved_as=None).update(saved_as=quiz, reading=b"", file=b"")
    first = Quiz.objects.filter(pk__in=Upload.objects.filter(pk=upload.pk).values("saved_as"))
    if other := first.exclude(pk=quiz.pk).first():
        quiz.delete()
    return other or quiz
