"""A group's register, a member's own page, and the ways in: a pass, or a link."""

from typing import NamedTuple

import segno
from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import guests
from games.contract import Refusal
from games.groups.models import Group, Membership
from games.live.addresses import only_this_machine_can_reach, site_url
from games.live.errors import refusal_page
from games.quizzes.editor.decorators import AuthorRequest, registered
from games.rooms import codes

from ..chart import Chart
from . import members
from .forms import MemberForm, NamesForm
from .markbook import Cell, Markbook
from .views import led, toggle_link

MARKS_IN_A_CHART = 50
NO_SUCH_PASS = gettext_noop("That pass does not work. Check it, or ask its leader for a new one.")


class Card(NamedTuple):
    name: str
    key: str
    qr: str


class Charted(NamedTuple):
    score: float
    cell: Cell


@led
def register(request: AuthorRequest, group: Group) -> HttpResponse:
    if "link" in request.POST or "stop" in request.POST:
        return toggle_link(request, group, "join_key")
    form = NamesForm(request.POST or None, request.FILES or None)
    try:
        if form.is_valid() and not form.is_a_guess:
            added = members.add(group, form.cleaned_data["names"])
            messages.success(request, _("New members: %d.") % len(added))
            return redirect(request.path)
    except ValidationError as error:
        form.add_error("names", error)
    context = {
        "group": group,
        "form": form,
        "members": group.memberships.select_related("user"),
        "link": group.join_key
        and site_url(request) + reverse("groups:join", args=[group.join_key]),
    }
    return render(request, "groups/members.html", context)


@led
@require_safe
def cards(request: AuthorRequest, group: Group) -> HttpResponse:
    holders = group.memberships.filter(user__pass_key__isnull=False)
    if (only := request.GET.get("member", "")[:18]).isdecimal():
        holders = holders.filter(pk=only)
    site = site_url(request)
    context = {
        "group": group,
        "cards": [_card(site, each) for each in holders.select_related("user")],
        "site": site.partition("://")[2],
        "only_this_machine": only_this_machine_can_reach(request),
    }
    return render(request, "groups/cards.html", context)


@never_cache
@require_safe
def member_page(request: HttpRequest, group_id: int, member_id: int) -> HttpResponse:
    led_groups = Group.objects.led_by(request.user.pk)
    known = Membership.objects.filter(Q(user=request.user.pk or 0) | Q(group__in=led_groups))
    member = get_object_or_404(known, group__pk=group_id, pk=member_id)
    leads = led_groups.filter(pk=group_id).exists()
    [line] = Markbook(member.group, only=member).lines
    cells = [
        each if leads or each.is_released else each._replace(percent=None) for each in line.cells
    ]
    marks = [Charted(each.percent, each) for each in cells if each.percent is not None]
    context = {
        "group": member.group,
        "member": member,
        "leads": leads,
        "cells": cells[::-1],
        "chart": marks and Chart(marks[-MARKS_IN_A_CHART:], top=100),
        "rooms": member.group.rooms.open(),
        "form": MemberForm(initial={"name": member.name, "extra_time": member.extra_time}),
    }
    return render(request, "groups/member.html", context)


@led
@require_POST
def change_member(request: AuthorRequest, group: Group, member_id: int) -> HttpResponse:
    member, form = get_object_or_404(group.memberships, pk=member_id), MemberForm(request.POST)
    if "remove" in request.POST:
        members.remove(member)
        return redirect("groups:members", group.pk)
    if "renew" in request.POST and member.user.is_guest:
        members.renew_pass(member)
        return redirect(reverse("groups:cards", args=[group.pk], query={"member": member.pk}))
    if (into := request.POST.get("into", "")[:18]).isdecimal():
        survivor = get_object_or_404(group.memberships.exclude(pk=member.pk), pk=into)
        members.merge(member, survivor)
        return redirect(survivor)
    try:
        if form.is_valid():
            members.update(member, **form.cleaned_data)
            messages.success(request, _("Saved."))
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(member)


@registered
def join_by_link(request: AuthorRequest, key: str) -> HttpResponse:
    group, problem = get_object_or_404(Group.objects.active(), join_key=key), ""
    name = request.POST.get("name", request.user.name)
    try:
        if request.method == "POST" or group.memberships.filter(user=request.user).exists():
            return redirect(members.join(group, request.user, name))
    except ValidationError as error:
        problem = error.messages[0]
    return render(request, "groups/join.html", {"group": group, "name": name, "problem": problem})


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def show_pass(request: HttpRequest, key: str) -> HttpResponse:
    """It asks first, since a link alone must not change who a browser is."""
    if not (member := holder_of(key)):
        return refusal_page(request, Refusal("forbidden", NO_SUCH_PASS))
    if request.user != member.user:
        if request.method != "POST":
            return render(request, "groups/pass.html", {"member": member})
        request.session.flush()
        request.user, request.session = member.user, guests.open_session(member.user)
    return redirect(get_next_redirect_url(request) or member)


def holder_of(typed: str) -> Membership | None:
    holders = Membership.objects.filter(user__is_active=True).select_related("user", "group")
    return holders.filter(user__pass_key=codes.read_code(typed)).first()


def _card(site: str, member: Membership) -> Card:
    key = member.user.pass_key or ""
    # With a fixed mask, as trying all eight takes most of the time.
    code = segno.make_qr(site + reverse("pass", args=[key]), mask=0)
    spaced = " ".join(key[start : start + 4] for start in range(0, len(key), 4))
    return Card(member.name, spaced, code.svg_inline(border=2, light="#fff", omitsize=True))
