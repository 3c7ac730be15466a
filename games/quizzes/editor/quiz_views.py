"""The list of one's quizzes, and what can be done to a quiz as a whole."""

import secrets
from io import BytesIO
from typing import IO

from django.contrib import messages
from django.db import transaction
from django.db.models import Count
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.logins import Login
from accounts.models import User
from games.contract import GAMES, Refusal
from games.live.forms import as_a_host
from games.rooms.commands import Join
from games.rooms.engine.queue import act
from games.rooms.opening import open_room
from games.rooms.refusals import explain

from .. import formats, importing, own, quota, sample
from ..models import Quiz
from . import changes
from .decorators import AuthorRequest, for_hosts, heavy, owned
from .forms import QuizForm
from .question_views import editor
from .responses import go_to, invalid, page_of, problem, stale


@for_hosts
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
    return editor(request, quiz, next(iter(page_of(request, quiz.questions.all())), None))


@owned
@require_POST
def share(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    key = None if "stop" in request.POST else quiz.share_key or secrets.token_urlsafe(16)
    Quiz.objects.filter(pk=quiz.pk).update(share_key=key)
    return redirect(f"{quiz.get_absolute_url()}?sharing")


@for_hosts
def shared(request: AuthorRequest, key: str) -> HttpResponseBase:
    quiz = get_object_or_404(Quiz, share_key=key, owner__is_active=True)
    if request.method == "POST":
        return _copy(request, quiz=quiz)
    return render(request, "quizzes/shared.html", {"quiz": quiz})


@heavy
def _copy(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    try:
        return go_to(request, importing.copy(quiz, request.user).get_absolute_url())
    except (formats.Unreadable, quota.Full) as error:
        return problem(request, str(error))


@owned
@require_POST
def host(request: AuthorRequest, quiz: Quiz) -> HttpResponse:
    return go_to(request, room_for(request, quiz))


@require_POST
def try_the_sample(request: HttpRequest) -> HttpResponse:
    """A rehearsal in which the host plays too, so that one phone is enough. Guests may."""
    try:
        login = as_a_host(request, request.POST.get("name", ""))
        with transaction.atomic():
            quiz = sample.quiz_for(User.objects.get(pk=login.user_id))
            settings = {"preset": "hosted", "quiz": quiz.pk, "rehearsal": True}
            room = open_room(login, GAMES["trivia"], settings)
        act(room.code, Join(), login)
    except (Refusal, quota.Full) as error:
        messages.error(
            request, explain(error, "trivia") if isinstance(error, Refusal) else str(error)
        )
        return redirect("host")
    return redirect(room)


def room_for(request: AuthorRequest, quiz: Quiz) -> str:
    """The address of a new room that plays the quiz; or, failing that, the quiz's own."""
    login = Login.of(request.user, request.session.session_key or "")
    try:
        settings = {"preset": "hosted", "quiz": quiz.pk, "rehearsal": "rehearse" in request.POST}
        room = open_room(login, GAMES["trivia"], settings)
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
        message = _("This quiz has too much text for a workbook. Export it with media.")
        return problem(request, message)
    return _download(BytesIO(content), quiz.title, "xlsx")


@owned
@require_safe
@heavy
def archive(request: AuthorRequest, quiz: Quiz) -> FileResponse:
    return _download(importing.export(quiz), quiz.title, "zip")


@for_hosts
@require_safe
def template(request: AuthorRequest) -> FileResponse:
    return _download(BytesIO(formats.template()), _("Quiz template"), "xlsx")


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


def _download(content: IO[bytes], title: str, extension: str) -> FileResponse:
    name = f"{slugify(title, allow_unicode=True) or 'quiz'}.{extension}"
    return FileResponse(content, as_attachment=True, filename=name)
