"""A user's chips: the balance, the top-up and the statement."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import logins

from . import ledger
from .models import Account, Entry
from .wording import explain

PAGE = 30


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def chips(request: HttpRequest) -> HttpResponse:
    login = logins.from_request(request)
    terms = {"starting": ledger.STARTING_CHIPS, "below": ledger.TOP_UP_BELOW}
    if login is None or login.guest:
        return render(request, "chips/no_account.html", terms)
    if request.method == "POST":
        return _top_up(request, login.user_id)
    own = Account.objects.filter(user_id=login.user_id)
    balance = ledger.balance(login.user_id)
    entries = Entry.objects.filter(account__in=own.filter(kind=Account.Kind.WALLET))
    statement = entries.select_related("transfer__room").order_by("-transfer__created_at", "-pk")
    context = {
        "balance": balance,
        "stakes": own.filter(kind=Account.Kind.STAKE, balance__gt=0).select_related("room"),
        "broke": balance + ledger.staked(login.user_id) < ledger.TOP_UP_BELOW,
        "next_top_up": ledger.next_top_up(login.user_id),
        "page": Paginator(statement, PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "chips/chips.html", terms | context)


def _top_up(request: HttpRequest, user_id: int) -> HttpResponse:
    try:
        ledger.top_up(user_id)
    except ledger.NotAllowed as refusal:
        messages.info(request, explain(refusal))
    return redirect("chips")
