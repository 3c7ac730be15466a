"""Setting an assignment, and following it."""

from collections import defaultdict
from datetime import datetime
from itertools import count
from typing import NamedTuple

import segno
from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from msgspec.structs import replace

from games.contract import Refusal
from games.live.addresses import site_url
from games.quizzes.editor.decorators import AuthorRequest, for_hosts
from games.quizzes.editor.responses import page_of
from games.rooms.refusals import explain

from . import marking, setting
from .forms import AssignmentForm, DeadlineForm, corrected, key_values
from .models import Assignment, Attempt


class Line(NamedTuple):
    name: str
    attempts: list[Attempt]
    extended: datetime | None

    @property
    def best(self) -> Attempt | None:
        return next((each for each in self.attempts if each.participant.counts), None)


@for_hosts
@require_safe
def assignment_list(request: AuthorRequest) -> HttpResponse:
    started = Count("attempts", filter=Q(attempts__participant__counts=True))
    assignments = Assignment.objects.run_by(request.user.pk).annotate(started=started)
    page = page_of(request, assignments.order_by("-pk"))
    return render(request, "assignments/list.html", {"page": page})


@for_hosts
def set_assignment(request: AuthorRequest) -> HttpResponse:
    form = AssignmentForm(request.POST or None, request.user.pk, initial=_likely_terms(request))
    try:
        if form.is_valid():
            return redirect(setting.set_quiz(**form.cleaned_data))
    except Refusal as refusal:
        form.add_error(None, explain(refusal))
    return render(request, "assignments/new.html", {"form": form})


@for_hosts
def progress(request: AuthorRequest, code: str) -> HttpResponse:
    assignment = _find(request, code)
    lines = _lines(assignment)
    form = DeadlineForm(request.POST or None, {id: line.name for id, line in lines.items()})
    try:
        if form.is_valid():
            setting.move_deadline(assignment, **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect(assignment)
    except Refusal as refusal:
        form.add_error("due", explain(refusal))
    link = site_url(request) + reverse("assignment", args=[assignment.code])
    context = {
        "assignment": assignment,
        "link": link,
        "qr": segno.make_qr(link).svg_inline(border=2, light="#fff", omitsize=True),
        "page": page_of(request, list(lines.values())),
        "started": sum(bool(line.attempts) for line in lines.values()),
        "finished": sum(any(a.finished_at for a in line.attempts) for line in lines.values()),
        "asked": assignment.round.questions.marked().count(),
        "has_marking": assignment.round.questions.filter(marking.BY_HAND).exists(),
        "unmarked": marking.unmarked(assignment.round.questions.all()).count(),
        "questions": assignment.round.questions.order_by("number"),
        "form": form,
    }
    return render(request, "assignments/progress.html", context)


@for_hosts
def correct_key(request: AuthorRequest, code: str, number: int) -> HttpResponse:
    assignment, problem = _find(request, code), ""
    asked = get_object_or_404(assignment.round.questions, number=number)
    values = key_values(asked.payload)
    if request.method == "POST":
        try:
            as_set = assignment.round.set_questions.get(position=number).question
            payload = corrected(replace(as_set, payload=asked.payload), request.POST)
        except Refusal as refusal:
            problem, values = explain(refusal), request.POST.dict()
        else:
            marking.correct(assignment, number, payload, void="void" in request.POST)
            messages.success(request, _("Every answer to it has been marked again."))
            return redirect(assignment)
    # A key that is a list has a menu for each prompt, or else for each place.
    labels = asked.payload.details().get("prompts") or map(str, count(1))
    places = list(zip(labels, asked.payload.correct, strict=False))
    context = {"assignment": assignment, "asked": asked, "values": values, "places": places}
    return render(request, "assignments/key.html", context | {"problem": problem})


@for_hosts
@require_POST
def delete(request: AuthorRequest, code: str) -> HttpResponse:
    assignment = _find(request, code)
    messages.success(request, _("Deleted “%s”.") % assignment.title)
    assignment.round.delete()
    return redirect("assignments:list")


def _find(request: AuthorRequest, code: str) -> Assignment:
    return get_object_or_404(Assignment.objects.run_by(request.user.pk).typed(code))


def _likely_terms(request: AuthorRequest) -> dict[str, object]:
    """Those of the teacher's last assignment, but for what the link to this page says."""
    last = request.user.assignments.values("feedback", "attempts_allowed", "round__group").first()
    group = (
        last["round__group"]
        if last
        else request.user.led_groups.values_list("pk", flat=True).first()
    )
    return {**(last or {}), "group": group, **request.GET.dict()}


def _lines(assignment: Assignment) -> dict[int, Line]:
    """By the id of each member of its group, or else of each user who has started."""
    made = defaultdict(list)
    for attempt in assignment.attempts.select_related("participant"):
        made[attempt.membership_id or attempt.user_id or 0].append(attempt)
    extended = {
        each.membership_id or each.user_id: each.due for each in assignment.extensions.all()
    }
    if assignment.group:
        names = dict(assignment.group.memberships.values_list("pk", "name"))
    else:
        names = {id: attempts[0].participant.name for id, attempts in made.items()}
    return {id: Line(name, made[id], extended.get(id)) for id, name in names.items()}
