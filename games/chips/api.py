import math

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _
from ninja import Router, Schema
from ninja.responses import codes_4xx

from accounts import logins
from accounts.api import AUTH
from accounts.errors import ApiError, Error
from accounts.logins import Login

from . import ledger
from .wording import explain

STATUSES = {"not_broke": 409, "too_soon": 409}

router = Router(tags=["chips"])


class Balance(Schema):
    balance: int


def balance_of(login: Login) -> int | None:
    return None if login.guest else ledger.balance(login.user_id)


@router.post("/me/top-up", auth=AUTH, response={200: Balance, codes_4xx: Error})
def top_up(request: HttpRequest) -> Balance:
    """With fewer than 1,000 chips in all, go back to 10,000. Once a day."""
    login = logins.from_request(request)
    if login is None or login.guest:
        raise ApiError(403, "forbidden", _("Only people with an account have chips."))
    try:
        ledger.top_up(login.user_id)
    except ledger.NotAllowed as refusal:
        code = refusal.args[0]
        wait = _seconds_to_next_top_up(login) if code == "too_soon" else None
        raise ApiError(STATUSES[code], code, explain(refusal), wait) from refusal
    return Balance(balance=ledger.balance(login.user_id))


def _seconds_to_next_top_up(login: Login) -> int:
    due = ledger.next_top_up(login.user_id)
    return math.ceil((due - timezone.now()).total_seconds()) if due else 0
