"""The list of one's quizzes, and what can be done to a quiz as a whole."""

from io import BytesIO

from django.contrib import messages
from django.db.models import Count
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from accounts.logins import Login
from games.contract import GAMES, Refusal
from games.rooms.opening import open_room
from games.rooms.refusals import explain

from .. import formats, own, quota
from ..models import Quiz
from . import changes
from .decorators import AuthorRequest, heavy, owned, registered
from .forms import QuizForm
from .responses import go_to, invalid, page_of, problem, stale


@registered
def quiz_list(request: AuthorRequest) -> HttpResponse:
    if request.method == "POST":
        return _begin(request)
    quizzes = Quiz.objects.of(request.user.pk).annotate(size=Count("questions"))
    context = {"page": page_of(request, quizzes), "form": QuizForm()}
    return render(request, "quizzes/list.html", context)


@owned
def quiz_page(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    if request.method == "POST":
        return _change_details(request, quiz)
    context = {
        "quiz": quiz,
        "page": page_of(request, quiz.questions.all()),
        "form": QuizForm(instance=quiz),
    }
    return render(request, "quizzes/quiz.html", context)


@owned
@require_POST
def host(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    return go_to(request, room_for(request, quiz))


def room_for(request: AuthorRequest, quiz: Quiz) -> str:
    """The address of a new room that plays the quiz; or, failing that, the quiz's own."""
    login = Login.of(request.user, request.session.session_key or "")
    try:
        room = open_room(login, GAMES["trivia"], {"preset": "hosted", "quiz": quiz.pk})
    except Refusal as refusal:
        messages.error(request, explain(refusal, "trivia"))
        return quiz.get_absolute_url()
    return room.get_absolute_url()


@owned
@require_POST
@heavy
def duplicate(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    title = _("Copy of %s") % quiz.title
    questions = [row.question for row in quiz.questions.all()]
    try:
        return redirect(own.create(request.user, title, questions, shuffle=quiz.shuffle))
    except quota.Full as error:
        return problem(request, str(error))


@owned
@require_POST
def delete(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    own.delete(quiz)
    messages.success(request, _("Deleted “%s”.") % quiz.title)
    return redirect("quizzes:list")


@owned
@require_safe
@heavy
def workbook(request: AuthorRequest, quiz: Quiz) -> FileResponse | HttpResponse:
    content = formats.workbook(quiz.title, quiz.items(), shuffle=quiz.shuffle)
    if not formats.workbook_can_be_read(content):
        message = _("This quiz has too much text for a workbook. Export it with pictures.")
        return problem(request, message)
    return _download(content, quiz.title, "xlsx")


@owned
@require_safe
@heavy
def archive(request: AuthorRequest, quiz: Quiz) -> FileResponse:
    items = quiz.items()
    items = [replace(item, picture=item.picture and f"{item.picture}.webp") for item in items]
    pictures = {f"{picture.pk}.webp": bytes(picture.content) for picture in quiz.pictures()}
    content = formats.archive(quiz.title, items, pictures, shuffle=quiz.shuffle)
    return _download(content, quiz.title, "zip")


@registered
@require_safe
def template(request: AuthorRequest) -> FileResponse:
    return _download(formats.template(), _("Quiz template"), "xlsx")


def _begin(request: AuthorRequest) -> HttpResponse:
    form = QuizForm(request.POST)
    if not form.is_valid():
        return invalid(request, form)
    try:
        quiz = own.create(request.user, form.cleaned_data["title"], [])
    except quota.Full as error:
        return problem(request, str(error))
    return go_to(request, quiz.get_absolute_url())


def _change_details(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    form = QuizForm(request.POST)
    if not form.is_valid():
        return invalid(request, form)
    try:
        changes.rename(quiz, **form.cleaned_data, seen=request.POST.get("version", ""))
    except changes.Stale as error:
        return stale(request, error)
    messages.success(request, _("Saved."))
    return go_to(request, quiz.get_absolute_url())


def _download(content: bytes, title: str, extension: str) -> FileResponse:
    name = f"{slugify(title, allow_unicode=True) or 'quiz'}.{extension}"
    return FileResponse(BytesIO(content), as_attachment=True, filename=name)
