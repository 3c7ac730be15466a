"""The list of one's groups, and a group's results."""

import secrets
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.api import caller
from games.contract import GAMES, Refusal
from games.groups.models import Group, Membership
from games.live.addresses import site_url
from games.quizzes import own, quota
from games.quizzes.editor.decorators import AuthorRequest, for_hosts
from games.rooms.opening import open_room
from games.rooms.refusals import explain

from ..permissions import about_others
from . import hardest, league, members
from .forms import NewGroupForm, SettingsForm
from .markbook import Markbook

COLUMNS_A_PAGE = 12

View = Callable[..., HttpResponseBase]


def led(view: View) -> View:
    """Hands the view the group in its address. For anyone but a leader, there is none."""

    @wraps(view)
    @for_hosts
    def checked(request: AuthorRequest, group_id: int, **arguments: Any) -> HttpResponseBase:
        group = get_object_or_404(Group.objects.led_by(request.user.pk), pk=group_id)
        return view(request, group, **arguments)

    return checked


@for_hosts
def group_list(request: AuthorRequest) -> HttpResponse:
    form = NewGroupForm(request.POST or None, request.FILES or None)
    try:
        if form.is_valid() and not form.is_a_guess:
            name, names = form.cleaned_data["name"], form.cleaned_data["names"]
            return redirect("groups:members", members.create_group(request.user, name, names).pk)
    except ValidationError as error:
        form.add_error("names", error)
    context = {"form": form, "groups": Group.objects.led_by(request.user.pk)}
    return render(request, "groups/list.html", context)


@require_safe
def group_page(request: HttpRequest, group_id: int) -> HttpResponseBase:
    """A leader gets the markbook, and a member their own line of it."""
    listed = Membership.objects.filter(group__pk=group_id, user=request.user.pk or 0)
    if member := listed.exclude(group__in=Group.objects.led_by(request.user.pk)).first():
        return redirect(member)
    return _markbook(request, group_id=group_id)


@led
def _markbook(request: AuthorRequest, group: Group) -> HttpResponse:
    book = Markbook(group)
    page = Paginator(book.columns[::-1], COLUMNS_A_PAGE).get_page(request.GET.get("page"))
    shown = slice(page.start_index() - 1, page.end_index())
    context = {
        "group": group,
        "page": page,
        "lines": [(line, line.cells[::-1][shown]) for line in book.lines],
        "quizzes": own.titles(request.user.pk),
        "rooms": group.rooms.open(),
    }
    return render(request, "groups/markbook.html", context)


@led
@require_POST
def host(request: AuthorRequest, group: Group) -> HttpResponse:
    quiz = request.POST.get("quiz", "")[:18]
    settings = {"preset": "hosted", "quiz": int(quiz) if quiz.isdecimal() else None}
    try:
        return redirect(open_room(caller(request), GAMES["trivia"], settings, group=group.pk))
    except Refusal as refusal:
        messages.error(request, explain(refusal, "trivia"))
        return redirect(group)


@led
def hardest_questions(request: AuthorRequest, group: Group) -> HttpResponse:
    found = hardest.hardest(group)
    if request.method == "POST" and found:
        questions = [hardest.to_practise(each.asked, request.user.pk) for each in found]
        try:
            return redirect(own.create(request.user, _("Practice for %s") % group.name, questions))
        except quota.Full as error:
            messages.error(request, str(error))
    return render(request, "groups/hardest.html", {"group": group, "hardest": found})


@led
def league_table(request: AuthorRequest, group: Group) -> HttpResponse:
    if request.method == "POST":
        return toggle_link(request, group, "table_key")
    link = group.table_key and site_url(request) + reverse("league", args=[group.table_key])
    template = "groups/screen.html" if "screen" in request.GET else "groups/league.html"
    return render(request, template, {"group": group, "table": league.table(group), "link": link})


@never_cache
@require_safe
@about_others
def published_table(request: HttpRequest, key: str) -> HttpResponse:
    group = get_object_or_404(Group, table_key=key)
    return render(request, "groups/screen.html", {"group": group, "table": league.table(group)})


@led
def group_settings(request: AuthorRequest, group: Group) -> HttpResponse:
    if "delete" in request.POST:
        members.delete_group(group)
        messages.success(request, _("Deleted “%s”.") % group.name)
        return redirect("groups:list")
    form = SettingsForm(request.POST or None, group)
    if form.is_valid():
        form.save()
        messages.success(request, _("Saved."))
        return redirect(
            group if request.user in form.cleaned_data["leader_names"] else "groups:list"
        )
    return render(request, "groups/settings.html", {"group": group, "form": form})


def toggle_link(request: HttpRequest, group: Group, field: str) -> HttpResponse:
    key = None if "stop" in request.POST else getattr(group, field) or secrets.token_urlsafe(16)
    Group.objects.filter(pk=group.pk).update(**{field: key})
    return redirect(request.path)
